"""The What if page: any question about the counts, and its exact answer."""

from multinom_ui.state.page import Page
from multinom_ui.what_if import views
from multinom_ui.what_if.controls import controls
from multinom_ui.what_if.link import WhatIfLink
from multinom_ui.what_if.prompts import PROMPTS

PAGE = Page(
    "What_if",
    WhatIfLink,
    {
        "Picture": views.shaded,
        "How many trials?": views.trials,
        "Change one θ": views.one_theta,
        "Check by simulation": views.check,
        "Python": views.python,
        "R": views.r,
    },
    controls,
    groups={"Code": ("Python", "R")},
    prompts=PROMPTS,
    chapter=3,
    formula=r"""
An event $E$ is a set of outcomes $y$. Its chance is the sum of their probabilities:

$$P(E) = \sum_{y \text{ in } E} \frac{n!}{y_1! \cdots y_J!}\; \theta_1^{y_1} \cdots \theta_J^{y_J}$$

Without replacement, from an urn that holds $K_j$ of each category and $N$ in all, each term is
$\binom{K_1}{y_1} \cdots \binom{K_J}{y_J} \big/ \binom{N}{n}$.

Given a condition $C$, it is $P(E \text{ and } C) / P(C)$.
""",
)
