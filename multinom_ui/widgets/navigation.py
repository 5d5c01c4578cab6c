"""The top line of every page: links to the others, and Present, Copy link and Reset."""

import streamlit as st

from multinom_ui.state import links, session
from multinom_ui.state.course import APP_NAME, PAGES
from multinom_ui.widgets.assets import read_assets
from multinom_ui.widgets.prompt_card import prompt_menu

_copy_link = st.components.v2.component(
    "copy_link", js=read_assets("theme.js", "copy_link.js"), isolate_styles=False
)


def navigation_bar(here: str | None) -> None:
    """Each link carries the model, and the settings that its page last had."""
    user = session.current()
    *shared, _ = user.query_parts(here)  # the model is written out once for all the links

    def query(page: str | None) -> dict[str, str]:
        return links.fitting(*shared, user.page_settings.get(page, {}))

    with st.container(key="navigation", horizontal=True, gap=None):
        st.page_link("home.py", label=APP_NAME, query_params=query(None))
        for name, page in PAGES.items():
            label = f"**{name}**" if name == here else name
            st.page_link(page.script, label=label, query_params=query(name))
        if here:
            with st.container(key="tools", horizontal=True, width="content"):
                if user.is_presenting:
                    prompt_menu(here)
                label = "Stop presenting" if user.is_presenting else "Present"
                st.button(label, key="presenting", type="tertiary", on_click=_toggle_presenting)
                _copy_link(key="copy_link", width="content")
                st.button("Reset page", type="tertiary", on_click=user.go_to, args=({},))


def _toggle_presenting() -> None:
    user = session.current()
    user.is_presenting = not user.is_presenting
    user.settle()
