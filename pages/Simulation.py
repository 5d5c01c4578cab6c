"""An event's simulated share, converging on its exact probability."""

import streamlit as st

from multinom_ui.simulation.link import ACCURACIES, DRAWS, RUNS
from multinom_ui.simulation.page import PAGE
from multinom_ui.widgets.model_examples import model_examples
from multinom_ui.widgets.screen import Screen

screen = Screen(PAGE)

story, controls, results = screen.columns()
with story:
    model_examples(screen)
with controls:
    screen.controls()
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        screen.select("Samples", "draws", DRAWS, format_func="{:,}".format)
        screen.select("Runs", "runs", RUNS, width=76)
        if screen.link.tab == "The error":
            screen.select("Accuracy", "within", ACCURACIES, format_func="±{}%".format, width=100)
with results:
    screen.tabs()
    screen.picture()
