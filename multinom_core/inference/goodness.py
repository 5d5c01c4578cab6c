"""Are these counts consistent with θ?

The p-value is the sum that `listing.p_values` spells out, found here without listing the outcomes.
Where even that is too much work, it comes from χ² if the counts are large, or else from draws.
"""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import chdtrc

from multinom_core.arrays import Floats, Ints, Seed
from multinom_core.distribution import Multinomial
from multinom_core.errors import InputError, counted
from multinom_core.estimates import binomial_interval
from multinom_core.inference import statistics
from multinom_core.inference.statistics import Labels
from multinom_core.labelled import Values
from multinom_core.numerics.budget import TooHardError
from multinom_core.numerics.meet_in_the_middle import ExactTails
from multinom_core.numerics.sampler import sample_chunks
from multinom_core.theta import check_theta

SEED = 999  # so that the same input gives the same answer
_MOST_DRAWS = 100_000
_MOST_DRAWN_COUNTS = 5_000_000  # draws × categories: under a second


@dataclass(frozen=True, eq=False)
class GoodnessOfFit:
    """A test's result. `method` is "exact", "simulated", "chi-square" or "conservative".

    The last is for a θ fitted to counts too small for χ². It treats θ as fixed in advance, and
    fitting only brings θ nearer to the counts, so it tends to give too large a p-value.

    A simulated p-value has `draws` and a 95% `interval`. `null` is the distribution tested.
    """

    counts: Ints
    null: Multinomial
    statistic_name: str
    statistic: float
    df: int
    fitted_parameters: int
    chi_square_p_value: float
    p_value: float
    method: str
    interval: tuple[float, float] | None = None
    draws: int | None = None

    @property
    def expected(self) -> Floats:
        """nθ."""
        return self.null.mean()

    @property
    def impossible(self) -> list[str]:
        """The categories that were seen although their θ is 0. Any one makes p exactly 0."""
        seen = np.flatnonzero((self.null.theta == 0) & (self.counts > 0))
        return [self.null.labels[j] for j in seen]

    @property
    def residuals(self) -> Floats:
        """Pearson's residuals, (y − nθ)/√(nθ), whose squares add up to X²."""
        return np.sign(self.counts - self.expected) * np.sqrt(self._terms("pearson"))

    @property
    def shares(self) -> Floats:
        """Each category's share of X², or of G² for the other two statistics."""
        terms = self._terms("pearson" if self.statistic_name == "pearson" else "likelihood_ratio")
        terms = np.where(np.isinf(terms), 1.0, 0.0) if self.impossible else terms
        return terms / (terms.sum() or 1)

    @property
    def effect_size(self) -> float:
        """Cohen's w, √(X²/n)."""
        return math.sqrt(self._terms("pearson").sum() / self.null.n)

    def _terms(self, statistic: str) -> Floats:
        terms, can = np.where(self.counts > 0, np.inf, 0), self.expected > 0
        terms[can] = statistics.terms(statistic, self.counts[can], self.expected[can])
        # A count that is off only by the rounding of θ is not off.
        return np.where(np.abs(self.counts - self.expected) <= 4e-16 * self.counts, 0, terms)


def goodness_of_fit(
    counts: Values,
    theta: Values | None = None,
    statistic: str = "pearson",
    fitted_parameters: int = 0,
    labels: Labels = None,
    rng: Seed = SEED,
) -> GoodnessOfFit:
    """The chance, if θ is right, of counts at least as far from it. The default θ is equal shares.

    Mappings and Series bring their keys as labels, and are matched by them.

    >>> test = goodness_of_fit([5, 8, 9, 8, 10, 20])
    >>> round(test.statistic, 1), round(test.p_value, 6), test.method
    (13.4, 0.020344, 'exact')
    """
    return compare_statistics(counts, theta, [statistic], fitted_parameters, labels, rng)[statistic]


