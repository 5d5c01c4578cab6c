"""Real Poisson draws, kept only when they hit a total."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Floats, Ints, Seed
from multinom_core.checks import generator
from multinom_core.distribution import Multinomial
from multinom_core.errors import InputError
from multinom_core.labelled import Values, split_labels
from multinom_core.poisson.rates import check_rates, condition_on_total, poisson_logpmf

MAX_FILTERED_TOTAL = 1_000
_WANTED_KEPT = 3_000
_ENOUGH_KEPT = 100
_MOST_COUNTS = 1_000_000  # draws × categories: quick enough to follow a slider


@dataclass(frozen=True)
class FilteredDraws:
    """Poisson draws, one a row, and the positions of those that hit the wanted total."""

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
            f"Few Poisson samples add up to exactly {distribution.n:,}, so the animation takes n "
            f"up to {MAX_FILTERED_TOTAL:,}. Lower n."
        )
    log_chance = float(poisson_logpmf(np.array([distribution.n]), math.fsum(means))[0])
    chance, most = math.exp(log_chance), _MOST_COUNTS // len(means)
    draws = math.ceil(_WANTED_KEPT / chance) if chance * most > _WANTED_KEPT else most
    counts = generator(rng).poisson(means, (draws, len(means)))
    totals = np.einsum("ij->i", counts)
    kept = np.flatnonzero(totals == distribution.n)
    return FilteredDraws(means, distribution, counts, totals, kept, log_chance)
