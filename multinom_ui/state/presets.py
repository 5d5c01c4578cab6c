"""Ready-made multinomials to teach from."""

from dataclasses import dataclass

from multinom_core.distribution import Multinomial
from multinom_core.tables.lists import parse_theta
from multinom_core.urn import Urn


@dataclass(frozen=True)
class Preset:
    """A distribution, and an event worth asking about. What if draws from its `urn`, if any."""

    distribution: Multinomial
    event: str
    urn: tuple[int, ...] | None = None


def _preset(n: int, theta: str, labels: str, event: str) -> Preset:
    return Preset(Multinomial(n, parse_theta(theta), labels.split(",")), event)


_FACES = "One,Two,Three,Four,Five,Six"

PRESETS = {
    "Chess match": _preset(12, "0.4, 0.35, 0.25", "A,B,Draw", "(7, 2, 3)"),
    "Fair die": _preset(12, "1:1:1:1:1:1", _FACES, "(2, 2, 2, 2, 2, 2)"),
    "Loaded die": _preset(12, "1:1:1:1:1:5", _FACES, "(1, 1, 1, 1, 1, 7)"),
    "Flower species": _preset(1, "0.1, 0.3, 0.6", "Setosa,Versicolor,Virginica", "(0, 0, 1)"),
    "Mendel's peas": _preset(
        16, "9:3:3:1", "Round yellow,Round green,Wrinkled yellow,Wrinkled green", "(9, 3, 3, 1)"
    ),
    "Poll": _preset(1000, "48% 44% 8%", "A,B,Undecided", "(480, 440, 80)"),
    "Coin": _preset(10, "1:1", "Heads,Tails", "(7, 3)"),
}

QUESTIONS = {
    "Will A win?": Preset(PRESETS["Chess match"].distribution, "A > B"),
    "A level score": Preset(PRESETS["Chess match"].distribution, "A = B"),
    "A shared birthday": Preset(Multinomial(23, [1 / 365] * 365), "max >= 2"),
    "A full set of loot": _preset(50, "70 20 9 1", "Common,Rare,Epic,Legendary", "min >= 1"),
    "A poll’s true leader": Preset(PRESETS["Poll"].distribution, "A > B"),
    "Ten dice reach 40": _preset(10, "1:1:1:1:1:1", _FACES, "sum >= 40"),
    "Two aces": Preset(Multinomial(5, {"Ace": 4 / 52, "Other": 48 / 52}), "Ace >= 2", (4, 48)),
}

# A story names no n or θ, so that it stays true while the sliders move.
_STORIES = {
    ("A", "B", "Draw"): "Two players meet for n games of chess. Each game is won by A, won by B, "
    "or tied, which chess calls a Draw.",
    tuple(_FACES.split(",")): "A die is rolled n times, and we count how often each face comes up.",
    ("Setosa", "Versicolor", "Virginica"): "Each of n irises is of one of three species.",
    PRESETS["Mendel's peas"].distribution.labels: "Each of n peas from a cross is round or "
    "wrinkled, and yellow or green.",
    ("A", "B", "Undecided"): "A poll asks n voters, at random, whether they back A or B.",
    ("Heads", "Tails"): "A coin is tossed n times. With two categories, this is the binomial.",
    ("Common", "Rare", "Epic", "Legendary"): "Each of n loot boxes holds one item, of one of four "
    "kinds.",
    QUESTIONS["A shared birthday"].distribution.labels: "Each of n people has a birthday on one of "
    "365 days.",
    ("Ace", "Other"): "A card is picked from a deck n times, and is put back each time.",
}


def urn_story(urn: Urn) -> str:
    """The same for trials without replacement."""
    if urn.labels == ("Ace", "Other"):
        return f"A hand of n cards is dealt from a deck of {sum(urn.balls):,}."
    return f"From an urn of {sum(urn.balls):,} items, n are taken at random, and not put back."


def story(distribution: Multinomial) -> str:
    """What the trials and the categories are, in a sentence."""
    usual = "Each of n independent trials falls into one category, with the chances θ."
    return _STORIES.get(distribution.labels, usual)
