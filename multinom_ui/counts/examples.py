"""The Test counts page's examples."""

import math
from collections import Counter
from dataclasses import dataclass


@dataclass(frozen=True)
class CountsExample:
    """A story, and the parameters of its link."""

    story: str
    counts: str
    ratios: str | None = None
    against: str | None = None
    truth: str | None = None
    tab: str = "Observed and expected"

    @property
    def hypothesis(self) -> str:
        """Its kind."""
        return self.against or ("typed" if self.ratios else "equal")

    @property
    def parameters(self) -> dict[str, str]:
        """Those that it sets."""
        return {name: text for name, text in vars(self).items() if text and name != "story"}


DIE = "One: 5, Two: 8, Three: 9, Four: 8, Five: 10, Six: 20"
_FIRST_DIGITS = Counter(str(math.factorial(k))[0] for k in range(1, 101))
EXAMPLES = {
    "A suspect die": CountsExample(
        "A third of these 60 made-up rolls are sixes. Could a fair die do that?", DIE
    ),
    "Mendel's peas": CountsExample(
        "Mendel (1866) sorted 556 seeds of a hybrid cross. Do they fit the ratios 9:3:3:1?",
        "Round yellow: 315, Round green: 108, Wrinkled yellow: 101, Wrinkled green: 32",
        "9:3:3:1",
    ),
    "Three groups of drivers": CountsExample(
        "300 drivers rated the importance of air conditioning and power steering. Does age matter?",
        "Group, Little, Important, Very\n18-23, 66, 29, 15\n24-40, 26, 36, 27\nOver 40, 13, 29, 59",
    ),
    "First digits of 1! to 100!": CountsExample(
        "Do the first digits of 1! to 100! follow Benford's law, which favours small digits?",
        ", ".join(f"{digit}: {count}" for digit, count in sorted(_FIRST_DIGITS.items())),
        against="benford",
    ),
    "Hardy–Weinberg": CountsExample(
        "Do these genotypes of scarlet tiger moths, from Ford (1971), fit random mating?",
        "AA: 1469, Aa: 138, aa: 5",
        against="hardy-weinberg",
    ),
    "A poll": CountsExample(
        "A made-up poll asks 1,000 voters. Could a tie give A this lead?",
        "A: 480, B: 440, Undecided: 80",
        "46% 46% 8%",
        truth="48% 44% 8%",
        tab="Lead",
    ),
    "Too few for χ²": CountsExample(
        "12 made-up prizes are set against their advertised chances. Can χ² be trusted?",
        "Rare: 2, Uncommon: 1, Common: 9",
        "3% 12% 85%",
        tab="Null distribution",
    ),
}
