"""Predict, then look. The tests work out every figure that is quoted."""

from multinom_ui.state.page import Prompt

PROMPTS = (
    Prompt(
        "Odds are not probabilities",
        "Against “no or little”, over-40s have 18 times the odds of “very important” that the "
        "youngest have. Their probability of “very important” is…",
        ("3 times as high", "18 times as high"),
        "3 times as high",
        "tab=Model",
        "For women it rises from 0.19 to 0.64. The odds ratio compares θ with the *reference "
        "category's* θ, which falls at the same time.",
    ),
    Prompt(
        "A positive slope",
        "B's slope against the reference is positive. Must B's probability rise with x?",
        ("yes, always", "no"),
        "no",
        "tab=Sandbox&beta=1,1,-1,2.5&x=2.5",
        "B gains on the reference A everywhere, but C gains faster and takes its share. A "
        "coefficient speaks of two categories, and a probability of all of them.",
    ),
)
