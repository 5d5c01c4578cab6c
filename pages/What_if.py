"""Any question about the counts, and its exact answer."""

import streamlit as st

from multinom_core.events.answer import answer
from multinom_ui import chances, text
from multinom_ui.state import session
from multinom_ui.state.memory import remembered
from multinom_ui.state.presets import QUESTIONS
from multinom_ui.what_if import views as events
from multinom_ui.what_if.builder import event_builder
from multinom_ui.widgets import controls, frame
from multinom_ui.widgets.sliders import follows_the_sliders

VIEWS = {
    "Picture": events.picture,
    "How many trials?": events.trials,
    "Change one θ": events.one_theta,
    "Check by simulation": events.check,
    "Python": events.python,
}

frame.start("What if")


@follows_the_sliders
def results() -> None:
    model = session.current().model
    asking, answering = st.container(key="asking").columns([11, 9], gap="medium")
    with asking:
        controls.event_box("What is the chance that…")
    if controls.event_refusal():
        return
    with frame.input_errors(), st.spinner("Working it out…"):
        found = remembered(
            "answer", model, lambda: answer(model.distribution, model.question, model.seed)
        )
        asking.markdown(f"Read as: {text.markdown(text.short(found.event, 300))}.")
        answering.metric(chances.method(found), chances.decimal(found))
        answering.markdown(chances.in_words(found))
        with frame.open_tab(list(VIEWS)) as name, frame.input_errors():
            VIEWS[name](model, found)


left, right = frame.controls_and_results()
with left:
    controls.model()
    event_builder()
with right:
    controls.ready_questions(QUESTIONS)
    results()
