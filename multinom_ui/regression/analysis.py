"""One model of one table, and what has been worked out from it."""

from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass, field, is_dataclass
from threading import RLock
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from multinom_core import InputError, LogitFit, LogitModel
from multinom_core.logit.comparison import TwoModels, compare_on_same_cases
from multinom_core.logit.crosstab import CrossTable, cross_tabulate
from multinom_core.logit.groups import read_cases
from multinom_core.logit.ordinal import OrdinalFit
from multinom_core.proposal.doubts import check_model
from multinom_ui.regression.dataset import Dataset
from multinom_ui.regression.wording import KEPT_AND_CURRENT
from multinom_ui.state import store

T = TypeVar("T")


@dataclass(eq=False)
class Analysis:
    """Each result is worked out when it is first wanted, and then `known`, as is a refusal."""

    dataset: Dataset
    model: LogitModel
    turn: RLock = field(default_factory=RLock)
    known: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    @property
    def fit(self) -> LogitFit | OrdinalFit:
        """The fit, unless a question about the user's table comes first."""

        def work() -> LogitFit | OrdinalFit:
            self._check(self.model)
            return self.model.fit(self.dataset.frame, store.report)

        return self._once("fit", work)

    @property
    def nominal(self) -> LogitFit:
        """The fit, for a view that only the nominal model has."""
        if isinstance(self.fit, OrdinalFit):
            raise InputError("This view is for the nominal model. Turn proportional odds off.")
        return self.fit

    def result(self, job: Callable[..., T], *more: Hashable) -> T:
        """What a job makes of the fit and any further arguments."""
        return self._once((job, *more), lambda: job(self.fit, *more))

    def cross_tables(self, *names: str) -> tuple[CrossTable, ...]:
        """The response's counts by each of these predictors, which need no fit."""

        def work() -> tuple[CrossTable, ...]:
            self._check(self.model)
            cases = read_cases(self.dataset.frame, self.model)
            return tuple(cross_tabulate(cases, name) for name in names)

        return self._once((cross_tabulate, *names), work)

    def against(self, kept: LogitModel) -> TwoModels:
        """A kept model and this one, on the same cases."""
        frame = self.dataset.frame

        def work() -> TwoModels:
            self._check(kept)
            return compare_on_same_cases(frame, kept, self.model, store.report, KEPT_AND_CURRENT)

        return self._once(kept, work)

    def _check(self, model: LogitModel) -> None:
        if table := self.dataset.table:
            check_model(table, model)
            table.check(dict(model.only))

    def _once(self, name: Hashable, work: Callable[[], T]) -> T:
        # A run that was overtaken goes on until it next reports. Two large fits must not overlap.
        with self.turn:
            if name not in self.known:
                try:
                    self.known[name] = work()
                except InputError as error:  # a copy has no traceback to hold the big arrays
                    self.known[name] = copy(error)
        found: T = self.known[name]
        if isinstance(found, InputError):
            raise copy(found)
        return found

    @property
    def size(self) -> int:
        """The bytes in the results' arrays and tables."""
        return sum(dict(_blocks(tuple(self.known.values()))).values())


def _blocks(value: object) -> list[tuple[int, int]]:
    """The identity and the bytes of each array or table within a result."""
    if isinstance(value, np.ndarray):
        return [(id(value), value.nbytes)]
    if isinstance(value, pd.DataFrame):
        return [(id(value), int(value.memory_usage().sum()))]
    parts = tuple(vars(value).values()) if is_dataclass(value) else value
    return [block for part in parts for block in _blocks(part)] if isinstance(parts, tuple) else []


# A class shares the results for an example, or for a table that their link holds.
shared_analysis = store.remembered(Analysis)
