"""Independent Poisson counts, given their total, are multinomial."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from multinom_core.arrays import Floats, Ints, Seed
from multinom_core.checks import generator
from multinom_core.distribution import Multinomial
from multinom_core.errors import InputError
from multinom_core.saddle_point import poisson_terms
from multinom_core.theta import check_weights

MAX_FILTERED_TOTAL = 1_000
MAX_FILTERED_CATEGORIES = 50
_WANTED_KEPT = 3_000
_MOST_COUNTS = 1_000_000  # draws × categories: quick enough to follow a slider


def condition_on_total(
    rates: ArrayLike, total: int, labels: Iterable[str] | None = None
) -> Multinomial:
    """The distribution of independent Poisson counts whose total is known: θ = λ/Σλ.

    >>> condition_on_total([6, 3, 3], 10).theta
    array([0.5 , 0.25, 0.25])
    """
    weights = check_weights(rates, "λ")
    return Multinomial(total, weights / math.fsum(weights), labels)


def matching_rates(distribution: Multinomial, scale: float = 1.0) -> Floats:
    """Rates that give this multinomial when the total is n: λ = scale · nθ (n = 0 counts as 1)."""
    return scale * max(distribution.n, 1) * distribution.theta


@dataclass(frozen=True)
class FilteredDraws:
    """Poisson draws, one a row, and the positions of those that hit the wanted total."""

    rates: Floats
    distribution: Multinomial
    counts: Ints
    totals: Ints
    kept: Ints
    log_keep_probability: float

    def kept_after(self, draws: Ints) -> Ints:
        """How many had been kept after each of these numbers of draws."""
        return np.searchsorted(self.kept, draws)

    def pile(self, categories: Sequence[int], outcomes: Ints, draws: Ints) -> Floats:
        """The kept draws on each outcome (columns) after each number of draws (rows).

        An outcome's first counts are those of `categories`. The figures are shares of all that
        are kept in the end, so that the pile grows towards the pmf.
        """
        place = (self.distribution.n + 1) ** np.arange(len(categories))
        landed = self.counts[self.kept][:, categories] @ place
        codes = outcomes[:, : len(categories)] @ place
        size = (self.distribution.n + 1) ** len(categories)
        piles = [np.bincount(landed[:end], minlength=size)[codes] for end in self.kept_after(draws)]
        return np.array(piles) / max(len(self.kept), 1)


def filter_on_total(
    rates: ArrayLike, total: int, labels: Iterable[str] | None = None, rng: Seed = None
) -> FilteredDraws:
    """Draw independent Poisson counts, and keep the draws whose counts add up to `total`.

    It draws enough to keep about 3,000, or a million counts if that is fewer.
    """
    distribution = condition_on_total(rates, total, labels)
    means = check_weights(rates, "λ")
    if distribution.n > MAX_FILTERED_TOTAL:
        raise InputError(
            f"Few Poisson draws add up to exactly {distribution.n:,}, so the animation takes n up "
            f"to {MAX_FILTERED_TOTAL:,}. Lower n."
        )
    if len(means) > MAX_FILTERED_CATEGORIES:
        raise InputError(
            f"The animation takes up to {MAX_FILTERED_CATEGORIES} categories, not {len(means):,}. "
            "Remove some."
        )
    if means.sum() > 1e6:
        raise InputError(f"λ adds up to {means.sum():g}; the limit is 1,000,000. Lower the rates.")
    log_chance = -float(poisson_terms(np.array([distribution.n]), means.sum(keepdims=True))[0])
    chance, most = math.exp(log_chance), _MOST_COUNTS // len(means)
    draws = math.ceil(_WANTED_KEPT / chance) if chance * most > _WANTED_KEPT else most
    counts = generator(rng).poisson(means, (draws, len(means)))
    totals = np.einsum("ij->i", counts)
    kept = np.flatnonzero(totals == distribution.n)
    return FilteredDraws(means, distribution, counts, totals, kept, log_chance)
