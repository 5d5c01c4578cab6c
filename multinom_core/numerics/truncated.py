"""One independent count, cut to its bounds and tilted: Poisson, or for an urn binomial.

Neighbouring values of a Poisson pmf differ by the factor rate/y. For a binomial count of K balls,
with rate = K·odds, the factor is rate/y times the share of the balls that are left. Tilting either
by exp(u·y) only multiplies its rate by exp(u). So the pmf is built outwards from its peak, and only
as far as it carries mass. Nothing overflows, however far the bounds lie from the mean.
"""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.numerics.saddle_point import one_poisson_term
from multinom_core.numerics.tilting import UNBOUNDED, Span, Waves


class Count(NamedTuple):
    """A count of which only the values from `low` to `high` matter. Endless `balls` is Poisson."""

    rate: float
    low: int
    high: int
    balls: float = math.inf

    @property
    def is_possible(self) -> bool:
        """Whether any value is left."""
        return self.low <= self.high

    @property
    def cuts(self) -> Span:
        """The bounds, but for an upper one that is merely the end of its balls."""
        return self.low, self.high if self.high < self.balls else math.inf

    def within(self, span: Span) -> "Count":
        """The count with further bounds."""
        low, high = int(max(self.low, span[0])), int(min(self.high, span[1]))
        return Count(self.rate, low, high, self.balls)

    def log_pmf(self, value: int) -> float:
        """The log probability of one value, before any tilt."""
        if self.balls == math.inf:
            return -one_poisson_term(value, self.rate)
        # A binomial is two Poisson counts, the balls taken and those left, given their total.
        balls, stays = int(self.balls), self.balls / (self.balls + self.rate)
        taken = one_poisson_term(value, self.rate * stays)
        left = one_poisson_term(balls - value, balls * stays)
        return one_poisson_term(balls, balls) - taken - left

    def moments(self, tilt: float) -> tuple[int, float, float]:
        """The likeliest value, how far the mean lies above it, and the variance."""
        peak, first, weights = self._weights(tilt)
        steps = np.arange(first - peak, first - peak + len(weights), dtype=float)
        mass = weights.sum()
        shift = weights @ steps / mass
        return peak, shift, weights @ (steps - shift) ** 2 / mass

    def transform(self, tilt: float, size: int) -> tuple[int, float, Waves]:
        """The likeliest value m, log Σ pmf(y)·exp(tilt·(y − m)), and the tilted pmf's transform."""
        peak, first, weights = self._weights(tilt)
        mass = weights.sum()
        wrapped = np.bincount(np.arange(first, first + len(weights)) % size, weights / mass, size)
        return peak, self.log_pmf(peak) + math.log(mass), np.fft.rfft(wrapped)

    def _weights(self, tilt: float) -> tuple[int, int, Floats]:
        """The likeliest value, the first that carries mass, and each one's share of the peak."""
        rate = math.exp(min(max(math.log(self.rate) + tilt, -650), 650))
        odds = rate / self.balls
        peak = min(max(int((rate + odds) / (1 + odds)), self.low), self.high)
        reach = int(8.5 * math.sqrt(min(peak, self.balls - peak))) + 24
        first, last = max(peak - reach, self.low), min(peak + reach, self.high)
        values = np.arange(first + 1, last + 1)
        factors = (rate if self.balls == math.inf else odds * (self.balls + 1 - values)) / values
        below, above = 1 / factors[: peak - first][::-1], factors[peak - first :]
        return peak, first, np.concatenate([below.cumprod()[::-1], [1.0], above.cumprod()])


def independent_counts(
    n: int, theta: Floats, balls: Ints | None, bounds: dict[int, Span]
) -> tuple[Counter[Count], Count]:
    """How many counts there are of each kind, and their total, given which they are the real ones.

    `bounds` cuts the counts at some positions.
    """

    def count(weight: float) -> Count:
        if balls is None:
            return Count(max(n, 1) * weight, 0, n)
        # Any odds of being drawn would do. These put the total's mean near n.
        return Count(weight * (n + 0.5) / (whole - n + 0.5), 0, int(min(weight, n)), weight)

    weights, whole = (theta, 1) if balls is None else (balls, int(balls.sum()))
    kinds = Counter((each, bounds.get(j, UNBOUNDED)) for j, each in enumerate(weights.tolist()))
    counts: Counter[Count] = Counter()
    for (weight, span), many in kinds.items():
        counts[count(weight).within(span)] += many
    return counts, count(whole)
