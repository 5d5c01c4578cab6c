"""The Poisson page: independent counts, kept only when they add up to n, are multinomial."""

from multinom_ui.poisson import views
from multinom_ui.poisson.algebra import algebra
from multinom_ui.poisson.controls import controls
from multinom_ui.poisson.link import PoissonLink
from multinom_ui.poisson.prompts import PROMPTS
from multinom_ui.state.page import Page

PAGE = Page(
    "Poisson",
    PoissonLink,
    {"Sums": views.sums, "Keep or discard": views.keep, "The algebra": algebra},
    controls,
    groups={
        "1 · Sums": ["Sums"],
        "2 · Keep or discard": ["Keep or discard"],
        "3 · The algebra": ["The algebra"],
    },
    opens_on="Keep or discard",
    prompts=PROMPTS,
    chapter=5,
    formula=r"""
A Poisson count with the rate $\lambda$ (lambda) has the mean $\lambda$, and the pmf
$e^{-\lambda} \lambda^y / y!$. Independent ones, given that they add up to $n$, are multinomial:

$$P(y \mid n) = \frac{n!}{y_1! \cdots y_J!}\; \theta_1^{y_1} \cdots \theta_J^{y_J}, \quad
\theta_j = \frac{\lambda_j}{\lambda_1 + \dots + \lambda_J}$$
""",
)
