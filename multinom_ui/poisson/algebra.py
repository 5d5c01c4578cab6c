"""The Poisson page's last step: the division that leaves the multinomial, with its numbers."""

import numpy as np
from markupsafe import Markup

from multinom_core.poisson.rates import divide_by_total
from multinom_ui import markup, text
from multinom_ui.plotting.picture import Headline, Picture
from multinom_ui.poisson.link import PoissonLink
from multinom_ui.working import latex, pmf_latex, product

FOR_REGRESSION = (
    "So a Poisson regression can fit multinomial data. Give each group an intercept of its own, "
    "which takes care of its total, and the other coefficients are the multinomial's."
)


def algebra(link: PoissonLink) -> Picture:
    """Step 3: joint pmf ÷ pmf of the total = multinomial pmf."""
    distribution, rates = link.given_total.distribution, link.means
    y = np.array(link.y) if link.y else link.given_total.outcome
    division = divide_by_total(rates, y)
    times = r"$ ${}\cdot "
    n, rate = distribution.n, _number(division.total_rate)
    joint, total, quotient = (
        latex(text.from_log(log))
        for log in (division.log_joint, division.log_total, division.log_quotient)
    )
    powers = product(
        lambda j: rf"\left(\dfrac{{{_number(rates[j])}}}{{{rate}}}\right)^{{{y[j]}}}", len(y), times
    )
    factorials = product(lambda j: f"{y[j]}!", len(y), r"\,")
    steps = _line(
        "**Joint pmf.** The counts are independent, so their Poisson pmfs multiply.",
        r"P(y) = \prod_j \dfrac{e^{-\lambda_j} \lambda_j^{y_j}}{y_j!}",
        product(lambda j: _poisson(_number(rates[j]), y[j]), len(y), times),
        f"{{{joint}}}",  # the braces keep a power of ten on its number's line
    )
    steps += _line(
        "**Pmf of the total.** By step 1 it is Poisson, with rate Λ = Σλ.",
        r"P(\text{total} = n) = \dfrac{e^{-\Lambda} \Lambda^n}{n!}",
        _poisson(rate, n),
        f"{{{total}}}",
    )
    steps += _line(
        "**Divide.** The exponentials cancel, and Λⁿ splits into a Λ for each λ.",
        rf"P(y \mid \text{{total}} = n) = \dfrac{{{joint}}}{{{total}}}",
        rf"\dfrac{{{n}!}}{{{factorials}}} {powers}",
        rf"\mathbf{{{quotient}}}",
    )
    chance = latex(text.from_log(distribution.logpmf(y)))
    steps += _line(
        "**That is the multinomial pmf,** with θ = λ/Λ. Doubling every λ leaves it as it is.",
        *pmf_latex(distribution, y),
        rf"\mathbf{{{chance}}}",
    )
    onwards = markup.anchor(
        "Regression", "See both fits agree on the Regression page", {"tab": "Poisson"}
    )
    return Picture(
        [Headline(f"P{text.outcome(y)}, given a total of {n:,}", text.pmf(distribution, y))],
        notes=steps + markup.paragraph(FOR_REGRESSION, "small") + onwards,
    )


def _line(reason: str, *equals: str) -> Markup:
    """Each part is mathematics of its own, so that the line wraps on a narrow screen."""
    return markup.prose(f"{reason}  \n${'$ ${}= '.join(equals)}$")


def _poisson(rate: str, count: int) -> str:
    base = f"({rate})" if "times" in rate else rate
    return rf"\dfrac{{e^{{-{rate}}}\,{base}^{{{count}}}}}{{{count}!}}"


def _number(rate: float) -> str:
    return latex(text.significant(rate))
