"""A page's own settings. They are texts in the address, beside the model, so a link restores them.

A setting's name is its link parameter, and also the key of the widget that shows it.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn, TypeVar

import streamlit as st

from multinom_core import InputError
from multinom_core.errors import quote, quote_all
from multinom_ui.state import links, session
from multinom_ui.text import markdown

T = TypeVar("T")


def read(name: str, parse: Callable[[str], T], default: T) -> T:
    """The setting's value, or the default if `parse` refuses it.

    A link's bad value is named here. One that a change of the model has made void just goes.
    """
    user = session.current()
    try:
        return parse(user.settings[name]) if name in user.settings else default
    except InputError as error:
        if user.shows_the_link:
            st.warning(markdown(links.problem(name, user.settings[name], error)))
        else:
            forget(name)
        return default


def forget(name: str) -> None:
    """Return a setting to its default, in the middle of a run."""
    user = session.current()
    if user.settings.pop(name, None) is not None and user.model is user.settled:
        user.write_address()


def put(**texts: str | None) -> None:
    """Change settings, but not yet the address. None returns one to its default."""
    kept = session.current().settings
    for name, text in texts.items():
        if text is None:
            kept.pop(name, None)
        else:
            kept[name] = text


def write(**texts: str | None) -> NoReturn:
    """Change settings and the address, from a widget's callback."""
    put(**texts)
    session.current().settle()


def chosen(name: str, options: Iterable[T], default: T | None = None) -> T:
    """Which option the setting names. The default is the first."""
    by_text = {str(option): option for option in options}

    def parse(text: str) -> T:
        if text not in by_text:
            raise InputError(f"{quote(text)} is not a choice. Choose from {quote_all(by_text)}.")
        return by_text[text]

    return read(name, parse, next(iter(by_text.values())) if default is None else default)


def choice(
    label: str,
    name: str,
    options: Iterable[T],
    default: T | None = None,
    widget: Callable[..., object] = st.selectbox,
    **looks: Any,
) -> T:
    """A widget that picks one option."""
    listed = list(options)
    value = chosen(name, listed, default)
    widget(label, listed, **shown_as(name, value), **looks)
    return value


def category(
    label: str,
    name: str,
    labels: Sequence[str],
    default: int = 0,
    without: int | None = None,
    **looks: Any,
) -> int:
    """A menu of categories, which gives a position from 0. A link counts from 1."""
    places = [j + 1 for j in range(len(labels)) if j != without]
    start = default + 1 if default != without else places[0]
    looks = {"label_visibility": "collapsed", "width": 170, **looks}
    return choice(label, name, places, start, format_func=lambda j: labels[j - 1], **looks) - 1


def toggle(label: str, name: str, **looks: Any) -> bool:
    """A switch that is off by default."""
    value = chosen(name, ["0", "1"]) == "1"
    st.toggle(label, **shown_as(name, value, lambda on: "1" if on else None), **looks)
    return value


def text(
    label: str, name: str, default: str, widget: Callable[..., object] = st.text_input, **looks: Any
) -> str:
    """A box for text, which stays as it was typed even if it cannot be used."""
    value = read(name, str, default)
    session.current().fill_box(name, value)
    widget(label, key=name, on_change=lambda: write(**{name: st.session_state[name]}), **looks)
    return value


def shown_as(
    name: str, value: object, to_text: Callable[[Any], str | None] = str
) -> dict[str, Any]:
    """The arguments that make a widget show this value, and write what the user changes it to."""

    def take() -> None:
        new = st.session_state[name]
        write(**{name: None if new is None else to_text(new)})

    st.session_state[name] = value  # even if it is the same, since its option may have a new name
    return {"key": name, "on_change": take}
