"""Sliders for n and θ that report while they are dragged, which Streamlit's own do not."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec

import streamlit as st

from multinom_core import InputError
from multinom_ui import text
from multinom_ui.state import session
from multinom_ui.state.model import Model
from multinom_ui.widgets import frame
from multinom_ui.widgets.assets import read_assets

P = ParamSpec("P")

MOST_SLIDERS = 60
# Fine steps where each trial shows in the picture, and long ones after.
N_STOPS = (*range(31), 35, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000)

_component = st.components.v2.component(
    "model_sliders",
    js=read_assets("theme.js", "slider_panel.js", "model_sliders.js"),
    isolate_styles=False,
)


@dataclass
class _Hand:
    """What the user's hand has been doing.

    Each move of a slider applies to `origin`, the model from before its first move, so that
    rounding does not build up and dragging to the end and back loses nothing.
    """

    echo: str = ""
    slider: tuple[str, int] | None = None
    origin: Model | None = None
    result: Model | None = None
    error: InputError | None = None


def follows_the_sliders(results: Callable[P, None]) -> Callable[P, None]:
    """Mark the one part of a page that reruns while a slider is dragged.

    It draws the sliders too, so that a move costs one run of one fragment.
    """

    @st.fragment
    @wraps(results)
    def with_sliders(*args: P.args, **kwargs: P.kwargs) -> None:
        if panel := session.current().slider_panel:
            place, draw = panel
            with place:
                draw()
        results(*args, **kwargs)

    return with_sliders


def place_sliders(draw: Callable[[], None]) -> None:
    """Keep this place for the page's one panel of sliders."""
    session.current().slider_panel = st.container(key="slider-slot"), draw


def model_sliders() -> None:
    """A slider for n, and a name, a slider and a remove button for each category."""
    hand: _Hand = st.session_state.setdefault("hand", _Hand())
    distribution = session.current().model.distribution
    n, theta = distribution.n, distribution.theta[:MOST_SLIDERS].tolist()
    _component(
        key="sliders",
        data={
            "echo": hand.echo,
            "n": n,
            "nText": f"{n:,}" if n < 10**7 else text.from_log(math.log(n), 1),
            "nStops": N_STOPS,
            "theta": theta,
            "thetaTexts": [text.share(value) for value in theta],
            "labels": distribution.labels[:MOST_SLIDERS],
            "unlisted": len(distribution.theta) - len(theta),
        },
        on_edit_change=lambda: _apply(hand, st.session_state["sliders"]["edit"]),
    )
    if hand.error:
        frame.show_error(hand.error)
        hand.error = None


def _apply(hand: _Hand, edit: dict[str, Any] | None) -> None:
    if not edit or edit["id"] == hand.echo:
        return
    user = session.current()
    hand.echo = edit["id"]
    slider = edit["action"], edit["category"]
    same_move = slider == hand.slider and user.model is hand.result and slider[0] in ("n", "theta")
    if not same_move or hand.origin is None:
        hand.slider, hand.origin = slider, user.model
    try:
        user.model = hand.result = edited(hand.origin, *slider, edit["value"])
    except InputError as error:
        hand.error = error
        return
    if edit["final"]:
        user.settle(user.model)


def edited(model: Model, action: str, category: int, value: Any) -> Model:
    """The model after one edit from the browser."""
    if category >= len(model.distribution.theta):
        return model  # a click on a row that had just been removed
    match action:
        case "n":
            return model.with_n(value)
        case "theta":
            return model.with_probability(category, value)
        case "rename":
            return model.with_label(category, value)
        case "add":
            return model.with_category_added()
        case _:
            return model.without_category(category)
