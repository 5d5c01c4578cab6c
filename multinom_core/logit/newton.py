"""Climbing the likelihood: Newton's method with step halving."""

from collections.abc import Callable

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.errors import InputError
from multinom_core.logit.likelihood import Likelihood
from multinom_core.logit.separation import Separation, find_separation

Objective = Callable[[Floats], tuple[float, Floats]]

_SUBSAMPLE_STEP = 8


def maximum_likelihood(likelihood: Likelihood) -> Floats | Separation:
    """The β that maximises the likelihood, or the proof that no finite β does."""
    beta, settled = _climb(likelihood, likelihood.value_and_gradient, _start(likelihood))
    if settled:
        return beta
    # Large coefficients alone prove nothing: a steep fit can still be finite.
    return find_separation(likelihood) or _climb_to_the_top(
        likelihood, likelihood.value_and_gradient, beta
    )


def firth(likelihood: Likelihood) -> Floats:
    """The β that maximises Firth's penalised likelihood, which is always finite."""
    return _climb_to_the_top(
        likelihood, likelihood.penalised_value_and_gradient, _intercepts_only(likelihood)
    )


def _intercepts_only(likelihood: Likelihood) -> Floats:
    cases = likelihood.counts.sum(axis=1)
    beta = np.zeros((len(cases) - 1, len(likelihood.matrix)))
    beta[:, 0] = np.log(cases[1:] / cases[0])
    return beta


def _start(likelihood: Likelihood) -> Floats:
    """For many groups, a subsample's solution, which saves most of the costly steps."""
    beta = _intercepts_only(likelihood)
    if len(likelihood.totals) < max(4_000, 20 * _SUBSAMPLE_STEP * beta.size):
        return beta
    arrays = likelihood.matrix, likelihood.counts
    part = Likelihood(*(array[:, ::_SUBSAMPLE_STEP].copy() for array in arrays))
    rough, settled = _climb(part, part.value_and_gradient, beta, tolerance=1e-5)
    return rough if settled and np.abs(rough).max() < 5 else beta


def _climb_to_the_top(likelihood: Likelihood, objective: Objective, beta: Floats) -> Floats:
    beta, settled = _climb(likelihood, objective, beta, is_finite=True)
    if not settled:
        raise InputError(
            "The fit does not settle: the predictors tell the categories apart almost perfectly. "
            "Leave out a predictor, or merge rare levels."
        )
    return beta


def _climb(
    likelihood: Likelihood,
    objective: Objective,
    beta: Floats,
    tolerance: float = 1e-20,
    is_finite: bool = False,
) -> tuple[Floats, bool]:
    """The highest β reached, and whether the steps settled there.

    The information costs far more than the gradient. So between evaluations its inverse is kept
    up to date from the gradients (BFGS), for as long as that keeps the steps shrinking fast.
    """
    cases = likelihood.totals.sum()
    value, gradient = objective(beta)
    inverse, last_gain = None, np.inf
    for _ in range(1_000 if is_finite else 100):
        if inverse is None or (not is_finite and _gain(inverse, gradient) > last_gain / 10):
            try:
                inverse = np.linalg.inv(likelihood.information(beta))
            except np.linalg.LinAlgError:
                break
        step = (inverse @ gradient.ravel()).reshape(beta.shape)
        last_gain = _gain(inverse, gradient)
        if not last_gain >= 0:
            break
        flat = last_gain < max(1e-12, tolerance) * cases
        if flat and not is_finite and np.abs(step @ likelihood.matrix).max() > 0.3:
            break  # the logits still move while nothing is gained: a sign of separation
        if last_gain < tolerance * cases:
            return beta + step, True
        for _ in range(60):
            new_value, new_gradient = objective(beta + step)
            if new_value >= value - 1e-13 * (abs(value) + cases):
                break
            step /= 2
        inverse = _updated(inverse, step.ravel(), (gradient - new_gradient).ravel())
        beta, value, gradient = beta + step, new_value, new_gradient
    return beta, False


def _gain(inverse: Floats, gradient: Floats) -> float:
    """Twice the rise that a full Newton step promises."""
    return float(gradient.ravel() @ inverse @ gradient.ravel())


def _updated(inverse: Floats, step: Floats, gradient_drop: Floats) -> Floats:
    curvature = step @ gradient_drop
    if curvature <= 0:
        return inverse
    image = inverse @ gradient_drop
    half = np.outer(step, step * (1 + gradient_drop @ image / curvature) / 2 - image) / curvature
    return inverse + half + half.T
