"""The joint pmf under the sliders, and the probability of one outcome."""

import streamlit as st

from multinom_ui import controls, frame, text
from multinom_ui.chart import live_chart
from multinom_ui.figures.pmf import joint_pmf
from multinom_ui.working import pmf_working

frame.start("Distribution")


@st.fragment
def explore() -> None:
    left, right = frame.controls_and_results()
    with left:
        model = controls.model(outcome=True)
        distribution, outcome = model.distribution, model.outcome
        pair = controls.pair(distribution)

    with right:
        with st.container(key="answer", horizontal=True, vertical_alignment="center", gap="medium"):
            chance = text.probability(distribution.logpmf(outcome), distribution.is_certain)
            st.metric(f"P{text.outcome(outcome)}", chance, width="content")
            st.markdown(pmf_working(distribution, outcome), width="content")
        live_chart(joint_pmf(distribution, outcome, pair), key="pmf", room_for=280)
        mode = distribution.mode()
        top = text.probability(distribution.logpmf(mode), distribution.is_certain, digits=4)
        st.caption(
            f"No outcome is more likely than {text.outcome(mode)}, whose probability is {top}."
        )


explore()
