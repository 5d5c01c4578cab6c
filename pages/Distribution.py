"""The joint pmf under the sliders, and the probability of one outcome."""

import streamlit as st

from multinom_ui import text
from multinom_ui.distribution import pictures, smaller, summaries
from multinom_ui.state import session
from multinom_ui.widgets import controls, frame
from multinom_ui.widgets.sliders import follows_the_sliders
from multinom_ui.working import pmf_working

VIEWS = {
    "Joint pmf": pictures.joint,
    "Marginals": pictures.marginals,
    "Most likely": pictures.likeliest,
    "Fix a count": smaller.fix_a_count,
    "Merge": smaller.merge,
    "Mean and covariance": summaries.moments,
    "Exponential family?": summaries.exponential_family,
}

frame.start("Distribution")


@follows_the_sliders
def results() -> None:
    model = session.current().model
    distribution, outcome = model.distribution, model.outcome
    with st.container(key="answer", horizontal=True, vertical_alignment="center", gap="medium"):
        chance = text.pmf(distribution, outcome)
        st.metric(f"P{text.outcome(outcome)}", chance, width="content")
        st.markdown(pmf_working(distribution, outcome), width="content")
    with frame.open_tab(list(VIEWS)) as name, frame.input_errors():
        VIEWS[name](model)


left, right = frame.controls_and_results()
with left:
    controls.model(outcome=True)
with right:
    results()
