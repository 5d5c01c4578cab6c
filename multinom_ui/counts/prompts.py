"""Predict, then look. The tests work out every figure that is quoted."""

from multinom_ui.state.page import Prompt

PROMPTS = (
    Prompt(
        "The same shares, more rolls",
        "The counts 8, 9, 9, 10, 11, 13 fit a fair die well. Do 20 times those counts?",
        ("just as well", "a little worse", "not at all"),
        "not at all",
        "counts=160,180,180,200,220,260",
        "X² grows with n, from 1.6 to 32, while the shares and the effect size stay the same. "
        "A small p-value says that a difference is there, not that it is large.",
    ),
    Prompt(
        "Does a large p prove θ?",
        "Ten tosses give 6 heads, and the test of a fair coin gives p = 0.75. Could θ be 0.8?",
        ("no, it is fair", "yes, it could"),
        "yes, it could",
        "counts=Heads: 6, Tails: 4",
        "The interval for heads reaches beyond 0.8. So few counts are consistent with many θs, "
        "and a test can never prove one.",
    ),
)