def compare_statistics(
    counts: Values,
    theta: Values | None = None,
    names: Iterable[str] = statistics.STATISTICS,
    fitted_parameters: int = 0,
    labels: Labels = None,
    rng: Seed = SEED,
) -> dict[str, GoodnessOfFit]:
    """The test by each statistic. They share their tables, and their draws if they simulate."""
    bare, theta, own = statistics.matched(counts, theta, ("the counts", "θ"), labels)
    observed = statistics.check_observed(bare)
    shares = np.full(len(observed), 1 / len(observed)) if theta is None else check_theta(theta)
    if len(shares) != len(observed):
        raise InputError(
            f"There are {len(observed):,} counts, but θ has {counted(len(shares), 'value')}. "
            "Give one for each category."
        )
    null = Multinomial(int(observed.sum()), shares, own)
    df = statistics.degrees_of_freedom(null, fitted_parameters)
    possible, seen = statistics.possible_part(null), observed[null.theta > 0]
    fitted, is_impossible = len(seen) - 1 - df, seen.sum() < null.n
    sums = {
        name: math.inf if is_impossible else float(statistics.totals(name, seen, possible))
        for name in map(statistics.check_statistic, names)
    }
    expected = possible.mean()
    least = {name: statistics.least_tie(total, seen, expected) for name, total in sums.items()}
    # With fitted parameters χ² is the only test that allows for them, so it takes over sooner.
    is_large = expected.min() >= 5 if fitted else suits_chi_square(expected)
    exact, drawn = {}, {}
    if is_impossible or df == 0:
        exact = dict.fromkeys(sums, 0.0 if is_impossible else 1.0)
    elif not (fitted and is_large):
        exact = _exact_p_values(possible, seen, least)
    if not is_large and (unsettled := [name for name in sums if name not in exact]):
        drawn = simulated_totals(unsettled, possible, draws_for(len(seen)), rng)

    def result(name: str) -> GoodnessOfFit:
        is_nothing = least[name] <= (origin := statistics.origin(name, possible))
        value = 0.0 if is_nothing else sums[name] - origin
        approximate = float(chdtrc(max(df, 1), value))
        common = observed, null, name, value, df, fitted, approximate
        if name in exact:
            method = "conservative" if fitted and not is_impossible else "exact"
            return GoodnessOfFit(*common, 1.0 if is_nothing else exact[name], method)
        if name not in drawn:
            return GoodnessOfFit(*common, approximate, "chi-square")
        p_value, interval, draws = simulated_p_value(drawn[name], least[name])
        method = "conservative" if fitted else "simulated"
        return GoodnessOfFit(*common, p_value, method, interval, draws)

    return {name: result(name) for name in sums}


def suits_chi_square(expected: Floats) -> bool:
    """Whether the counts are large. Many need to be larger, as G²'s bias adds up over them."""
    return bool(expected.min() >= max(50, 10 * expected.size**0.5))


def draws_for(size: int) -> int:
    """How many samples of this many counts a simulated p-value takes."""
    return min(_MOST_DRAWS, _MOST_DRAWN_COUNTS // size)


def simulated_p_value(totals: Floats, least: float) -> tuple[float, tuple[float, float], int]:
    """The p-value, its interval and the number of draws. What was seen counts as one more hit."""
    hits, draws = int(np.count_nonzero(totals >= least)), len(totals)
    return (hits + 1) / (draws + 1), binomial_interval(hits, draws), draws


def _exact_p_values(null: Multinomial, counts: Ints, least: dict[str, float]) -> dict[str, float]:
    """P(total ≥ least), for each statistic that the budget allows."""
    found = {}
    with suppress(TooHardError):
        tails = ExactTails(null.n, null.mean(), null.logpmf(counts))
        for name, total in least.items():
            with suppress(TooHardError):
                found[name] = tails.tail(partial(statistics.terms, name), total)
    return found


def simulated_totals(
    names: Iterable[str], null: Multinomial, draws: int, rng: Seed
) -> dict[str, Floats]:
    """Each statistic's total, for the same draws from `null`."""
    chunks: dict[str, list[Floats]] = {name: [] for name in names}
    for sample in sample_chunks(null.n, null.theta, draws, rng):
        for name, totals in chunks.items():
            totals.append(statistics.totals(name, sample, null))
    return {name: np.concatenate(totals) for name, totals in chunks.items()}
