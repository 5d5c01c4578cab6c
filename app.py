"""The home page: a way in for each kind of user, and the path through the pages."""

import streamlit as st

from multinom_ui.home.thumbnails import thumbnail_styles
from multinom_ui.state import session
from multinom_ui.state.course import PAGES
from multinom_ui.widgets import frame

WAYS_IN = [
    ("**Teaching?** Open the pmf for the projector", "Distribution", {"present": "1"}),
    ("**Learning?** Start with a prediction", "Trials", {"predict": "1"}),
    ("**Have a question?** Get the exact chance", "What if", {}),
    ("**Have data?** Fit a regression", "Regression", {}),
]

frame.start()
user = session.current()
st.html(thumbnail_styles())

with st.container(key="home"):
    st.title("Count the outcomes, and see what chance does", anchor=False)
    st.markdown(
        "The multinomial distribution gives the probability of every way in which *n* independent "
        "trials can fall into *J* categories."
    )
    with st.container(key="ways-in", horizontal=True):
        for label, name, settings in WAYS_IN:
            st.page_link(PAGES[name].script, label=label, query_params=user.query(name) | settings)
    with st.container(key="path", horizontal=True):
        for number, page in enumerate(PAGES.values(), start=1):
            st.container(key=f"card-{page.path}").page_link(
                page.script,
                label=f"**{number}. {page.name}** {page.question}",
                width="stretch",
                query_params=user.query(page.name),
            )
