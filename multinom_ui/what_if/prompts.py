"""Predict, then look. The tests work out every figure that is quoted."""

from multinom_ui.state.page import Prompt

_DICE = "theta=1:1:1:1:1:1&labels=One,Two,Three,Four,Five,Six"

PROMPTS = (
    Prompt(
        "Some face, or this face?",
        "In 12 rolls, six or more sixes has a chance of 0.8%. What about six or more of "
        "*some* face?",
        ("the same", "twice that", "six times that"),
        "six times that",
        f"n=12&{_DICE}&event=max >= 6",
        "It is 4.8%, since any of the faces will do. A coincidence that you spot afterwards is "
        "far likelier than the one that you would have named beforehand.",
    ),
    Prompt(
        "A full set",
        "The rarest of four cards is in 1% of packs. How many packs make you 95% sure of all four?",
        ("about 100", "about 300", "about 1,000"),
        "about 300",
        "n=100&theta=70:20:9:1&labels=Common,Rare,Epic,Legendary&event=min >= 1"
        "&tab=How many trials?",
        "It takes 299. In 100 packs you *expect* one Legendary, but the chance of a full set "
        "is only 63%.",
    ),
    Prompt(
        "Does the better player win?",
        "A wins 40% of games, B wins 35%, and the rest are tied. How often does A win a "
        "12-game match?",
        ("about 50%", "about 70%", "about 90%"),
        "about 50%",
        "event=A > B&tab=How many trials?",
        "Only 51.5% of the time. A small edge needs very many trials to show: 830 games for 95%.",
    ),
)
