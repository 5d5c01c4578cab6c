"""Fitted probabilities with their confidence limits."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from multinom_core.arrays import Floats
from multinom_core.logit.fit import Z_95, LogitFit


@dataclass(frozen=True)
class Prediction:
    """θ and its 95% limits, each with a row for each profile and a column for each category.

    Firth's fit has no limits.
    """

    theta: Floats
    lower: Floats | None = None
    upper: Floats | None = None


def predict_with_limits(fit: LogitFit, frame: pd.DataFrame) -> Prediction:
    """Wald limits for each log(θ_j/(1 − θ_j)), carried back so that they stay between 0 and 1."""
    matrix = fit.design.matrix_for(frame)
    if fit.method == "firth":
        return Prediction(fit.theta(matrix).T)
    size, categories = len(frame), len(fit.categories)
    logits = np.zeros((size, categories))
    logits[:, fit.others] = (fit.scaled_beta @ matrix).T
    # log(θ_j/(1 − θ_j)) is j's logit less `rest`, the log of the sum of its rivals' odds. Its
    # derivative by each logit carries β's covariance over to it (the delta method).
    unit = np.eye(categories)
    rivals = np.where(unit == 1, -np.inf, logits[:, None])
    rest = np.logaddexp.reduce(rivals, axis=2)
    by_logit = (unit - np.exp(rivals - rest[:, :, None]))[:, :, fit.others]
    roots = (fit.scaled_root.reshape(-1, len(matrix)) @ matrix).reshape(-1, len(fit.others), size)
    margin = Z_95 * np.linalg.norm(by_logit @ roots.T, axis=2)
    ends = (logits - rest + side * margin for side in (0, -1, 1))
    return Prediction(*(np.exp(-np.logaddexp(0, -end)) for end in ends))
