"""What surrounds every page: the navigation, the page's question, and messages."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from multinom_core import InputError
from multinom_ui import text
from multinom_ui.state import links, session, settings
from multinom_ui.state.course import APP_NAME, PAGES
from multinom_ui.widgets.assets import read_assets, style_sheet
from multinom_ui.widgets.navigation import navigation_bar
from multinom_ui.widgets.prompt_card import open_prompt, prompt_menu

# Each run leaves cycles behind. At Python's usual rate, a class would meet a full collection,
# which stops everyone for 0.1 s, every two seconds.
gc.set_threshold(10_000, 5, 20)

_STYLES, _PRESENTING = style_sheet("styles/*.css"), style_sheet("presenting.css")


def start(name: str | None = None) -> None:
    """Begin the named page, or the home page."""
    title = f"{name} · {APP_NAME}" if name else APP_NAME
    st.set_page_config(title, read_assets("icon.svg"), layout="wide")
    user = session.current()
    user.follow_address(name)
    user.slider_panel = None
    st.html(_STYLES + _PRESENTING * user.is_presenting)
    # A browser with a timer asks for a run when it reconnects. Without that, the sliders would be
    # dead after a laptop's sleep or a move to another replica.
    st.fragment(lambda: None, run_every=86_400)()
    navigation_bar(name)
    if name:
        with st.container(key="heading", horizontal=True, vertical_alignment="center"):
            st.title(PAGES[name].question, anchor=False)
            if not user.is_presenting:
                prompt_menu(name)
    # One container, so that a message coming or going does not remount all that follows it.
    with st.container(key="link-messages"):
        for problem in user.link_problems:
            st.warning(text.markdown(problem))
        if len(user.query(name)) < sum(map(len, user.query_parts(name))):
            st.info("This is too much for an address, so a link or a reload will lose it.")
        if name:
            open_prompt(name)


def controls_and_results(key: str = "stage") -> tuple[DeltaGenerator, DeltaGenerator]:
    """The two columns of a first screen."""
    controls, results = st.container(key=key).columns([3, 7], gap="medium")
    return controls, results


@contextmanager
def open_tab(names: list[str], default: str | None = None) -> Iterator[str]:
    """Tabs. The block fills the open one, whose name it is given, so the others cost nothing."""
    name = settings.chosen("tab", names, default)
    with st.tabs(names, **settings.shown_as("tab", name))[names.index(name)]:
        yield name


def link(page: str, label: str, query: dict[str, str]) -> None:
    """A link that opens a page with these parameters."""
    target, (mode, *_) = PAGES[page], session.current().query_parts(page)
    st.page_link(
        target.script, label=label, icon=target.icon, query_params=links.fitting(mode, query)
    )


def example_menu(label: str, names: list[str], key: str, choose: Callable[[str], None]) -> None:
    """The menu at the top of a page's controls."""
    st.menu_button(
        label,
        names,
        key=key,
        icon=":material/bookmarks:",
        width="stretch",
        on_click=lambda: choose(st.session_state[key]),
    )


def option_row() -> DeltaGenerator:
    """A row of small controls that belong to one view."""
    return st.container(horizontal=True, vertical_alignment="center")


def show_error(error: InputError) -> None:
    """An InputError as a message. It quotes users' text, which must stay text."""
    st.error(text.markdown(str(error)))


@contextmanager
def input_errors() -> Iterator[None]:
    """Show an InputError in place of the rest of the block."""
    try:
        yield
    except InputError as error:
        show_error(error)
