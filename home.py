"""The home page."""

import streamlit as st

from multinom_ui.home.page import PAGE, cards
from multinom_ui.widgets.screen import Screen

Screen(PAGE)
with st.container(key="home"):
    st.title("Count the outcomes, and see what chance does", anchor=False)
    st.markdown(
        "Roll a die twelve times, and count each face. The multinomial distribution gives the "
        "probability of every tally that you could get."
    )
    st.html(cards())
