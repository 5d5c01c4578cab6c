"""Predict, then look. The tests work out every figure that is quoted."""

from multinom_ui.state.page import Prompt

_DICE = "theta=1:1:1:1:1:1&labels=One,Two,Three,Four,Five,Six"

PROMPTS = (
    Prompt(
        "How likely is the mode?",
        "Roll 12 dice. The likeliest outcome is two of each face. How often does it happen?",
        ("1 in 3", "1 in 30", "1 in 300"),
        "1 in 300",
        f"n=12&{_DICE}&tab=Most likely",
        "Its probability is only 0.0034, because 6,188 outcomes share the total of 1. The "
        "likeliest outcome need not be likely, and it gets rarer as n grows.",
    ),
    Prompt(
        "Are the counts independent?",
        "In 1,000 independent games of chess, how are A's wins and B's wins correlated?",
        ("not at all", "very slightly", "strongly"),
        "strongly",
        "n=1000",
        "The cloud slopes down, with correlation −0.60 at any n. The *games* are independent, "
        "but the *counts* share them: a game that A wins is one that B cannot.",
    ),
)
