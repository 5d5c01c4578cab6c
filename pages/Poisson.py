"""Independent Poisson counts, kept only when they add up to n, build up the multinomial."""

import streamlit as st

from multinom_ui.poisson import algebra as poisson_algebra
from multinom_ui.poisson import controls as poisson_controls
from multinom_ui.poisson import views as poisson
from multinom_ui.widgets import frame
from multinom_ui.widgets.sliders import follows_the_sliders

STEPS = {
    "Sums": poisson.sums,
    "Keep or discard": poisson.keep,
    "The algebra": poisson_algebra.algebra,
}

frame.start("Poisson")


@follows_the_sliders
def results() -> None:
    with (
        st.container(key="steps"),
        frame.open_tab(list(STEPS), "Keep or discard") as name,
        frame.input_errors(),
    ):
        STEPS[name](poisson_controls.current())


left, right = frame.controls_and_results()
with left:
    poisson_controls.rate_controls()
with right:
    results()
