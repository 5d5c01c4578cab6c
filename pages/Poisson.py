"""Independent Poisson counts, kept only when they add up to n, build up the multinomial."""

import streamlit as st

from multinom_core import filter_on_total
from multinom_core.poisson import matching_rates
from multinom_ui import controls, frame, session, text
from multinom_ui.chart import live_chart
from multinom_ui.figures.poisson import keep_or_discard
from multinom_ui.sliders import follows_the_sliders

RATE_SCALES = {"λ = nθ": 1.0, "λ = 0.75 nθ": 0.75, "λ = 1.25 nθ": 1.25, "λ = 1.5 nθ": 1.5}
WHY = r"""
The total is Poisson too, with rate $\Lambda = \sum_j \lambda_j$. Divide the counts' joint pmf by
the total's, and the exponentials cancel:

$P(y \mid \text{total} = n)$
${}= \dfrac{\prod_j e^{-\lambda_j} \lambda_j^{y_j} / y_j!}{e^{-\Lambda} \Lambda^n / n!}$
${}= \dfrac{n!}{y_1! \cdots y_J!} \prod_j \left(\dfrac{\lambda_j}{\Lambda}\right)^{y_j}$

That is the multinomial pmf with $\theta_j = \lambda_j / \Lambda$. Scaling all the rates changes
how many draws are kept, but not the shape that they build.
"""

frame.start("Poisson")


@follows_the_sliders
def results(scale: float) -> None:
    model = session.current().model
    distribution, rates = model.distribution, matching_rates(model.distribution, scale)
    with frame.input_errors():
        draws = filter_on_total(rates, distribution.n, distribution.labels, rng=model.seed)
        shown_rates = text.outcome(f"{rate:.4g}" for rate in rates)
        chance = text.probability(draws.log_keep_probability, digits=3)
        st.markdown(
            f"Each category gets an independent Poisson count, with rates **λ = {shown_rates}**. "
            f"A draw adds up to {distribution.n:,} with probability {chance}."
        )
        live_chart(keep_or_discard(draws), key="poisson", room_for=345)


left, right = frame.controls_and_results()
with left:
    controls.model()
    with controls.seed_row():
        choice = st.selectbox("Rates", list(RATE_SCALES), key="rates", persist_state="session")
with right:
    results(RATE_SCALES[choice])
    st.expander("Why it works").markdown(WHY)
