"""Exercises from a seed, marked as they are typed."""

import streamlit as st

from multinom_ui.practice import controls as practice
from multinom_ui.widgets import frame

frame.start("Practice")

left, right = frame.controls_and_results()
with left:
    exercises = practice.set_controls()
with right, st.container(key="exercise-card"):
    practice.exercise_view(exercises)
