"""Menus that write an event's text, so that nobody needs the grammar."""

from contextlib import suppress
from typing import Literal

import streamlit as st

from multinom_core import InputError
from multinom_core.events.names import written
from multinom_core.events.tree import EventQuestion
from multinom_core.events.wording import QUANTITY_WORDS, RELATION_WORDS, restate
from multinom_ui.state import session
from multinom_ui.widgets import controls

_MOST_LISTED = 400
_JOINS = {"Ask": "", "+ and": "and", "+ or": "or", "+ given": "given"}
_GRAMMAR = """
| To ask about | Type |
| --- | --- |
| One outcome | `(7, 2, 3)` |
| A count | `A >= 5`, `3 <= y2 <= 5`, `"very important" = 0` |
| A sum or a share | `A + 0.5*Draw >= 7`, `A > n/2` |
| All categories | `max >= 3`, `min >= 1`, `A = max`, `distinct = 5` |
| Several things | `A > B and not (Draw = 0 or B < 2)` |
| A condition | `A = 7 given Draw = 3` |
"""


def event_builder() -> None:
    """A category, a comparison and a number, to ask by itself or to add to the question."""
    labels = session.current().settled.distribution.labels
    listed = enumerate(labels[:_MOST_LISTED])
    counts = {written(j, labels): f"The count of {label}" for j, label in listed}
    counts |= {written(what, labels): words.capitalize() for what, words in QUANTITY_WORDS.items()}
    with st.container(key="builder", border=True, gap="xsmall"):
        st.selectbox("Build a question", counts, key="left", format_func=counts.__getitem__)
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            st.selectbox(
                "Comparison",
                RELATION_WORDS,
                key="relation",
                format_func=RELATION_WORDS.__getitem__,
                label_visibility="collapsed",
            )
            st.selectbox(
                "A number, or another count",
                [*map(str, range(1, 11)), "0", *counts],
                key="right",
                accept_new_options=True,
                label_visibility="collapsed",
            )
        with st.container(horizontal=True, gap="xsmall", horizontal_alignment="distribute"):
            for label, word in _JOINS.items():
                kind: Literal["primary", "tertiary"] = "tertiary" if word else "primary"
                st.button(label, type=kind, on_click=_add, args=(word,))
            st.popover("Help", type="tertiary").markdown(_GRAMMAR)


def _add(word: str) -> None:
    comparison = " ".join(st.session_state[menu] for menu in ("left", "relation", "right"))
    model = session.current().model
    parts = {"event": "", "given": ""}
    with suppress(InputError):  # an event that no longer fits the model is simply replaced
        for name, part in (("event", model.question.event), ("given", model.question.condition)):
            if word and part:
                parts[name] = restate(
                    EventQuestion(part), model.distribution.labels, in_words=False
                )
    name, word = ("given", "and") if word == "given" and parts["event"] else ("event", word)
    so_far = f"({parts[name]})" if word == "and" and " or " in parts[name] else parts[name]
    parts[name] = f"{so_far} {word} {comparison}" if so_far else comparison
    controls.type_event(" given ".join(filter(None, parts.values())))
