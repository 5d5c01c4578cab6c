"""From one trial with J outcomes to a vector of counts."""

import streamlit as st

from multinom_ui import chips, controls, frame
from multinom_ui.views import trials
from multinom_ui.views.words import words

VIEWS = {"Draw trials": trials.draw, "Why the coefficient?": trials.coefficient}

frame.start("Trials")


@st.fragment
def explore() -> None:
    with frame.open_tab([*VIEWS, "Words"], key="trials_tab") as name:
        if name == "Words":
            words()
            return
        left, right = frame.controls_and_results()
        with left:
            model = controls.model()
            controls.seed()
            st.html(chips.family_map(model.distribution))
        with right:
            VIEWS[name](model)


explore()
