"""The Poisson page's last step: the division that leaves the multinomial, with its numbers."""

import math

import streamlit as st

from multinom_core.events.outcomes import outcome_text, parse_outcome
from multinom_core.poisson.rates import divide_by_total
from multinom_ui import text
from multinom_ui.poisson.controls import Setup
from multinom_ui.state import session, settings
from multinom_ui.widgets import frame
from multinom_ui.widgets.boxes import refusals, typed_box
from multinom_ui.working import latex, pmf_working, product

FOR_REGRESSION = (
    "So a Poisson regression can fit multinomial data. Give each group an intercept of its own, "
    "which takes care of its total, and the other coefficients are the multinomial's."
)


def algebra(setup: Setup) -> None:
    """Step 3: joint pmf ÷ pmf of the total = multinomial pmf."""
    distribution, rates = setup.model.distribution, setup.rates
    y = settings.read("y", lambda typed: parse_outcome(typed, distribution), setup.model.outcome)
    division = divide_by_total(rates, y)

    def take(typed: str) -> None:
        settings.write(y=",".join(map(str, parse_outcome(typed, distribution))) if typed else None)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("The chance of the outcome y, given its total:", width="content")
        typed_box("y", "Outcome y", outcome_text(y), take, label_visibility="collapsed", width=220)
    refusals("y")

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
    _line(
        "**Joint pmf.** The counts are independent, so their Poisson pmfs multiply.",
        r"P(y) = \prod_j \dfrac{e^{-\lambda_j} \lambda_j^{y_j}}{y_j!}",
        product(lambda j: _poisson(_number(rates[j]), y[j]), len(y), times),
        f"{{{joint}}}",  # the braces keep a power of ten on its number's line
    )
    _line(
        "**Pmf of the total.** By step 1 it is Poisson, with rate Λ = Σλ.",
        r"P(\text{total} = n) = \dfrac{e^{-\Lambda} \Lambda^n}{n!}",
        _poisson(rate, n),
        f"{{{total}}}",
    )
    _line(
        "**Divide.** The exponentials cancel, and Λⁿ splits into a Λ for each λ.",
        rf"P(y \mid \text{{total}} = n) = \dfrac{{{joint}}}{{{total}}}",
        rf"\dfrac{{{n}!}}{{{factorials}}} {powers}",
        rf"\mathbf{{{quotient}}}",
    )
    chance = latex(text.from_log(distribution.logpmf(y)))
    _line(
        "**That is the multinomial pmf,** with θ = λ/Λ. Doubling every λ leaves it as it is.",
        pmf_working(distribution, y).strip("$"),
        rf"\mathbf{{{chance}}}",
    )
    st.markdown(FOR_REGRESSION)
    query = {**session.current().query("Regression"), "tab": "Poisson"}
    frame.link("Regression", "See both fits agree on the Regression page", query)


def _line(reason: str, *equals: str) -> None:
    """Each part is mathematics of its own, so that the line wraps on a narrow screen."""
    st.markdown(f"{reason}  \n${'$ ${}= '.join(equals)}$")


def _poisson(rate: str, count: int) -> str:
    base = f"({rate})" if "times" in rate else rate
    return rf"\dfrac{{e^{{-{rate}}}\,{base}^{{{count}}}}}{{{count}!}}"


def _number(rate: float) -> str:
    return latex(text.from_log(math.log(rate))) if rate else "0"
