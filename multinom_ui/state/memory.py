"""Results that one browser keeps, so that an unrelated control does not compute them again."""

import time
from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st

T = TypeVar("T")

_PATIENCE = 0.3  # seconds before a progress bar is worth showing, and between its updates


def remembered(name: Hashable, inputs: object, compute: Callable[[], T]) -> T:
    """The last result of this name if its inputs are the same, or else a new one."""
    kept = st.session_state.setdefault("remembered", {})
    if name not in kept or kept[name][0] != inputs:
        kept[name] = inputs, compute()
    result: T = kept[name][1]
    return result


def remembered_call(work: Callable[..., T], *arguments: object) -> T:
    """The same, for a function whose arguments are all its inputs."""
    return remembered(work, arguments, lambda: work(*arguments))


def progress_bar(label: str) -> Callable[[float], None]:
    """A function to call with the share done. Quick work shows no bar at all."""
    place, shown = st.container(key="progress-messages").empty(), time.monotonic()

    def report(share: float) -> None:
        nonlocal shown
        if share >= 1:
            place.empty()
        elif time.monotonic() > shown + _PATIENCE:
            shown = time.monotonic()
            place.progress(share, label)

    return report
