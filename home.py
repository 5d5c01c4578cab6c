"""The home page."""

import streamlit as st

from multinom_ui.home.page import PAGE, cards
from multinom_ui.widgets.screen import Screen

Screen(PAGE)
with st.container(key="home"):
    st.title("Count the outcomes, and see what chance does", anchor=False)
    st.markdown(
        "The multinomial distribution gives the probability of every way in which *n* independent "
        "trials can fall into *J* categories."
    )
    st.html(cards())
