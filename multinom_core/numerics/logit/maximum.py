"""The maximum of the likelihood, or the proof that it has none."""

from dataclasses import dataclass, replace

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.errors import InputError
from multinom_core.numerics.budget import Budget
from multinom_core.numerics.logit.likelihood import MOST_WORK, Likelihood
from multinom_core.numerics.logit.separation import is_separated
from multinom_core.numerics.newton import Foothold, climb, inverse_information
from multinom_core.numerics.progress import Progress, unwatched

_SUBSAMPLE_STEP = 8
UNSETTLED = (
    "The fit does not settle: the predictors tell the categories apart almost perfectly. "
    "Leave out a predictor, or merge rare levels."
)


@dataclass(frozen=True)
class Summit:
    """The β that a climb reached, ℓ there, and the L for which LᵀL is β's covariance."""

    beta: Floats
    log_likelihood: float
    root: Floats


def maximum_likelihood(likelihood: Likelihood, progress: Progress) -> Summit | None:
    """The β that maximises the likelihood, or None if it is proved that no finite β does.

    Raises `TooHardError` if that takes too long to tell. Many rows alone never do.
    """
    likelihood = replace(likelihood, budget=Budget(MOST_WORK + 30 * likelihood.pass_work))
    beta, inverse = _start(likelihood)
    point, settled = climb(likelihood.at, beta, progress, inverse)
    summit = summit_at(likelihood, point) if settled else None
    # Steps also stop on a plateau, where some direction has next to no information.
    if summit and np.abs(summit.root).max() ** 2 * likelihood.cases < 1e8:
        return summit
    # Large coefficients alone prove nothing: a steep fit can still be finite.
    if is_separated(likelihood, point.beta):
        return None
    point, settled = climb(likelihood.at, point.beta, progress, has_top=True)
    if settled and (summit := summit_at(likelihood, point)):
        return summit
    raise InputError(UNSETTLED)


def summit_at(likelihood: Likelihood, point: Foothold) -> Summit | None:
    """The point with its covariance, or None if the information there is singular."""
    root = likelihood.inverse_root(point.beta)
    return None if root is None else Summit(point.beta, point.value, root)


def _start(likelihood: Likelihood) -> tuple[Floats, Floats | None]:
    """A first β and, if there are many groups, a first I⁻¹.

    Every eighth group gives nearly the same β for an eighth of the work, and an eighth of the
    information. From there the whole data need only a few cheap steps. The subsample starts in the
    same way from its own.
    """
    beta = likelihood.intercepts_only()
    if len(likelihood.totals) < max(4_000, 20 * _SUBSAMPLE_STEP * beta.size):
        return beta, None
    some = np.s_[:, ::_SUBSAMPLE_STEP]
    matrix, counts = likelihood.matrix[some].copy(), likelihood.counts[some].copy()
    part = replace(likelihood, matrix=matrix, counts=counts, budget=Budget(np.inf))
    first, inverse = _start(part)
    rough, settled = climb(part.at, first, unwatched, inverse, enough=0.1)
    if not settled or np.abs(rough.beta).max() > 5:  # the subsample may be separated by chance
        return beta, None
    return rough.beta, inverse_information(rough) * part.cases / likelihood.cases
