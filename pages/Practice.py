"""Exercises from a seed, marked as they are typed."""

import streamlit as st

from multinom_ui.practice.card import exercise_card
from multinom_ui.practice.link import SIZES, TOPIC_NAMES
from multinom_ui.practice.page import PAGE
from multinom_ui.widgets.screen import Screen

screen = Screen(PAGE)

story, controls, results = screen.columns()
with story, st.container(horizontal=True, wrap=False, gap="xsmall"):
    screen.select("Topic", "topic", TOPIC_NAMES, format_func=TOPIC_NAMES.get)
    screen.select("Exercises", "size", SIZES, width=84)
with controls:
    screen.controls()
with results:
    exercise_card(screen)
