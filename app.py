"""The app: the pages, which start at home.py, and the routes beside them."""

from pathlib import Path

import streamlit as st

from multinom_ui.server.routes import MIDDLEWARE, routes
from multinom_ui.server.welcome import welcome

app = st.App(
    Path(__file__).with_name("home.py"),
    routes=routes(st.get_option("server.baseUrlPath")),
    middleware=MIDDLEWARE,
    lifespan=welcome,
)
