"""The one way in which a Streamlit widget is tied to a value that lives elsewhere."""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import streamlit as st

from multinom_core import InputError
from multinom_ui import text
from multinom_ui.server.routes import BROWSER_COOKIE
from multinom_ui.state import store

T = TypeVar("T")

_PATIENCE = 0.3  # seconds before a progress bar is worth showing, and between its updates


def bound(
    widget: Callable[..., object],
    label: Any,
    key: str,
    value: object,
    take: Callable[[Any], object],
    **looks: Any,
) -> None:
    """A widget that shows `value`, and hands the user's new one to `take`."""
    # Every click sends the values of all widgets. One that the browser still has from before a
    # change made elsewhere would pass for the user's choice, so such a change makes a new widget.
    keys = st.session_state.setdefault("widget keys", {})
    if st.session_state.get(keys.setdefault(key, key), value) != value:
        keys[key] = f"{key} {uuid.uuid4().hex}"
    own = keys[key]
    # A menu is told even of the same value, whose option may have a new name. A box is not, since
    # the user may be typing in it.
    if "options" in looks or own not in st.session_state:
        st.session_state[own] = value

    def changed() -> None:
        """Streamlit also calls this for the unchanged value of a widget that has since gone."""
        nonlocal value
        if (new := st.session_state[own]) != value and _is_offered(new, looks):
            take(value := new)

    widget(label, key=own, on_change=changed, **looks)


def _is_offered(chosen: object, looks: dict[str, Any]) -> bool:
    """The browser reports an option by its name, and may not have heard that the name is old."""
    if "options" not in looks or looks.get("accept_new_options"):
        return True
    options = [*looks["options"], *([] if looks.get("required") else [None])]
    return all(each in options for each in (chosen if isinstance(chosen, list) else [chosen]))


def menu(label: str, key: str, names: list[str], take: Callable[[str], None], **looks: Any) -> None:
    """A button that opens a list, and hands the chosen name to `take`."""
    st.menu_button(label, names, key=key, on_click=lambda: take(st.session_state[key]), **looks)


def private(kind: type[T]) -> T:
    """This browser's own dataclass of this kind, for what no address can hold.

    It outlives a reload and a lost connection. Where cookies are refused it lasts for the session.
    """
    browser = st.context.cookies.get(BROWSER_COOKIE)
    if not isinstance(browser, str):
        browser = st.session_state.setdefault("browser", uuid.uuid4().hex)
    return store.kept((browser, kind), kind)


@contextmanager
def input_errors() -> Iterator[None]:
    """Show an InputError in place of the rest of the block. It quotes users' text."""
    try:
        yield
    except InputError as error:
        st.error(text.markdown(str(error)))


@contextmanager
def progress_bar(name: str = "picture") -> Iterator[None]:
    """Show the progress that work in this block reports. Quick work shows no bar at all."""
    place, shown = st.container(key=f"progress-{name}").empty(), time.monotonic()

    def show(share: float) -> None:
        nonlocal shown
        if time.monotonic() > shown + _PATIENCE:
            shown = time.monotonic()
            place.progress(min(share, 1.0))

    with store.watching(show):
        yield
    place.empty()
