"""The choices that make up a model, kept apart from any data, and the functions that fit one."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from multinom_core.arrays import Ints
from multinom_core.errors import InputError, quote, quote_all
from multinom_core.levels import cell_text, label_order
from multinom_core.logit.design import make_design
from multinom_core.logit.fit import LogitFit, fit_design
from multinom_core.logit.groups import TableCases, read_cases
from multinom_core.logit.ordinal import OrdinalFit, fit_ordinal_design
from multinom_core.logit.recoding import RESPONSE, LevelLists
from multinom_core.numerics.progress import Progress, unwatched


@dataclass(frozen=True)
class LogitModel:
    """Every choice about a model. Several `response` columns are columns of counts.

    `baselines` and `transforms` pair a predictor with a level, or with one of `TRANSFORMS`.
    `only`, `merges` and `orders` pair a column with levels, and apply in that sequence.
    """

    response: tuple[str, ...]
    predictors: tuple[str, ...] = ()
    weights: str | None = None
    reference: str | None = None
    categorical: tuple[str, ...] = ()
    baselines: tuple[tuple[str, str], ...] = ()
    interactions: tuple[tuple[str, ...], ...] = ()
    trials: str | None = None
    transforms: tuple[tuple[str, str], ...] = ()
    only: LevelLists = ()
    merges: LevelLists = ()
    orders: LevelLists = ()
    method: str = "auto"
    ordinal: bool = False

    @property
    def columns(self) -> tuple[str, ...]:
        """Every column that the model uses, but for those that only choose its rows."""
        counts = [name for name in (self.weights, self.trials) if name is not None]
        return (*self.response, *counts, *self.predictors)

    @property
    def has_count_columns(self) -> bool:
        """Whether each row is a group, with its counts side by side."""
        return len(self.response) > 1 or self.trials is not None

    @property
    def response_names(self) -> tuple[str, ...]:
        """What `merges` and `orders` may call the response."""
        return (RESPONSE,) if self.has_count_columns else (RESPONSE, *self.response)

    def out_of(self, trials: str) -> "LogitModel":
        """The model in which this column is each row's number of cases, and nothing else."""
        response = tuple(name for name in self.response if name != trials)
        predictors = tuple(name for name in self.predictors if name != trials)
        return replace(self, response=response, predictors=predictors, weights=None, trials=trials)

    def fit(
        self, frame: pd.DataFrame, progress: Progress = unwatched, within: Ints | None = None
    ) -> LogitFit | OrdinalFit:
        """Fit the model that `ordinal` chooses, to the frame or to the rows `within` it."""
        return (self.fit_ordinal if self.ordinal else self.fit_nominal)(frame, progress, within)

    def fit_nominal(
        self, frame: pd.DataFrame, progress: Progress = unwatched, within: Ints | None = None
    ) -> LogitFit:
        """Fit a logit for each category against the reference."""
        progress(0)
        cases = read_cases(frame, self, within)
        reference = cases.categories[0] if self.reference is None else self.reference
        return fit_design(cases, make_design(cases), reference, self.method, progress)

    def fit_ordinal(
        self, frame: pd.DataFrame, progress: Progress = unwatched, within: Ints | None = None
    ) -> OrdinalFit:
        """Fit proportional odds, by maximum likelihood. It has no use for the reference."""
        progress(0)
        cases = read_cases(frame, self, within)
        self._require_an_order(cases)
        return fit_ordinal_design(cases, make_design(cases), progress)

    def _require_an_order(self, cases: TableCases) -> None:
        """Words that merely stand in alphabetical order, such as high, low, middle, have none."""
        keys = [label_order(category) for category in cases.categories]
        is_given = self.has_count_columns or not dict(self.orders).keys().isdisjoint(
            self.response_names
        )
        if is_given or getattr(cases.frame[self.response[0]].dtype, "ordered", False):
            return
        if len(keys) > 2 and keys == sorted(keys) and any(is_text for is_text, *_ in keys):
            raise InputError(
                f"Proportional odds needs the order of {quote(self.response[0])}. Put "
                f"{quote_all(cases.categories)} in order, from lowest to highest."
            )


def fit_logit(
    frame: pd.DataFrame,
    response: str | Sequence[str],
    predictors: Sequence[str] = (),
    weights: str | None = None,
    reference: str | None = None,
    baselines: Mapping[str, str] | None = None,
    categorical: Collection[str] = (),
    interactions: Sequence[Sequence[str]] = (),
    method: str = "auto",
    progress: Progress = unwatched,
    *,
    trials: str | None = None,
    transforms: Mapping[str, str] | None = None,
) -> LogitFit:
    """Fit log(θ_j/θ_reference) = xᵀβ_j.

    `response` is a column of categories (with `weights`, a column of their counts) or a list of
    count columns. With `trials`, a column of each row's number of cases, what the count columns
    leave of it is the first category, "the rest". No column's name decides anything.
    `method` is "ml", "firth", or "auto": Firth's only if no finite maximum exists.
    `transforms` gives a predictor "log", "quadratic" or, for levels in order, "score".

    >>> trips = pd.DataFrame({"km": [0.5, 1.5], "bus": [10, 4], "car": [5, 8]})
    >>> fit_logit(trips, ["bus", "car"], ["km"]).coefficients["odds_ratio"].round(6).tolist()
    [0.25, 4.0]
    """
    model = _model(
        response,
        predictors,
        weights=weights,
        reference=reference,
        baselines=baselines,
        categorical=categorical,
        interactions=interactions,
        method=method,
        trials=trials,
        transforms=transforms,
    )
    return model.fit_nominal(frame, progress)


def fit_ordinal(
    frame: pd.DataFrame,
    response: str | Sequence[str],
    predictors: Sequence[str] = (),
    weights: str | None = None,
    *,
    order: Sequence[object] | None = None,
    progress: Progress = unwatched,
    **choices: Any,
) -> OrdinalFit:
    """Fit logit P(Y ≤ j) = α_j − xᵀβ, in which a positive β moves cases up the `order`.

    Numbers, count columns and ordered categoricals have an order of their own. The `choices` are
    `baselines`, `categorical`, `interactions`, `trials` and `transforms`, as in `fit_logit`.

    >>> pain = pd.DataFrame({"dose": [0, 1], "none": [10, 4], "some": [5, 8], "much": [5, 8]})
    >>> fit_ordinal(pain, ["none", "some", "much"], ["dose"]).cut_points.index.tolist()
    ['none|some', 'some|much']
    """
    orders = () if order is None else ((RESPONSE, tuple(map(cell_text, order))),)
    model = _model(response, predictors, weights=weights, orders=orders, **choices)
    return model.fit_ordinal(frame, progress)


def _model(
    response: str | Sequence[str],
    predictors: Sequence[str],
    baselines: Mapping[str, str] | None = None,
    categorical: Collection[str] = (),
    interactions: Sequence[Sequence[str]] = (),
    transforms: Mapping[str, str] | None = None,
    **choices: Any,
) -> LogitModel:
    """The model, from lists and dictionaries."""
    return LogitModel(
        (response,) if isinstance(response, str) else tuple(response),
        (predictors,) if isinstance(predictors, str) else tuple(predictors),
        baselines=tuple((baselines or {}).items()),
        categorical=tuple(categorical),
        interactions=tuple(map(tuple, interactions)),
        transforms=tuple((transforms or {}).items()),
        **choices,
    )
