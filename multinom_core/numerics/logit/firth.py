"""Firth's fit: the maximum of ℓ + ½ log det I.

On separated data ℓ rises for ever as β grows. But θ then goes to 0 and 1, where the information I
vanishes, so the penalty falls without end and the sum has a top. Unlike ℓ it can have several.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.errors import InputError
from multinom_core.numerics.budget import SECOND, Budget, TooHardError
from multinom_core.numerics.logit.likelihood import MOST_WORK, Likelihood, triangle
from multinom_core.numerics.logit.maximum import UNSETTLED, Summit, summit_at
from multinom_core.numerics.newton import Foothold, climb
from multinom_core.numerics.progress import Progress, part_of, unwatched

_WORK_FOR_OTHER_STARTS = 0.2 * SECOND
_USUAL_EVALUATIONS = 30
_GROWTH = 30.0  # of the counts, from one stage to the next
_RANDOM_STARTS = 6
_SETTLED = 1e-17


def firth(likelihood: Likelihood, progress: Progress) -> Summit:
    """The highest top that is found. Raises `TooHardError` if even the first is too much work."""
    beta = likelihood.intercepts_only()
    if _USUAL_EVALUATIONS * (2 * _leverage_work(likelihood) + beta.size**3 / 120) > MOST_WORK:
        raise TooHardError
    main = replace(likelihood, budget=Budget(MOST_WORK))
    spare = replace(likelihood, budget=Budget(_WORK_FOR_OTHER_STARTS))
    best = _in_stages(main, beta, progress)
    with suppress(TooHardError):
        for start in _other_starts(spare, best.beta):
            rough = _top(spare, start, 1e-4)[0]
            if rough.value > best.value + 1e-6 + 1e-13 * abs(best.value):  # by more than rounding
                point, settled = _top(main, rough.beta, _SETTLED)
                best = point if settled else best
    if summit := summit_at(likelihood, likelihood.at(best.beta)):
        return summit
    raise InputError(UNSETTLED)


def penalised(likelihood: Likelihood, beta: Floats) -> Foothold:
    """ℓ + ½ log det I.

    Its gradient is that of ℓ for padded counts: in each group, each pair of categories adds half
    its leverage to both of its counts. The leverage is nθ_jθ_k times the variance of the pair's
    fitted logit. In a saturated model that comes to the familiar ½ in every cell.
    """
    likelihood.budget.spend(_leverage_work(likelihood))
    plain, root = likelihood.at(beta), likelihood.inverse_root(beta)
    if root is None:
        return plain._replace(value=-np.inf)
    matrix, counts, pairs = likelihood.matrix, likelihood.counts, likelihood.pairs
    with_reference = np.vstack([np.zeros((len(matrix), beta.size)), root.T])
    by_logit = with_reference.reshape(len(counts), len(matrix), beta.size)
    # ‖factor · x‖² is the variance of a pair's logit at x.
    factors = np.array([triangle((by_logit[j] - by_logit[k]).T) for j, k in pairs.T])
    leverages = (((factors @ each) ** 2).sum(axis=1) for each in likelihood.weighted_by_pair(beta))
    halves = np.eye(len(counts))[:, pairs].sum(axis=1) / 2
    padding = np.hstack([halves @ each for each in leverages])
    penalty = -float(np.log(np.abs(root.diagonal())).sum())
    gradient = plain.gradient + Likelihood(matrix, padding).at(beta).gradient
    padded = replace(likelihood, counts=counts + padding)
    return Foothold(beta, plain.value + penalty, gradient, padded, penalty)


def _in_stages(likelihood: Likelihood, beta: Floats, progress: Progress) -> Foothold:
    """Climb with the counts scaled down, and again each time that they grow towards their size.

    Beside many cases the penalty is too slight to stop a step that lands where θ rounds to 0.
    Beside few it is strong, and each stage's top is a safe start for the next.
    """
    stages = max(int(np.log(likelihood.cases / beta.size) / np.log(_GROWTH)), 0) + 1
    for stage in range(1, stages + 1):
        shrunk = replace(likelihood, counts=likelihood.counts * _GROWTH ** (stage - stages))
        enough, watch = 0.01 if stage < stages else _SETTLED, part_of(progress, stage - 1, stages)
        point, settled = _top(shrunk, beta, enough, watch)
        beta = point.beta
    if not settled:
        raise InputError(UNSETTLED)
    return point


def _other_starts(likelihood: Likelihood, beta: Floats) -> Iterator[Floats]:
    """Where else to climb from, given one top. A higher one is usually a steeper fit."""
    for weight in (4, 30):  # more cases outweigh the penalty, and lead further out
        heavier = replace(likelihood, counts=likelihood.counts * weight)
        yield _top(heavier, beta, 0.01)[0].beta
    yield from (beta * stretch for stretch in (0, 2, 4))
    if (root := likelihood.inverse_root(beta)) is not None:
        # About two standard errors away, with a fixed seed so that a fit is always the same.
        for away in np.random.default_rng(0).normal(0, 2, (_RANDOM_STARTS, beta.size)) @ root:
            yield beta + away.reshape(beta.shape)


def _top(
    likelihood: Likelihood, start: Floats, enough: float, progress: Progress = unwatched
) -> tuple[Foothold, bool]:
    return climb(partial(penalised, likelihood), start, progress, enough=enough, has_top=True)


def _leverage_work(likelihood: Likelihood) -> float:
    """The price of a pass over the groups, and of each pair's triangle."""
    by_pair = 2_000 + (len(likelihood.counts) - 1) * len(likelihood.matrix) ** 3 / 20
    return 20_000 + likelihood.pass_work + likelihood.pairs.shape[1] * by_pair
