"""The regression's data, an example or an upload, with its choices and what was worked out.

An upload, and all that comes from it, stays in this browser's session.
"""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from threading import RLock
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from multinom_core import InputError, LogitFit, LogitModel, Table
from multinom_core.examples import EXAMPLES, Example
from multinom_core.logit.variables import as_categories
from multinom_core.numerics.progress import Progress, unwatched
from multinom_core.proposal.doubts import check_model
from multinom_core.proposal.predictors import Proposal, propose
from multinom_core.tables.questions import Reading
from multinom_ui.regression import address
from multinom_ui.regression.choices import Choices, changed, layout_of, tidied
from multinom_ui.regression.upload import Upload
from multinom_ui.state import settings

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
    table: Table | None = None
    known: dict[object, dict[object, Any]] = field(default_factory=dict, repr=False)
    turn: RLock = field(default_factory=RLock)
    watch: Progress = unwatched

    def change(self, part: str, value: Any) -> None:
        """Change one choice, from a widget's callback."""
        if self.example:
            choices = changed(self.choices, self.frame, part, value)
            settings.write(**address.to_settings(choices, self.example.model))
        if upload := own():
            # Two widgets can report in one run, and the second must not undo the first.
            latest = _within(upload.choices, self.frame) or self.choices
            keep(replace(upload, choices=changed(latest, self.frame, part, value)))

    def fit(self) -> LogitFit:
        """The fit of the chosen model, unless a question about the table comes first."""
        model, method = self.choices.model, self.choices.method
        if self.choices.layout == "groups" and len(model.response) + bool(model.trials) < 2:
            raise InputError("Choose a column of counts for each category: at least two.")
        if self.choices.layout == "cells" and model.weights is None:
            raise InputError("Choose the column that holds each row's count.")

        def work() -> LogitFit:
            if self.table:
                check_model(self.table, model)
            return model.fit(self.frame, method, self.watch)

        return self._once("fit", work)

    def result(self, job: Callable[[LogitFit], T]) -> T:
        """What a quick job makes of the fit."""
        return self._once(job, lambda: job(self.fit()))

    def long_result(self, job: Callable[[LogitFit, Progress], T]) -> T:
        """The same, for a job that reports its progress."""
        return self._once(job, lambda: job(self.fit(), self.watch))

    def _once(self, name: object, work: Callable[[], T]) -> T:
        # A run that was overtaken goes on until it next reports. Two large fits must not overlap.
        with self.turn:
            results = self._results()
            if name not in results:
                try:
                    results[name] = work()
                except InputError as error:  # a copy has no traceback to hold the big arrays
                    results[name] = copy(error)
                self.watch(1)
        if isinstance(results[name], InputError):
            raise copy(results[name])
        return results[name]

    def _results(self) -> dict[object, Any]:
        key = self.name, self.choices.model, self.choices.method
        # Numbers taken as categories can make even an example's fit too large to keep for all.
        if self.example and not self.choices.model.categorical:
            return _shared_results(*key)
        if key not in self.known:
            self.known.clear()
        return self.known.setdefault(key, {})


@dataclass
class Workings:
    """All that follows from one reading of an upload, and so can be worked out again."""

    source: tuple[object, ...]
    reading: Reading
    table: Table | InputError | None = None
    proposals: dict[tuple[str, ...], Proposal] = field(default_factory=dict)
    known: dict[object, dict[object, Any]] = field(default_factory=dict)
    turn: RLock = field(default_factory=RLock)

    def proposal(self, response: tuple[str, ...] = ()) -> Proposal:
        """The first model for this response, or for the likeliest one."""
        assert isinstance(self.table, Table)
        with self.turn:
            if response not in self.proposals:
                found = self.proposals[response] = propose(self.table.frame, response)
                self.proposals.setdefault(found.model.response, found)
        return self.proposals[response]


def own() -> Upload | None:
    """This browser's table. With `keep`, it is the only place that knows where that is held."""
    return st.session_state.get("own_table")


def keep(upload: Upload) -> None:
    """Hold this as the browser's table."""
    st.session_state["own_table"] = upload


def open_data(name: str) -> None:
    """Show an example, or with `YOURS` the user's table. It is for a widget's callback."""
    settings.write(data=name, **dict.fromkeys(address.NAMES))


def workings(upload: Upload) -> Workings:
    """The upload as it is read. A run that overlaps this one waits for its result."""
    source = upload.name, upload.content, upload.answers, upload.corrections, upload.only
    found: Workings | None = st.session_state.get("workings")
    if not found or found.source != source:
        found = st.session_state["workings"] = Workings(
            source, Reading(upload.answers, upload.name)
        )
    with found.turn:
        if found.table is None:
            try:
                found.table = upload.read(found.reading)
            except InputError as error:
                found.table = copy(error)
    return found


def own_data(upload: Upload, found: Workings) -> Data | None:
    """The user's table with its model. None while it is unread, or its response is not chosen."""
    table = found.table
    if not isinstance(table, Table) or any(each.columns is None for each in table.questions):
        return None
    choices, reasons = _within(upload.choices, table.frame), ""
    if not choices:
        if not upload.explained or not set(upload.explained) <= set(table.frame.columns):
            return None
        proposal = found.proposal(upload.explained)
        choices, reasons = Choices(proposal.model, layout_of(proposal.model)), proposal.reasons()
    notes = (*table.notes_on(choices.model.columns), *filter(None, [reasons]))
    return Data(upload.name, table.frame, choices, notes, None, table, found.known, found.turn)


def example_data(name: str) -> Data:
    """An example, with the choices in the address."""
    example, frame = EXAMPLES[name], _example_frame(name)
    known = st.session_state.setdefault("example_results", {})
    return Data(name, frame, address.from_settings(example.model, frame), (), example, known=known)


@lru_cache(maxsize=32)
def _shared_results(name: str, model: LogitModel, method: str) -> dict[object, Any]:
    """One example's results for one model, which a whole class fills and reads."""
    return {}


@cache
def _example_frame(name: str) -> pd.DataFrame:
    return EXAMPLES[name].frame()


def _within(choices: Choices | None, frame: pd.DataFrame) -> Choices | None:
    """The choices, as far as a correction or an answer has left their columns and labels."""
    if not choices or not set(choices.model.columns) <= set(frame.columns):
        return None
    model = choices.model
    is_kept = model.reference in (None, *model.response) or bool(model.trials)
    is_kept = is_kept or any(_has(frame[name], model.reference) for name in model.response)
    baselines = tuple(pair for pair in model.baselines if _has(frame[pair[0]], pair[1]))
    model = replace(model, reference=model.reference if is_kept else None, baselines=baselines)
    return tidied(replace(choices, model=model))


def _has(column: pd.Series, label: str | None) -> bool:
    with suppress(InputError):  # too many values to be categories
        return label in (as_categories(column).levels or ())
    return False
