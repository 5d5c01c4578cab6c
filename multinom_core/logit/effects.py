"""What a predictor does, on average, to θ itself."""

import numpy as np
import pandas as pd

from multinom_core.arrays import Floats
from multinom_core.logit.design import Factor
from multinom_core.logit.fit import Z_95, LogitFit, wald_tests
from multinom_core.numerics.progress import Progress, unwatched

_CHUNK = 4096


def marginal_effects(fit: LogitFit, progress: Progress = unwatched) -> pd.DataFrame:
    """The change in each θ, averaged over the cases, with delta-method standard errors.

    For a number it is the slope. For a level it is the change when every case moves there from the
    baseline. Both are on the predictor's own scale, whatever its transform.
    The columns are category, term, estimate, se, z, p_value, lower and upper.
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
            effect = _slope if factor[1] is None else _change
            value, derivative = effect(fit, values, shares[rows], factor)
            estimate[f] += value
            jacobian[f] += derivative
    by_beta = jacobian[:, :, fit.others].reshape(estimate.size, fit.scaled_beta.size)
    se = np.hypot.reduce(by_beta @ fit.scaled_root.T, axis=1)
    terms = [name if level is None else f"{name}[{level}]" for name, level in factors]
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


def _change(
    fit: LogitFit, values: dict[str, Floats], shares: Floats, factor: Factor
) -> tuple[Floats, Floats]:
    """The mean θ at a level less that at the baseline, and its derivative by β."""
    name, level = factor
    means, derivatives = [], []
    for end in (level, fit.design.baselines[name]):
        position = (fit.design.levels[name] or ()).index(end)
        matrix = fit.design.matrix({**values, name: position}, len(shares))
        theta = fit.theta(matrix)
        means.append(theta @ shares)
        derivatives.append(_through_softmax(theta * shares, theta, matrix))
    return means[0] - means[1], derivatives[0] - derivatives[1]


def _slope(
    fit: LogitFit, values: dict[str, Floats], shares: Floats, factor: Factor
) -> tuple[Floats, Floats]:
    """The mean of dθ_j/dx = θ_j(s_j − Σ θ_k s_k), and its derivative by β.

    s is the logits' slope. β acts through θ, and directly through s.
    """
    matrix = fit.design.matrix(values, len(shares))
    touched, rise = fit.design.slopes(factor[0], values[factor[0]], matrix)
    theta, logit_slopes = fit.theta(matrix), np.zeros((len(fit.categories), len(shares)))
    logit_slopes[fit.others] = fit.scaled_beta[:, touched] @ rise
    slopes = theta * (logit_slopes - (theta * logit_slopes).sum(axis=0)) * shares
    crossed = _outer_sums(slopes, theta, matrix)
    derivative = _on_diagonal(slopes @ matrix.T) - crossed - crossed.transpose(1, 0, 2)
    derivative[:, :, touched] += _through_softmax(theta * shares, theta, rise)
    return slopes.sum(axis=1), derivative


def _through_softmax(weighted: Floats, theta: Floats, matrix: Floats) -> Floats:
    """Σ wθ_j(δ_jk − θ_k)x over the groups, which is how Σ wθ_j changes with β_k."""
    return _on_diagonal(weighted @ matrix.T) - _outer_sums(weighted, theta, matrix)


def _on_diagonal(rows: Floats) -> Floats:
    return np.eye(len(rows))[:, :, None] * rows


def _outer_sums(first: Floats, second: Floats, matrix: Floats) -> Floats:
    return np.array([(row * second) @ matrix.T for row in first])
