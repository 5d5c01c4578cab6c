"""Real Poisson draws, kept only when they hit a total, and how the kept ones compare."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Floats, Ints, Seed
from multinom_core.checks import generator
from multinom_core.distribution import Multinomial, compositions
from multinom_core.errors import InputError
from multinom_core.labelled import Values, split_labels
from multinom_core.poisson.rates import check_rates, condition_on_total, poisson_logpmf

MAX_FILTERED_TOTAL = 1_000
_WANTED_KEPT = 3_000
_ENOUGH_KEPT = 100
_MOST_COUNTS = 1_000_000  # draws × categories: quick enough to follow a slider


@dataclass(frozen=True)
class Pile:
    """The kept draws on each outcome (columns) at each moment (rows), beside the exact pmf.

    `shares` are of all that are kept in the end, so that the pile grows towards the pmf.
    """

    outcomes: Ints
    pmf: Floats
    shares: Floats


@dataclass(frozen=True)
class FilteredDraws:
    """Poisson draws, one a row, and the positions of those that hit the wanted total.

    A moment is a number of draws made so far. Moments are given in rising order, from 1 on.
    """

    rates: Floats
    distribution: Multinomial
    counts: Ints
    totals: Ints
    kept: Ints
    log_keep_probability: float

    @property
    def has_enough(self) -> bool:
        """Whether enough were kept to show a shape."""
        return len(self.kept) >= _ENOUGH_KEPT

    def kept_after(self, moments: Ints) -> Ints:
        """How many had been kept at each moment."""
        return np.searchsorted(self.kept, moments)

    def share_kept(self, moments: Ints) -> Floats:
        """The estimate of P(total = n) at each moment."""
        return self.kept_after(moments) / moments

    def pile(self, categories: Sequence[int], moments: Ints) -> Pile:
        """The pile of one count or of two, which come first in its outcomes."""
        shown = self.distribution.keep(categories)
        outcomes = compositions(shown.n, len(shown.theta))
        place = (self.distribution.n + 1) ** np.arange(len(categories))
        landed = self.counts[self.kept][:, categories] @ place
        codes = outcomes[:, : len(categories)] @ place
        piles = [
            np.bincount(landed[:end], minlength=codes.max() + 1) for end in self.kept_after(moments)
        ]
        shares = np.array(piles)[:, codes] / max(len(self.kept), 1)
        return Pile(outcomes, shown.pmf(outcomes), shares)

    def distance(self, piles: Sequence[Pile], moments: Ints) -> tuple[Floats, Floats]:
        """The piles' mean distance from the pmf, and about what true multinomial draws would give.

        It is the total variation distance, ½ Σ |share − pmf|, and NaN while nothing is kept.
        """
        kept = self.kept_after(moments)[:, None]
        kept_so_far = np.where(kept > 0, kept, np.nan)
        pmf = np.concatenate([pile.pmf for pile in piles])
        shares = np.hstack([pile.shares for pile in piles]) * len(self.kept) / kept_so_far
        # A binomial share's mean absolute error: the normal's, or a rare outcome's if that is less.
        variance = pmf * (1 - pmf)
        errors = np.minimum(np.sqrt(2 / np.pi * variance / kept_so_far), 2 * variance)
        return np.abs(shares - pmf).sum(1) / (2 * len(piles)), errors.sum(1) / (2 * len(piles))

    def correlations(self, pair: Sequence[int], moments: Ints) -> tuple[Floats, Floats]:
        """Two counts' correlation among all draws and among the kept; NaN until both vary."""
        x, y = (self.counts[:, j].astype(float) for j in pair)
        among_kept = _correlations(x[self.kept], y[self.kept], self.kept_after(moments))
        return _correlations(x, y, moments), among_kept


def _correlations(x: Floats, y: Floats, ends: Ints) -> Floats:
    x, y = x - x[:1], y - y[:1]  # small whole numbers, whose sums are exact
    stretches = zip(np.split(x, ends), np.split(y, ends), strict=True)
    sums = [(a.sum(), b.sum(), a @ a, b @ b, a @ b) for a, b in stretches]
    sx, sy, xx, yy, xy = np.cumsum(sums[:-1], axis=0).T
    with np.errstate(invalid="ignore"):
        return (ends * xy - sx * sy) / np.sqrt((ends * xx - sx**2) * (ends * yy - sy**2))


def filter_on_total(
    rates: Values, total: int, labels: Iterable[str] | None = None, rng: Seed = None
) -> FilteredDraws:
    """Draw independent Poisson counts, and keep the draws whose counts add up to `total`.

    It draws enough to keep about 3,000, or a million counts if that is fewer.
    """
    rates, labels = split_labels(rates, "λ", labels)
    means = check_rates(rates)
    distribution = condition_on_total(means, total, labels)
    if distribution.n > MAX_FILTERED_TOTAL:
        raise InputError(
            f"Few Poisson draws add up to exactly {distribution.n:,}, so the animation takes n up "
            f"to {MAX_FILTERED_TOTAL:,}. Lower n."
        )
    log_chance = float(poisson_logpmf(np.array([distribution.n]), math.fsum(means))[0])
    chance, most = math.exp(log_chance), _MOST_COUNTS // len(means)
    draws = math.ceil(_WANTED_KEPT / chance) if chance * most > _WANTED_KEPT else most
    counts = generator(rng).poisson(means, (draws, len(means)))
    totals = np.einsum("ij->i", counts)
    kept = np.flatnonzero(totals == distribution.n)
    return FilteredDraws(means, distribution, counts, totals, kept, log_chance)
