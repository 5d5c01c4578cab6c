"""Sliders for a page's own numbers, which report while they are dragged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from multinom_ui.plotting.chart import ACCENT
from multinom_ui.state import session
from multinom_ui.widgets.assets import read_assets
from multinom_ui.widgets.sliders import place_sliders

_component = st.components.v2.component(
    "number_sliders",
    js=read_assets("theme.js", "slider_panel.js", "number_sliders.js"),
    isolate_styles=False,
)


@dataclass(frozen=True)
class Slider:
    """One row. `text` is the value as it is shown."""

    label: str
    low: float
    high: float
    step: float
    value: float
    text: str
    colour: str = ACCENT


def number_sliders(
    describe: Callable[[], Sequence[Slider]], move: Callable[[int, float], None]
) -> None:
    """Show the sliders that `describe` gives now. `move(row, value)` stores a new value.

    It usually calls `settings.put`, or changes the session's model; the address follows on
    release. The page must have a function marked `follows_the_sliders`.
    """
    place_sliders(lambda: _draw(describe(), move))


def _draw(sliders: Sequence[Slider], move: Callable[[int, float], None]) -> None:

    def apply() -> None:
        edit = st.session_state["number_sliders"]["edit"]
        if not edit or edit["id"] == st.session_state.get("number_echo"):
            return
        st.session_state["number_echo"] = edit["id"]
        if edit["category"] < len(sliders):
            move(edit["category"], edit["value"])
        if edit["final"]:
            user = session.current()
            user.settle(None if user.model is user.settled else user.model)

    rows = [vars(slider) for slider in sliders]
    data = {"echo": st.session_state.get("number_echo"), "sliders": rows}
    _component(key="number_sliders", data=data, on_edit_change=apply)
