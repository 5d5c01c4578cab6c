"""Fitted probabilities with their confidence limits."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from multinom_core.arrays import Floats, Ints
from multinom_core.logit.fit import Z_95, Fit

_CHUNK_CELLS = 2**20


@dataclass(frozen=True)
class Prediction:
    """θ and its 95% limits, each with a row for each profile and a column for each category.

    Firth's fit has no limits.
    """

    theta: Floats
    lower: Floats | None = None
    upper: Floats | None = None


def predict_with_limits(fit: Fit, frame: pd.DataFrame, rows: Ints | None = None) -> Prediction:
    """Wald limits for each log(θ_j/(1 − θ_j)), carried back so that they stay between 0 and 1.

    `rows` chooses some of the frame's rows, by position.
    """
    matrix = fit.design.matrix_for(frame, rows)
    if fit.method == "firth":
        return Prediction(fit.theta(matrix).T)
    parts = len(frame) * len(fit.categories) * fit.parameters // _CHUNK_CELLS + 1
    chunks = np.array_split(matrix, parts, axis=1)
    logits, se = np.concatenate([fit.logits_against_the_rest(each) for each in chunks], axis=2)
    ends = (logits + side * Z_95 * se for side in (0, -1, 1))
    return Prediction(*(np.exp(-np.logaddexp(0, -end.T)) for end in ends))
