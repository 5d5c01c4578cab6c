"""What a predictor does, on average, to θ itself."""

from typing import Any

import numpy as np
import pandas as pd

from multinom_core.arrays import Floats
from multinom_core.logit.design import Design, Factor
from multinom_core.logit.fit import Z_95, LogitFit, wald_tests
from multinom_core.numerics.progress import Progress, unwatched

_CHUNK = 2048


def marginal_effects(fit: LogitFit, progress: Progress = unwatched) -> pd.DataFrame:
    """The change in each θ, averaged over the cases, with delta-method standard errors.

    For a number it is the slope. For a level it is the change when every case moves there from the
    baseline. The columns are category, term, estimate, se, z, p_value, lower and upper.
    Firth's fit has the first three alone: its θ are too near 0 and 1 for the delta method.
    """
    design, groups = fit.design, fit.patterns
    factors = [factor for name in design.levels for factor in design.factors(name)]
    shape = len(factors), len(fit.categories)
    estimate, jacobian = np.zeros(shape), np.zeros((*shape, shape[1], len(design.terms)))
    shares = groups.totals / fit.observations
    for start in range(0, len(shares), _CHUNK):
        rows = slice(start, start + _CHUNK)
        values = {name: column[rows] for name, column in groups.values.items()}
        for f, factor in enumerate(factors):
            progress((start + len(shares[rows]) * f / len(factors)) / len(shares))
            low, high, distance = _ends(design, factor, values)
            for end, sign in ((high, 1), (low, -1)):
                matrix = design.matrix({**values, factor[0]: end}, len(shares[rows]))
                theta, weights = fit.theta(matrix), sign * shares[rows] / distance
                estimate[f] += theta @ weights
                jacobian[f] += _by_beta(theta, weights, matrix)
    by_beta = jacobian[:, :, fit.others].reshape(estimate.size, fit.scaled_beta.size)
    se = np.hypot.reduce(by_beta @ fit.scaled_root.T, axis=1)
    terms = design.names[1 : len(factors) + 1]
    table = pd.DataFrame(
        {
            "category": list(fit.categories) * len(factors),
            "term": [term for term in terms for _ in fit.categories],
            **wald_tests(estimate.ravel(), se),
            "lower": estimate.ravel() - Z_95 * se,
            "upper": estimate.ravel() + Z_95 * se,
        }
    )
    return table if fit.method == "ml" else table[["category", "term", "estimate"]]


def _ends(design: Design, factor: Factor, values: dict[str, Floats]) -> tuple[Any, Any, Any]:
    """The two values of a predictor between which θ changes, and the distance between them.

    A slope is the change over a tiny distance, so it needs no formula for each kind of term.
    """
    name, level = factor
    if levels := design.levels[name]:
        return levels.index(design.baselines[name]), levels.index(level), 1
    tiny = np.maximum(1e-6 * design.scales[name][1], np.spacing(np.abs(values[name])))
    low, high = values[name] - tiny, values[name] + tiny
    return low, high, high - low


def _by_beta(theta: Floats, weights: Floats, matrix: Floats) -> Floats:
    """How Σ wθ_j changes with β_k: by −Σ wθ_jθ_k x, and for k = j by what the others lose."""
    own = np.arange(len(theta))
    first, second = np.triu_indices(len(theta), 1)
    change = np.zeros((len(theta), len(theta), len(matrix)))
    change[first, second] = change[second, first] = (
        (-weights * theta)[first] * theta[second]
    ) @ matrix.T
    change[own, own] = -change.sum(axis=1)
    return change
