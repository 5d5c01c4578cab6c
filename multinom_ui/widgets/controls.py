"""The model's controls: presets, sliders, and boxes for exact values."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import streamlit as st

from multinom_core import InputError, parse_theta
from multinom_core.checks import MAX_TRIALS
from multinom_core.events.outcomes import OutcomeTotalError
from multinom_core.theta import ThetaSumError
from multinom_ui import text
from multinom_ui.state import session
from multinom_ui.state.model import Model
from multinom_ui.state.presets import PRESETS, Preset
from multinom_ui.state.session import Draft
from multinom_ui.widgets import boxes, frame
from multinom_ui.widgets.sliders import model_sliders, place_sliders

_READERS: dict[str, Callable[[Model, str], Model]] = {
    "n": Model.with_n,
    "theta": lambda model, typed: model.with_theta(parse_theta(typed)),
    "outcome": Model.with_outcome,
    "event": Model.with_event,
    "seed": Model.with_seed,
}


def model(*, outcome: bool = False) -> None:
    """The controls for n, θ and the labels, and for the outcome if asked.

    A page that has them must have a function marked `follows_the_sliders`.
    """
    example_menu(session.current().settled.preset)
    place_sliders(model_sliders)
    with st.container(horizontal=True, wrap=False):
        _box("n", "n", width=84)
        _box("theta", "θ, such as 1/6 or 9:3:3:1")
    _refusals("n", "theta")
    if outcome:
        _box("outcome", "Outcome y", placeholder=_likeliest())
        _refusals("outcome")


def example_menu(current: str | None) -> None:
    """The menu of presets."""
    label = f"Example: {current}" if current else "Examples"
    frame.example_menu(label, list(PRESETS), "preset", lambda name: _use_preset(PRESETS[name]))


def event_box(label: str) -> None:
    """The box for any event. `event_refusal` must follow it."""
    _box("event", label, placeholder=_likeliest())


def event_refusal() -> bool:
    """Say why the typed event was not used, if it was not."""
    return _refusals("event")


def type_event(typed: str) -> None:
    """A callback that acts as if the user had typed this event."""
    boxes.submit("event", typed, session.current().settled.event, partial(_take, "event"))


def ready_questions(questions: dict[str, Preset]) -> None:
    """One click for each question, with its model."""
    model = session.current().settled
    asked = (name for name, each in questions.items() if model.with_preset(each) == model)
    st.session_state["ready"] = next(asked, None)
    st.pills(
        "Ready questions",
        list(questions),
        key="ready",
        label_visibility="collapsed",
        on_change=lambda: _use_preset(questions.get(st.session_state["ready"])),
    )


def _use_preset(preset: Preset | None) -> None:
    user = session.current()
    user.drafts.clear()
    for name in ("rates", "pair", "y"):  # they belong to the model that is being replaced
        user.page_settings.get("Poisson", {}).pop(name, None)
    user.settle(user.model.with_preset(preset) if preset else None)


@contextmanager
def seed_row() -> Iterator[None]:
    """A row that holds the block's own control, a box for the seed and a button for a new one."""
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
        yield
        _box("seed", "Seed", width=84)
        st.button("New seed", on_click=new_seed)
    _refusals("seed")


def seed() -> None:
    """The seed's row by itself."""
    with seed_row():
        pass


def _box(part: str, label: str, **looks: Any) -> None:
    value = session.current().settled.texts[part]
    boxes.typed_box(part, label, value, partial(_take, part), **looks)


def _take(part: str, typed: str) -> None:
    user = session.current()
    changed = _READERS[part](user.model, typed)
    user.drafts[part] = Draft(typed, changed.texts[part])  # 9:3:3:1 stays as it was typed
    # An event that was refused, perhaps for its total, may fit the new model.
    for other in ("outcome", "event") if part in ("n", "theta") else ():
        if (waiting := user.drafts.get(other)) and waiting.error:
            with suppress(InputError):
                changed = _READERS[other](changed, waiting.text)
                del user.drafts[other]
    user.settle(changed)


def _refusals(*parts: str) -> bool:
    return boxes.refusals(*parts, remedy=_offer_remedy)


def _offer_remedy(part: str, draft: Draft) -> None:
    now, error = session.current().model, draft.error
    if isinstance(error, ThetaSumError):
        scaled = now.with_theta(error.scaled)
        st.button("Scale θ to add up to 1", on_click=_remedy, args=(part, scaled))
    elif isinstance(error, OutcomeTotalError) and error.total <= MAX_TRIALS:
        resized = now.with_n(error.total).with_outcome(draft.text)
        st.button(f"Set n to {error.total:,}", on_click=_remedy, args=(part, resized))


def _remedy(part: str, remedied: Model) -> None:
    user = session.current()
    user.drafts.pop(part, None)
    user.settle(remedied)


def _likeliest() -> str:
    return f"most likely: {text.outcome(session.current().settled.distribution.mode())}"


def new_seed() -> None:
    """A button's callback for other random draws."""
    user = session.current()
    user.settle(user.model.with_seed(secrets.randbelow(100_000)))
