"""The choices that make up a model, kept apart from any data."""

from dataclasses import dataclass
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

    def fit(
        self, frame: pd.DataFrame, method: str = "auto", progress: Progress = unwatched
    ) -> LogitFit:
        """Fit this model to the frame."""
        choices: dict[str, Any] = {**vars(self), "baselines": dict(self.baselines)}
        return fit_logit(frame, **choices, method=method, progress=progress)
