"""The Test counts page's examples, as settings, and their stories."""

import math
from collections import Counter

DIE = "One: 5, Two: 8, Three: 9, Four: 8, Five: 10, Six: 20"
_FIRST_DIGITS = Counter(str(math.factorial(k))[0] for k in range(1, 101))
EXAMPLES = {
    "A suspect die": {"counts": DIE},
    "Mendel's peas": {
        "counts": "Round yellow: 315, Round green: 108, Wrinkled yellow: 101, Wrinkled green: 32",
        "ratios": "9:3:3:1",
    },
    "First digits of 1! to 100!": {
        "counts": ", ".join(f"{digit}: {count}" for digit, count in sorted(_FIRST_DIGITS.items())),
        "against": "benford",
    },
    "Hardy–Weinberg": {"counts": "AA: 1469, Aa: 138, aa: 5", "against": "hardy-weinberg"},
    "A poll": {
        "counts": "A: 480, B: 440, Undecided: 80",
        "ratios": "46% 46% 8%",
        "truth": "48% 44% 8%",
        "tab": "Lead",
    },
    "Too few for χ²": {
        "counts": "Rare: 2, Uncommon: 1, Common: 9",
        "ratios": "3% 12% 85%",
        "tab": "Null distribution",
    },
}
STORIES = {
    "A suspect die": "60 made-up rolls, a third of them sixes. Could a fair die do that?",
    "Mendel's peas": "556 seeds of a hybrid cross, from Mendel (1866).",
    "First digits of 1! to 100!": "Are the computed digits consistent with Benford's law?",
    "Hardy–Weinberg": "Genotypes of scarlet tiger moths, from Ford (1971).",
    "A poll": "A made-up poll of 1,000 voters. Could a tie give A this lead?",
    "Too few for χ²": "12 made-up prizes against their advertised chances. Can χ² be trusted?",
}
