"""The choices that make up a model, kept apart from any data."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from multinom_core.logit.fit import LogitFit, fit_logit
from multinom_core.numerics.progress import Progress, unwatched


@dataclass(frozen=True)
class LogitModel:
    """The choices that `fit_logit` takes. Several `response` columns are columns of counts.

    `baselines` are pairs of a predictor and its level.
    """

    response: tuple[str, ...]
    predictors: tuple[str, ...] = ()
    weights: str | None = None
    reference: str | None = None
    categorical: tuple[str, ...] = ()
    baselines: tuple[tuple[str, str], ...] = ()
    interactions: tuple[tuple[str, ...], ...] = ()
    trials: str | None = None

    @property
    def columns(self) -> tuple[str, ...]:
        """Every column that the model uses."""
        counts = [name for name in (self.weights, self.trials) if name is not None]
        return (*self.response, *counts, *self.predictors)

    def out_of(self, trials: str) -> "LogitModel":
        """The model in which this column is each row's number of cases, and nothing else."""
        response = tuple(name for name in self.response if name != trials)
        predictors = tuple(name for name in self.predictors if name != trials)
        return replace(self, response=response, predictors=predictors, weights=None, trials=trials)

    def fit(
        self, frame: pd.DataFrame, method: str = "auto", progress: Progress = unwatched
    ) -> LogitFit:
        """Fit this model to the frame."""
        choices: dict[str, Any] = {**vars(self), "baselines": dict(self.baselines)}
        return fit_logit(frame, **choices, method=method, progress=progress)
