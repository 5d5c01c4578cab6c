"""The two steps of the Poisson page that draw at random: sums, and keep or discard."""

from functools import lru_cache

import streamlit as st

from multinom_core import InputError, filter_on_total
from multinom_core.poisson.rates import check_rates
from multinom_core.poisson.sums import poisson_sum
from multinom_ui import text
from multinom_ui.plotting.chart import Chart
from multinom_ui.poisson.controls import Setup, scale_to_total
from multinom_ui.poisson.filter_chart import keep_or_discard
from multinom_ui.poisson.sum_chart import sum_chart
from multinom_ui.widgets.chart import live_chart

CHALLENGE = r"""
**Try it first.** Show that $y_1 + y_2$ is Poisson with rate $\lambda_1 + \lambda_2$. Start by
listing the ways in which two counts can add up to $s$.
"""
PROOF = r"""
The sum is $s$ when $y_1 = k$ and $y_2 = s - k$, for some $k$ from 0 to $s$. The counts are
independent, so their probabilities multiply. This is the convolution:

$\displaystyle P(y_1 + y_2 = s)$
$\displaystyle{}= \sum_{k=0}^{s} \frac{e^{-\lambda_1} \lambda_1^k}{k!} \cdot
\frac{e^{-\lambda_2} \lambda_2^{s-k}}{(s-k)!}$

Take out what does not depend on $k$, and multiply and divide by $s!$. The binomial theorem does the
rest:

$\displaystyle{}= \frac{e^{-(\lambda_1 + \lambda_2)}}{s!}
\sum_{k=0}^{s} \binom{s}{k} \lambda_1^k \lambda_2^{s-k}$
$\displaystyle{}= \frac{e^{-(\lambda_1 + \lambda_2)} (\lambda_1 + \lambda_2)^s}{s!}$

That is the Poisson pmf. Add one count at a time, and the total of all $J$ is Poisson with rate
$\Lambda = \lambda_1 + \dots + \lambda_J$.
"""


def sums(setup: Setup) -> None:
    """Step 1: a sum of Poisson counts is Poisson."""
    rates = check_rates(setup.rates)[list(setup.pair)]
    if not rates.any():
        raise InputError("Both of these rates are 0, so the sum is always 0. Raise one.")
    added = poisson_sum(rates, rng=setup.model.seed)
    st.markdown("Draw two independent Poisson counts, and add them. What is the pmf of the sum?")
    chart = sum_chart(added, setup.model.distribution.labels, setup.pair)
    live_chart(chart, key="sums", room_below=110)
    st.markdown(CHALLENGE)
    st.expander("Show the proof").markdown(PROOF)


def keep(setup: Setup) -> None:
    """Step 2: the draws that hit the total pile up into the multinomial."""
    model = setup.model
    n, theta = model.distribution.n, model.distribution.theta.tolist()
    chart, shortage = _filtered(setup.rates, n, model.distribution.labels, model.seed, setup.pair)
    with st.container(key="filter-lead", horizontal=True, vertical_alignment="center"):
        if shortage:
            st.warning(shortage)
            st.button("Scale λ to this total", on_click=scale_to_total, type="primary")
        else:
            st.markdown(
                f"Independent Poisson counts, **kept only if they add up to {n:,}**, are "
                f"multinomial with θ = λ/Σλ = {text.outcome(map(text.share, theta), most=4)}."
            )
    live_chart(chart, key="poisson")


@lru_cache(maxsize=16)  # a class opens on the same example, and a slider's release repeats its move
def _filtered(
    rates: tuple[float, ...], n: int, labels: tuple[str, ...], seed: int, pair: tuple[int, int]
) -> tuple[Chart, str | None]:
    draws = filter_on_total(rates, n, labels, rng=seed)
    shortage = (
        f"At these rates a total of {n:,} is too unlikely to build the pmf: "
        f"{len(draws.kept) or 'none'} of {len(draws.counts):,} draws had it."
    )
    return keep_or_discard(draws, pair), None if draws.has_enough else shortage
