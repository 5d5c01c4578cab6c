"""How often the test finds a stated departure from θ, and how many trials that takes."""

import bisect
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np
from scipy.special import chdtri, chndtr

from multinom_core.arrays import Floats, Seed
from multinom_core.checks import MAX_TRIALS, check_share
from multinom_core.distribution import Multinomial
from multinom_core.errors import InputError, counted, whole_number
from multinom_core.inference import listing, statistics
from multinom_core.labelled import Values
from multinom_core.numerics.budget import TooHardError
from multinom_core.numerics.statistic_transform import rejected_share, statistic_masses
from multinom_core.theta import check_theta

_ENOUGH_FOR_CHI_SQUARE = 100_000  # its error falls like 1/√(nθ), from 7 points at nθ = 50
_LEAST_ALPHA = 1e-8


@dataclass(frozen=True)
class Power:
    """The chance of rejecting θ with n trials. `method` is "exact", "numerical" or "chi-square".

    `chi_square_value` is the textbook approximation, from the noncentral χ² distribution. `about`
    marks an n that was sought for a target, but is not known to be the smallest that reaches it.
    """

    n: int
    value: float
    method: str
    chi_square_value: float
    about: bool = False


class Study:
    """A test of θ at the level alpha, when the truth is `alternative`. `rng` has no effect."""

    def __init__(
        self,
        theta: Values,
        alternative: Values,
        alpha: float = 0.05,
        statistic: str = "pearson",
        fitted_parameters: int = 0,
        rng: Seed = None,
    ) -> None:
        theta, alternative, _ = statistics.matched(theta, alternative, ("θ", "the alternative"))
        null, truth = Multinomial(1, theta), check_theta(alternative)
        if len(truth) != len(null.theta):
            raise InputError(
                f"θ has {counted(len(null.theta), 'value')}, but the alternative has "
                f"{len(truth):,}. Give one for each category."
            )
        if null.is_certain or truth[null.theta == 0].any():
            raise InputError(
                "Power needs two or more possible categories, and an alternative that is 0 "
                "wherever θ is 0. Change one of them."
            )
        self.alpha = check_share(alpha, "The significance level")
        if alpha < _LEAST_ALPHA:
            raise InputError(f"Power needs an α of at least {_LEAST_ALPHA:g}, not {alpha:g}.")
        # Listing is quickest with the commonest category last.
        order = null.theta.argsort()[np.count_nonzero(null.theta == 0) :]
        self.theta, self.truth = null.theta[order], truth[order]
        self.statistic = statistics.check_statistic(statistic)
        self.df = statistics.degrees_of_freedom(null, fitted_parameters)
        self.is_fitted = self.df < len(order) - 1
        self.effect_size = math.sqrt(statistics.terms("pearson", self.truth, self.theta).sum())  # type: ignore[arg-type]

    def chi_square_power(self, n: int | Floats) -> Any:
        """From the noncentral χ² distribution, with the noncentrality n w²."""
        shift = np.minimum(n * min(self.effect_size, 1e4) ** 2, 1e6)
        return 1 - chndtr(chdtri(self.df, self.alpha), self.df, shift)

    def chi_square_trials(self, target: float) -> int:
        """The n that textbooks give."""
        if check_share(target, "The target power") <= self.alpha:
            raise InputError(f"The target power, {target:g}, must be above α = {self.alpha:g}.")
        n = bisect.bisect_left(range(MAX_TRIALS), target, 1, key=self.chi_square_power)
        if n == MAX_TRIALS:
            raise InputError(
                "The alternative is the same as θ, or too close for any number of trials to tell "
                "them apart. Choose another."
            )
        return n

    def power(self, n: int) -> Power:
        """The power of the exact test, or of the χ² test if parameters were fitted."""
        n = whole_number(n, "n", 1, MAX_TRIALS)
        approximate = float(self.chi_square_power(n))
        is_large = n * self.theta[0] >= _ENOUGH_FOR_CHI_SQUARE
        value, method = (approximate, "chi-square") if is_large else self._rejection(n)
        return Power(n, min(max(value, 0.0), 1.0), method, approximate)

    def trials(self, target: float) -> Power:
        """The power at the n where it reaches the target."""
        at, guess = cache(self.power), self.chi_square_trials(target)
        if 2 * self.alpha < (value := at(guess).value) < 0.999:
            # The formula is off by much the same factor at the power found as at the target.
            guess = math.ceil(guess * guess / self.chi_square_trials(value))
        found = at(_crossing(lambda n: at(n).value >= target, guess))
        # Power zigzags, so only trying every smaller n shows which is the smallest.
        if found.method == "exact" and found.n * self.df**2 <= 1024 and not self.is_fitted:
            return next(at(n) for n in range(1, found.n + 1) if at(n).value >= target)
        return replace(found, about=True)

    def _rejection(self, n: int) -> tuple[float, str]:
        """The chance of rejecting θ, and how it was found."""
        if self.is_fitted:
            return float(self.chi_square_power(n)), "chi-square"
        # Only the outcomes that the test accepts matter, and they lie near θ.
        first_limit = float(chdtri(self.df, self.alpha / 4))
        for method, power_within in {"exact": self._listed, "numerical": self._transformed}.items():
            with suppress(TooHardError):
                limit = first_limit
                while (value := power_within(n, limit)) is None:
                    limit *= 1.5
                return value, method
        raise InputError(
            f"The power for {len(self.theta):,} categories with so many different chances is too "
            "much work. Merge some categories."
        )

    def _listed(self, n: int, limit: float) -> float | None:
        """1 − P(p-value > α), or None if an outcome beyond the limit may have such a p-value."""
        null = Multinomial(n, self.theta)
        outcomes = listing.near_outcomes(self.statistic, null, limit)
        if (beyond := 1 - null.pmf(outcomes).sum()) > self.alpha:
            return None
        p_values = listing.p_values(self.statistic, outcomes, null) + beyond
        accepted = outcomes[p_values > self.alpha + 1e-13]
        return float(1 - Multinomial(n, self.truth).pmf(accepted).sum())

    def _transformed(self, n: int, limit: float) -> float | None:
        scored = partial(listing.near_counts, self.statistic)
        usual, departed = statistic_masses(n, self.theta, self.truth, scored, limit)
        return rejected_share(usual, departed, self.alpha)


def power(theta: Values, alternative: Values, n: int, **options: Any) -> Power:
    """The chance that n trials reject θ. The options are those of `Study`.

    >>> round(power([0.5, 0.5], [0.7, 0.3], 50).value, 4)
    0.7822
    """
    return Study(theta, alternative, **options).power(n)


def trials_for_power(
    theta: Values, alternative: Values, target: float = 0.8, **options: Any
) -> Power:
    """The n that reaches the target power. The options are those of `Study`.

    >>> trials_for_power([0.5, 0.5], [0.7, 0.3]).n
    49
    """
    return Study(theta, alternative, **options).trials(target)


def _crossing(reaches: Callable[[int], bool], guess: int) -> int:
    """An n near the guess that reaches the target, where one about 0.2% smaller does not."""
    low, high, factor = guess, guess, 1.005
    while not reaches(high):
        low, high, factor = high, math.ceil(high * factor), min(factor**3, 2)
    while low and reaches(low):
        low, high, factor = int(low / factor), low, min(factor**3, 2)
    sizes = range(high, low, -max(high // 500, 1))[::-1]
    return sizes[bisect.bisect_left(sizes, True, key=reaches)]
