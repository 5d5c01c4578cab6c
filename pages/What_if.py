"""Any question about the counts, and its exact answer."""

import streamlit as st

from multinom_core import Urn
from multinom_ui.state.presets import urn_story
from multinom_ui.what_if.builder import event_builder
from multinom_ui.what_if.page import PAGE
from multinom_ui.widgets.model_examples import model_examples
from multinom_ui.widgets.screen import Screen

screen = Screen(PAGE)
drawn = screen.link.distribution

story, controls, results = screen.columns()
with story:
    model_examples(screen, urn_story(drawn) if isinstance(drawn, Urn) else "")
with controls:
    screen.controls()
    event_builder(screen)
with results:
    screen.controls("question")
    screen.tabs()
    with screen.options():
        if screen.link.tab == "Change one θ":
            st.markdown("Change θ of", width="content")
            screen.category("Category whose θ changes", "vary", drawn.labels)
    screen.picture()
