"""Climbing the likelihood: Newton's method with step halving."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.errors import InputError
from multinom_core.logit.likelihood import Likelihood
from multinom_core.logit.separation import Separation, find_separation

Objective = Callable[[Floats], tuple[float, Floats]]

_SUBSAMPLE_STEP = 8


@dataclass(frozen=True)
class Summit:
    """The β that a climb reached, and the inverse of the information there."""

    beta: Floats
    covariance: Floats


def maximum_likelihood(likelihood: Likelihood) -> Summit | Separation:
    """The β that maximises the likelihood, or the proof that no finite β does."""
    beta, settled = _climb(likelihood, likelihood.value_and_gradient, _start(likelihood))
    summit = _summit(likelihood, beta) if settled else None
    # Steps also stop on a plateau, where some direction has next to no information.
    if summit and summit.covariance.max() * likelihood.totals.sum() < 1e8:
        return summit
    # Large coefficients alone prove nothing: a steep fit can still be finite.
    return find_separation(likelihood) or _climb_to_the_top(
        likelihood, likelihood.value_and_gradient, beta
    )


def firth(likelihood: Likelihood) -> Summit:
    """The β that maximises Firth's penalised likelihood, which is always finite."""
    return _climb_to_the_top(
        likelihood, likelihood.penalised_value_and_gradient, _intercepts_only(likelihood)
    )


def _summit(likelihood: Likelihood, beta: Floats) -> Summit | None:
    try:
        return Summit(beta, likelihood.covariance(beta)[0])
    except np.linalg.LinAlgError:
        return None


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


def _climb_to_the_top(likelihood: Likelihood, objective: Objective, beta: Floats) -> Summit:
    beta, settled = _climb(likelihood, objective, beta, is_finite=True)
    summit = _summit(likelihood, beta) if settled else None
    if summit is None:
        raise InputError(
            "The fit does not settle: the predictors tell the categories apart almost perfectly. "
            "Leave out a predictor, or merge rare levels."
        )
    return summit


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
    inverse, gain, reach, steps_in_noise = None, np.inf, 8.0, 0
    for count in range(1_000 if is_finite else 100):
        # Firth's penalty has curvature that the information lacks, so BFGS is trusted for longer.
        if inverse is None or (
            count % 20 == 0 if is_finite else _gain(inverse, gradient) > gain / 10
        ):
            inverse = _inverse(likelihood.information(beta))
        step, gain = (inverse @ gradient.ravel()).reshape(beta.shape), _gain(inverse, gradient)
        largest_move = np.abs(step @ likelihood.matrix).max()
        if not is_finite and gain < max(1e-12, tolerance) * cases and largest_move > 0.3:
            break  # the logits still move while nothing is gained: a sign of separation
        steps_in_noise += gain < 1e-9 + 1e-15 * cases
        if gain < tolerance * cases or steps_in_noise > 12:
            return beta, True
        # A leap can land where θ rounds to 0 and the information is lost. Leaps must be earned.
        if largest_move > reach:
            step *= reach / largest_move
            reach *= 2
        for _ in range(40):
            new_value, new_gradient = objective(beta + step)
            if new_value >= value - 1e-13 * (abs(value) + cases):
                inverse = _updated(inverse, step.ravel(), (gradient - new_gradient).ravel())
                beta, value, gradient = beta + step, new_value, new_gradient
                break
            step /= 2
        else:
            return beta, is_finite and gain < 1e-4
    return beta, False


def _inverse(information: Floats) -> Floats:
    """The inverse, with a ridge as small as rounding error, which keeps it from being singular."""
    return np.linalg.inv(information + 1e-14 * information.max() * np.eye(len(information)))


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
