"""A model with one predictor and no data, to see what β does."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from multinom_core.arrays import Floats
from multinom_core.logit.textbook import log_odds, softmax


@dataclass(frozen=True)
class LogitLines:
    """`log_odds` against the first category, and `theta`, with a row for each category."""

    x: Floats
    log_odds: Floats
    odds: Floats
    theta: Floats


def logit_lines(beta: ArrayLike, x: ArrayLike) -> LogitLines:
    """`beta` is an intercept and a slope for each category after the first.

    >>> logit_lines([0, np.log(2), 0, 0], [1]).theta.ravel().round(6).tolist()
    [0.25, 0.5, 0.25]
    """
    x = np.asarray(x, dtype=float)
    logits = log_odds(np.reshape(beta, (-1, 2)), np.column_stack([np.ones_like(x), x]))
    return LogitLines(x, logits.T, np.exp(logits.T), softmax(logits).T)
