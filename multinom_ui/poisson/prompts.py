"""Predict, then look. The tests work out every figure that is quoted."""

from multinom_ui.state.page import Prompt

PROMPTS = (
    Prompt(
        "Double every rate",
        "You double every λ, and still keep only the samples that add up to 12. What changes?",
        ("the shape", "the share kept", "both"),
        "the share kept",
        "n=12&rates=9.6,8.4,6",
        "It falls from 11% to 0.29%. The shape depends only on θ = λ/Σλ, which is as it was.",
    ),
    Prompt(
        "Independent no more",
        "The Poisson counts are independent. Among the kept samples, their correlation is…",
        ("negative", "zero", "positive"),
        "negative",
        "n=12&statistics=1",
        "About −0.60 for A and B. Knowing the total ties them together: if one is large, less "
        "is left for the other.",
    ),
)
