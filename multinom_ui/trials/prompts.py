"""Predict, then look. The tests work out every figure that is quoted."""

from multinom_ui.state.page import Prompt

PROMPTS = (
    Prompt(
        "Do the counts even out?",
        "Toss a fair coin 10,000 times. Typically, how far from 5,000 will the number of heads be?",
        ("under 5", "about 40", "about 400"),
        "about 40",
        "n=10000&theta=1:1&labels=Heads,Tails&seed=13",
        "The *shares* settle on θ, but the *counts* drift further from nθ: their SD grows like "
        "√n, and is 50 here. Press “Run again” a few times.",
    ),
    Prompt(
        "One ordering, or all?",
        "In four tosses of a fair coin, which is likelier?",
        ("two heads", "four heads", "equally likely"),
        "two heads",
        "theta=1:1&labels=Heads,Tails&tab=Why the coefficient?",
        "Every single ordering has probability 0.0625, even four heads in a row. But 6 "
        "orderings have two heads, and only one has four.",
    ),
)
