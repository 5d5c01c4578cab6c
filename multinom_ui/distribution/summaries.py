"""The pmf in numbers: its moments, and its natural parameters."""

import math

import streamlit as st

from multinom_core.ranking import modes
from multinom_ui import text
from multinom_ui.state.model import Model
from multinom_ui.widgets.table import text_table

_MOST_ROWS = 200
_MOST_IN_A_MATRIX = 10

_YES = r"""
**Yes.** For a fixed $n$, put $y_1 = n - y_2 - \dots - y_J$ into the pmf. It takes the exponential
form, with $J - 1$ natural parameters $\eta_j = \log(\theta_j/\theta_1)$:

$p(y) = \dfrac{n!}{y_1! \cdots y_J!}$ $\exp\Big(\sum_{j \ge 2} y_j \eta_j$
${}- n \log\big(1 + \sum_{j \ge 2} e^{\eta_j}\big)\Big)$
"""
_WHY_SOME_SAY_NO = r"""
**Why some course notes say no.** They define the family for one response and one parameter,
$\exp\big(y\,b(\theta) + c(\theta) + d(y)\big)$, the form that their generalised linear models use.
With $J > 2$ the response is a vector, and does not fit that form. So both are right: it is an
exponential family, but with more than one parameter. The $\eta_j$ are the very logits that the
Regression page models.
"""


def moments(model: Model) -> None:
    """Mean, mode, covariance and correlation."""
    distribution = model.distribution
    tied = modes(distribution, most=4)
    listed = ", ".join(text.outcome(mode) for mode in tied.outcomes)
    top = text.pmf(distribution, tied.outcomes[0])
    how_many = f"{tied.count:,}" if tied.count < 10**9 else text.from_log(math.log(tied.count), 3)
    st.markdown(
        f"The **mode** is {listed}, with probability {top}."
        if tied.count == 1
        else f"{how_many} **modes** tie, each with probability {top}: {listed}"
        + (" and others." if tied.count > len(tied.outcomes) else ".")
    )
    columns = distribution.theta, distribution.mean(), distribution.sd()
    rows = [
        [label, text.share(theta), text.number(mean), text.number(sd)]
        for label, theta, mean, sd in zip(distribution.labels[:_MOST_ROWS], *columns, strict=False)
    ]
    text_table(["Category", "θ", "Mean nθ", "SD"], rows, "Means", of=len(distribution.labels))
    st.markdown(
        "The counts are **negatively correlated** because they share the same *n* trials: one "
        r"that falls in a category is lost to all the others. So $\operatorname{cov}(y_i, y_j) = "
        r"-n\theta_i\theta_j$, and the correlation does not fade as *n* grows."
    )
    size = min(len(distribution.labels), _MOST_IN_A_MATRIX)
    first = distribution.keep(range(size))
    names, varies = [text.short(label, 16) for label in first.labels[:size]], first.sd() > 0
    places = st.columns(2, gap="large") if size <= 3 else [st.container(), st.container()]
    for place, name, matrix in zip(
        places, ("Covariance", "Correlation"), (first.cov(), first.corr()), strict=True
    ):
        cells = [
            [names[i]]
            + [
                text.number(matrix[i, j])
                if name == "Covariance" or varies[[i, j]].all()
                else "undefined"
                for j in range(size)
            ]
            for i in range(size)
        ]
        with place:
            text_table([name, *names], cells, name, of=len(distribution.labels))


def exponential_family(model: Model) -> None:
    """Why course notes answer both ways."""
    distribution = model.distribution
    st.markdown(_YES)
    natural = distribution.natural_parameters().tolist()
    reference = natural.index(0)
    rows = [
        [
            label,
            text.share(theta),
            "0 (the reference)" if j == reference else text.number(natural[j]),
        ]
        for j, (label, theta) in enumerate(
            zip(distribution.labels[:_MOST_ROWS], distribution.theta, strict=False)
        )
    ]
    text_table(
        ["Category", "θ", "Natural parameter η"], rows, "Natural parameters", of=len(natural)
    )
    if not distribution.theta.all():
        st.markdown("A θ of 0 has no finite η: it lies on the edge of the family, as a limit.")
    st.markdown(_WHY_SOME_SAY_NO)
