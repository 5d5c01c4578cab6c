"""Menus that write an event's text, so that nobody needs the grammar."""

from contextlib import suppress
from typing import Literal

import streamlit as st

from multinom_core import InputError
from multinom_core.events.names import written
from multinom_core.events.tree import EventQuestion
from multinom_core.events.wording import QUANTITY_WORDS, RELATION_WORDS, restate
from multinom_ui import text
from multinom_ui.state.model import Model
from multinom_ui.what_if.link import WhatIfLink
from multinom_ui.widgets.screen import Screen

_MOST_LISTED = 400
_A_NUMBER = ""
_JOINS = {"Ask": "", "+ and": "and", "+ or": "or", "+ given": "given"}
_GRAMMAR = """
| To ask about | Type |
| --- | --- |
| One outcome | `(7, 2, 3)` |
| A count | `A >= 5`, `3 <= y2 <= 5`, `"very important" = 0` |
| A sum or a share | `A + 0.5*Draw >= 7`, `A > 50%` |
| All categories | `max >= 3`, `min >= 1`, `A = max`, `distinct = 5` |
| Each count | `each >= 1`, `no Draw`, `at least one A` |
| The trials' values | `sum >= 20`, `highest >= 3` |
| A distribution and its mean | `sum`, `max`, `A - B` |
| Several things | `A > B and not (Draw = 0 or B < 2)` |
| A condition | `A = 7 given Draw = 3` |
"""


def event_builder(screen: Screen[WhatIfLink]) -> None:
    """A count, a comparison and a number, to ask by itself or to add to the question."""
    labels = screen.link.model.distribution.labels
    counts = {
        written(j, labels): f"The count of {label}" for j, label in enumerate(labels[:_MOST_LISTED])
    }
    counts |= {written(what, labels): words.capitalize() for what, words in QUANTITY_WORDS.items()}
    others = {_A_NUMBER: "the number"} | {name: "t" + words[1:] for name, words in counts.items()}
    # Other categories make other menus, which cannot still show one that has gone.
    left, right = (f"{side} {hash(labels)}" for side in ("left", "right"))

    def ask(word: str) -> None:
        chosen = st.session_state
        number = chosen[right] or chosen.get("number", "").strip()
        comparison = f"{chosen[left]} {chosen['relation']} {number}"
        try:
            screen.go(lambda link: link.with_model(_joined(link.model, word, comparison)))
        except InputError as error:
            chosen["refusal"] = str(error) if number else "Type the number to compare with."

    with st.expander("Build a question from menus", key="builder"):
        _menu("What", counts, left)
        _menu("Comparison", RELATION_WORDS, "relation")
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            if _menu("Compared with", others, right) == _A_NUMBER:
                st.text_input(
                    "The number", "1", key="number", label_visibility="collapsed", width=90
                )
        with st.container(horizontal=True, gap="xsmall", horizontal_alignment="distribute"):
            for label, word in _JOINS.items():
                kind: Literal["primary", "tertiary"] = "tertiary" if word else "primary"
                st.button(label, type=kind, on_click=ask, args=(word,))
            st.popover("Help", type="tertiary").markdown(_GRAMMAR)
        if refusal := st.session_state.pop("refusal", None):
            st.error(text.markdown(refusal))


def _menu(name: str, options: dict[str, str], key: str) -> str:
    return st.selectbox(
        name, options, key=key, format_func=options.__getitem__, label_visibility="collapsed"
    )


def _joined(model: Model, word: str, comparison: str) -> Model:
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
    return model.with_event(" given ".join(filter(None, parts.values())))
