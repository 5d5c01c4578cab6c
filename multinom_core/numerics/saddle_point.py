"""Log probabilities of counts that keep their digits at any size.

Differences of log-gamma values cancel, and by n = 1e15 no digit is left. Loader's saddle-point
form ("Fast and accurate computation of binomial probabilities", 2000) has only small terms:

    −log Poisson(y; μ) = [log y! − y log y + y] + [y log(y/μ) + μ − y]
"""

import math

import numpy as np

from multinom_core.arrays import Floats, Ints

_TABLE_SIZE = 1024


def _stirling_series(count: Floats) -> Floats:
    square = 1 / count**2
    series = 1 / 12 - square * (1 / 360 - square * (1 / 1260 - square * (1 / 1680 - square / 1188)))
    return 0.5 * np.log(2 * np.pi * count) + series / count


# The series reaches full precision from 16 on.
_STIRLING_TABLE = np.concatenate(
    [
        [math.log(math.factorial(y) / y**y) + y for y in range(16)],
        _stirling_series(np.arange(16.0, _TABLE_SIZE)),
    ]
)


def stirling_term(counts: Ints) -> Floats:
    """log y! − y log y + y."""
    terms = _STIRLING_TABLE.take(counts, mode="clip")
    large = counts >= _TABLE_SIZE
    if large.any():
        terms[large] = _stirling_series(counts[large].astype(float))
    return terms


def deviance_term(counts: Ints, mean: Floats, mean_error: Floats | float = 0.0) -> Floats:
    """y log(y/μ) + μ − y, where μ = mean + mean_error."""
    excess = (counts - mean) - mean_error
    with np.errstate(all="ignore"):  # y = 0 is replaced below, and μ = 0 rightly gives infinity
        terms = np.where(counts == 0, mean, counts * np.log1p(excess / mean) - excess)
    distance = np.abs(excess)
    cancels = (distance > 50) & (distance < 0.3 * (counts + mean))
    if cancels.any():
        # The same quantity as a series in v = (y − μ)/(y + μ), whose terms do not cancel.
        excess, twice = excess[cancels], 2.0 * counts[cancels]
        v = excess / (twice - excess)
        square, series = v * v, np.zeros_like(v)
        for power in range(math.ceil(-37 / math.log(square.max())), 0, -1):
            series = (series + 1 / (2 * power + 1)) * square
        terms[cancels] = v * (excess + twice * series)
    return terms


def exact_product(n: int, theta: Floats) -> tuple[Floats, Floats]:
    """nθ, and what rounding took from it (Dekker's product), which matters in the tails."""

    def halves(value: Floats | float) -> tuple[Floats | float, Floats | float]:
        spread = value * (2.0**27 + 1)
        high = spread - (spread - value)
        return high, value - high

    product = n * theta
    (n_high, n_low), (high, low) = halves(float(n)), halves(theta)
    return product, ((n_high * high - product) + n_high * low + n_low * high) + n_low * low


def poisson_terms(counts: Ints, mean: Floats, mean_error: Floats | float = 0.0) -> Floats:
    """−log Poisson(y; μ), which is infinite for a negative count."""
    terms = stirling_term(counts) + deviance_term(counts, mean, mean_error)
    terms[counts < 0] = np.inf
    return terms


def tabulated_poisson_terms(counts: Ints, mean: Floats, mean_error: Floats) -> Floats:
    """One category's terms. Many outcomes share a count, so each count is worked out once."""
    low, high = counts.min(), counts.max()
    if high - low >= len(counts):
        return poisson_terms(counts, mean, mean_error)
    return poisson_terms(np.arange(low, high + 1), mean, mean_error).take(counts - low)
