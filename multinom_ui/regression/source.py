"""The regression's data, an example or an upload, with its choices and what was worked out.

An upload, and all that comes from it, stays in this browser's session.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from threading import RLock
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from multinom_core import InputError, LogitFit, Table, propose_model
from multinom_core.examples import EXAMPLES, Example
from multinom_core.logit.model import LogitModel
from multinom_core.logit.proposal import unused_counts
from multinom_core.logit.variables import as_categories
from multinom_core.numerics.progress import Progress, unwatched
from multinom_ui import text, upload
from multinom_ui.regression import address
from multinom_ui.regression.choices import Choices, changed, layout_of, tidied
from multinom_ui.state import session, settings
from multinom_ui.widgets import frame

T = TypeVar("T")
YOURS = "Your data"


@dataclass
class Data:
    """A table and the user's choices. `known` holds the results of the model last fitted.

    `watch` shows the progress of slow work. Each report also lets a new choice stop that work.
    """

    name: str
    frame: pd.DataFrame
    choices: Choices
    notes: tuple[str, ...] = ()
    example: Example | None = None
    known: dict[object, dict[object, Any]] = field(default_factory=dict, repr=False)
    watch: Progress = unwatched
    _turn: RLock = field(default_factory=RLock)

    def change(self, part: str, value: Any) -> None:
        """Change one choice, from a widget's callback."""
        if self.example:
            choices = changed(self.choices, self.frame, part, value)
            settings.write(**address.to_settings(choices, self.example.model))
        kept: Data = st.session_state["uploaded"]
        kept.choices = changed(kept.choices, kept.frame, part, value)

    def fit(self) -> LogitFit:
        """The fit of the chosen model."""
        model, method = self.choices.model, self.choices.method
        if self.choices.layout == "groups" and len(model.response) < 2:
            raise InputError("Choose a column of counts for each category: at least two.")
        if self.choices.layout == "cells" and model.weights is None:
            raise InputError("Choose the column that holds each row's count.")
        return self._once("fit", lambda: model.fit(self.frame, method, self.watch))

    def doubts(self) -> list[str]:
        """A warning about the layout, if the table seems to have another."""
        found = self._once("doubts", lambda: [unused_counts(self.frame, self.choices.model)])
        return [f"{doubt} If so, change “Each row is”." for doubt in found if doubt]

    def result(self, job: Callable[[LogitFit], T]) -> T:
        """What a quick job makes of the fit."""
        return self._once(job, lambda: job(self.fit()))

    def long_result(self, job: Callable[[LogitFit, Progress], T]) -> T:
        """The same, for a job that reports its progress."""
        return self._once(job, lambda: job(self.fit(), self.watch))

    def _once(self, name: object, work: Callable[[], T]) -> T:
        # A run that was overtaken goes on until it next reports. Two large fits must not overlap.
        with self._turn:
            results = self._results()
            if name not in results:
                try:
                    results[name] = work()
                except InputError as error:  # kept as text: its traceback holds the big arrays
                    results[name] = str(error)
                self.watch(1)
        if isinstance(results[name], str):
            raise InputError(results[name])
        return results[name]

    def _results(self) -> dict[object, Any]:
        key = self.name, self.choices.model, self.choices.method
        # Numbers taken as categories can make even an example's fit too large to keep for all.
        if self.example and not self.choices.model.categorical:
            return _shared_results(*key)
        if key not in self.known:
            self.known.clear()
        return self.known.setdefault(key, {})


@lru_cache(maxsize=32)
def _shared_results(name: str, model: LogitModel, method: str) -> dict[object, Any]:
    """One example's results for one model, which a whole class fills and reads."""
    return {}


@cache
def _example_frame(name: str) -> pd.DataFrame:
    return EXAMPLES[name].frame()


def choose_data() -> Data:
    """Show the example menu and the ways to bring data, and return the data in use."""
    menu = st.container(key="data-menu")
    new = upload.new_table(is_in_use=session.current().settings.get("data") == YOURS)
    if new:
        with st.spinner("Choosing a first model…"):
            st.session_state["uploaded"] = _uploaded(*new, st.session_state.get("uploaded"))
    own: Data | None = st.session_state.get("uploaded")
    with menu:
        name = settings.chosen("data", [*EXAMPLES, YOURS])
        if new and name != YOURS:
            _open(YOURS)
        if name == YOURS and own is None:
            st.info("A link does not carry its author's data, so this is an example.")
            name = "Cars"
        # A copy, so that the choices cannot change under a run that is still fitting.
        data = replace(own) if own and name == YOURS else _example(name)
        names = [*EXAMPLES, *([YOURS] if own else [])]
        frame.example_menu(text.markdown(data.name), names, "example", _open)
    return data


def _open(name: str) -> None:
    settings.write(data=name, **dict.fromkeys(address.NAMES))


def _example(name: str) -> Data:
    example, table = EXAMPLES[name], _example_frame(name)
    known = st.session_state.setdefault("example_results", {})
    return Data(name, table, address.from_settings(example.model, table), (), example, known)


def _has(column: pd.Series, label: str | None) -> bool:
    with suppress(InputError):  # too many values to be categories
        return label in (as_categories(column).levels or ())
    return False


def _uploaded(name: str, table: Table, last: Data | None) -> Data:
    # A corrected copy of the same table keeps the model, but its labels may have changed.
    if last and last.name == name and last.frame.columns.equals(table.frame.columns):
        model, frame = last.choices.model, table.frame
        is_kept = model.reference in model.response
        is_kept = is_kept or any(_has(frame[name], model.reference) for name in model.response)
        baselines = tuple(pair for pair in model.baselines if _has(frame[pair[0]], pair[1]))
        model = replace(model, reference=model.reference if is_kept else None, baselines=baselines)
        choices = tidied(replace(last.choices, model=model))
    else:
        model = propose_model(table.frame)
        choices = Choices(model, layout_of(model))
    return Data(name, table.frame, choices, table.notes)
