"""Boxes for typed values. Text that is refused stays in its box, with the reason below."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from multinom_core import InputError
from multinom_ui.state import session
from multinom_ui.state.session import Draft
from multinom_ui.widgets import frame


def typed_box(
    key: str, label: str, value: str, take: Callable[[str], object], **looks: Any
) -> None:
    """A box that shows `value`, or its draft until the value moves on. `take` uses new text."""
    drafts = session.current().drafts
    if key in drafts and drafts[key].stands_for != value:
        del drafts[key]
    session.current().fill_box(key, drafts[key].text if key in drafts else value)
    st.text_input(
        label,
        key=key,
        on_change=lambda: submit(key, st.session_state[key], value, take),
        autocomplete="off",
        **looks,
    )


def submit(key: str, typed: str, value: str, take: Callable[[str], object]) -> None:
    """Use text for a box that shows `value`, or else keep it there with the reason."""
    drafts = session.current().drafts
    drafts.pop(key, None)
    try:
        take(typed)
    except InputError as error:
        drafts[key] = Draft(typed, value, error)


def refusals(*keys: str, remedy: Callable[[str, Draft], None] | None = None) -> bool:
    """Say why these boxes' text was not used, and return whether any was refused."""
    drafts = session.current().drafts
    refused = {key: error for key in keys if key in drafts and (error := drafts[key].error)}
    with st.container(key=f"{keys[0]}-messages"):
        for key, error in refused.items():
            frame.show_error(error)
            if remedy:
                remedy(key, drafts[key])
    return bool(refused)
