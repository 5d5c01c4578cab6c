"""One Poisson count, cut to its bounds and tilted. `boxes` knows the Poisson only through this.

Tilting a Poisson pmf by exp(u·y) gives a Poisson pmf with its mean times exp(u). Neighbouring
values differ by the factor mean/y, so the pmf is built outwards from its peak by multiplying, and
only as far as it carries mass. Nothing overflows, however far the bounds lie from the mean.
"""

import math
from typing import NamedTuple

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.numerics.saddle_point import poisson_terms
from multinom_core.numerics.tilting import Span, Waves


class Count(NamedTuple):
    """A Poisson count with this mean, of which only the values from `low` to `high` matter."""

    mean: float
    low: int
    high: int

    @property
    def is_possible(self) -> bool:
        """Whether any value is left."""
        return self.low <= self.high

    def within(self, span: Span) -> "Count":
        """The count with further bounds."""
        return Count(self.mean, int(max(self.low, span[0])), int(min(self.high, span[1])))

    def log_pmf(self, value: int) -> float:
        """The log probability of one value, before any tilt."""
        if value < 100:  # too small to cancel, and much quicker
            return value * math.log(self.mean) - self.mean - math.lgamma(value + 1)
        return -float(poisson_terms(np.array([value]), np.array([self.mean]))[0])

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
        rate = math.exp(min(max(math.log(self.mean) + tilt, -700), 700))
        peak = min(max(int(rate), self.low), self.high)
        reach = int(8.5 * math.sqrt(peak)) + 24
        first, last = max(peak - reach, self.low), min(peak + reach, self.high)
        below = (np.arange(peak, first, -1) / rate).cumprod()
        above = (rate / np.arange(peak + 1, last + 1)).cumprod()
        return peak, first, np.concatenate([below[::-1], [1.0], above])
