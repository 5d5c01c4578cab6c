"""Typed or pasted counts, tested against a θ."""

import streamlit as st

from multinom_core import InputError
from multinom_core.tables.problem import HypothesisError
from multinom_core.tables.questions import QuestionError
from multinom_ui.counts import controls as counts_controls
from multinom_ui.counts import state as counts_state
from multinom_ui.counts import views as counts
from multinom_ui.state import settings
from multinom_ui.widgets import frame
from multinom_ui.widgets.sliders import follows_the_sliders

frame.start("Test counts")
counts_state.keep_what_was_understood()


@follows_the_sliders
def results(options: counts_controls.Options) -> None:
    problem, _ = counts_state.current()
    if isinstance(problem, QuestionError):
        with st.container(key="question", border=True):
            counts_controls.answer_control(problem.question, "open-question")
    elif isinstance(problem, InputError):
        frame.show_error(problem)
        if isinstance(problem, HypothesisError):
            st.button(
                "Test against equal shares", on_click=settings.write, kwargs={"against": "equal"}
            )
    else:
        counts.show(problem, options)


left, right = frame.controls_and_results("counts-stage")
with left:
    options = counts_controls.controls()
with right:
    results(options)
