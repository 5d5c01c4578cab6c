"""The simulated distribution beside the exact one, outcome by outcome."""

from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Floats, Ints, Seed
from multinom_core.distribution import Multinomial
from multinom_core.numerics.budget import SECOND
from multinom_core.numerics.progress import Progress, unwatched
from multinom_core.numerics.sampler import sample_chunks, sample_cost
from multinom_core.ranking import most_likely
from multinom_core.simulation import check_draws
from multinom_ui.plotting.windows import mass_window

_MOST_OUTCOMES = 60
_MOMENTS = 40


@dataclass(frozen=True)
class SimulatedShares:
    """How often each outcome of `shown` (columns) has come up after each number of draws (rows).

    `shown` is the distribution, or its first count alone if no outcome is common enough to see.
    """

    shown: Multinomial
    outcomes: Ints
    pmf: Floats
    draws: Ints
    shares: Floats

    @property
    def largest_gaps(self) -> Floats:
        """The worst difference between a share and its probability, after each number of draws."""
        return np.abs(self.shares - self.pmf).max(axis=1)


def tally(
    distribution: Multinomial, draws: int, rng: Seed = None, progress: Progress = unwatched
) -> SimulatedShares:
    """Count the likeliest outcomes among the same draws that `convergence` makes."""
    peak = distribution.pmf(distribution.mode())
    is_whole = len(distribution.theta) > 2 and peak >= min(20 / draws, 0.01)
    shown = distribution if is_whole else distribution.marginal(0)
    if draws * sample_cost(distribution.n, distribution.theta) > 3 * SECOND:
        distribution = shown  # what is not shown is not worth the wait
    check_draws(draws, sample_cost(distribution.n, distribution.theta))
    outcomes = most_likely(shown, _MOST_OUTCOMES) if is_whole else mass_window(shown, 201).outcomes
    # Random weights turn an outcome into one number, which no other outcome will share.
    weights = np.random.default_rng(0).integers(1, 2**63, len(distribution.theta))
    if not is_whole:
        weights[1:] = 0  # only the first count tells outcomes apart
    codes = outcomes @ weights[: outcomes.shape[1]]
    order = codes.argsort()
    moments = np.unique(np.geomspace(1, draws, _MOMENTS).round().astype(np.int64))
    counts, done = np.zeros(len(moments) * len(codes), dtype=np.int64), 0
    for sample in sample_chunks(distribution.n, distribution.theta, draws, rng, progress):
        drawn = sample @ weights
        places = order.take(np.searchsorted(codes[order], drawn), mode="clip")
        seen = np.flatnonzero(codes[places] == drawn)
        cells = np.searchsorted(moments, done + seen + 1) * len(codes) + places[seen]
        counts += np.bincount(cells, minlength=len(counts))
        done += len(sample)
    shares = counts.reshape(len(moments), -1).cumsum(axis=0) / moments[:, None]
    return SimulatedShares(shown, outcomes, shown.pmf(outcomes), moments, shares)
