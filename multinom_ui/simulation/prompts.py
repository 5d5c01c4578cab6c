"""Predict, then look. The tests work out every figure that is quoted."""

from multinom_ui.state.page import Prompt

PROMPTS = (
    Prompt(
        "Ten times the samples",
        "You take ten times as many samples. By what factor does the typical error shrink?",
        ("about 3", "about 10", "about 100"),
        "about 3",
        "tab=The error&draws=100000&runs=5",
        "The error falls like 1/√m, and √10 is 3.2. The dashed line drops one power of ten for "
        "every two that the samples gain.",
    ),
    Prompt(
        "A rare event",
        "An event has probability 0.000038. What will 1,000 samples most likely estimate?",
        ("exactly 0", "about 0.00004", "about 0.001"),
        "exactly 0",
        "event=Draw >= 10&draws=1000",
        "The event never comes up in 96% of such runs. Seeing no case does not show that it is "
        "impossible, only that its chance is probably below 3/m.",
    ),
)
