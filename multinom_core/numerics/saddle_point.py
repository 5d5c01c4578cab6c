"""Log probabilities of counts that keep their digits at any size.

The obvious way to the log of a pmf is log n! − Σ log y! + Σ y log θ. But at n = 1e15 those terms
are about 1e16 and their sum is about −30, so a float's 16 digits are all lost to cancellation.

Loader ("Fast and accurate computation of binomial probabilities", 2000) regroups the terms so that
the large parts cancel on paper. For a Poisson count y with mean μ,

    −log Poisson(y; μ) = [log y! − y log y + y] + [y log(y/μ) + μ − y].

The first bracket is what Stirling's formula leaves over, about ½ log 2πy. The second is half the
deviance, about (y − μ)²/2μ. Both are small wherever the probability is not, and neither is ever
negative, so adding them loses nothing. This is called the saddle-point form.

A multinomial is independent Poisson counts with means nθ, given that they add up to n. So its log
pmf is the term of the total, less the terms of the counts.
"""

import math
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from multinom_core.arrays import Floats, Ints

_Real = TypeVar("_Real", float, Floats)

_TABLE_END = 2**14
# A call to NumPy costs as much as a thousand sums, so small jobs are done in other ways.
_FEW_CATEGORIES = 8
_FEW_OUTCOMES = 2_000
_SMALL_TABLE = 500


class LogPmf:
    """One multinomial's log pmf. Its routes add up the same terms, at different speeds."""

    def __init__(self, n: int, theta: Floats) -> None:
        self.n, self.size, self.ones = n, len(theta), np.ones(len(theta))
        self.total_term = _one_stirling_term(n)
        self.mean, self.mean_error = exact_product(n, theta)
        self.has_no_tiny_mean = self.mean.min() > 1e-290  # so dividing by it is safe

    def of_one(self, counts: Ints) -> float:
        """For a single outcome."""
        if self.size <= _FEW_CATEGORIES:
            plain = counts.tolist()
            if sum(plain) != self.n or min(plain) < 0:
                return -math.inf
            terms = sum(map(one_poisson_term, plain, self.mean.tolist(), self.mean_error.tolist()))
        else:
            y = counts.astype(float)
            if y.dot(self.ones) != self.n or (least := y.item(y.argmin())) < 0:
                return -math.inf
            stirling = _large_stirling_term(y) if least > _TABLE_END else stirling_term(counts)
            terms = stirling.dot(self.ones) + self._deviance(y)
        return min(self.total_term - float(terms), 0.0)

    def of_many(self, rows: Ints) -> Floats:
        """For an outcome in each row."""
        if len(rows) < _FEW_OUTCOMES:
            terms, totals = self._terms(rows) @ self.ones, rows @ self.ones
        else:
            terms, totals = np.zeros(len(rows)), np.zeros(len(rows))
            for column, mean, error in zip(rows.T, self.mean, self.mean_error, strict=True):
                terms += tabulated_poisson_terms(column.copy(), mean, error)
                totals += column
        logs = np.minimum(self.total_term - terms, 0.0)
        logs[totals != self.n] = -np.inf
        return logs

    def _deviance(self, y: Floats) -> float:
        """One outcome's deviance terms together. Usually one formula suits all of its counts."""
        excess = (y - self.mean) - self.mean_error
        if self.has_no_tiny_mean:
            if excess.dot(excess) < 500**2:  # too small to cancel badly
                # The floor only keeps the log finite where y = 0 multiplies it.
                logs = np.log1p(np.maximum(excess / self.mean, -1 + 1e-16))
                return (y * logs - excess).dot(self.ones)
            v = excess / (y + self.mean)
            if (largest := max(v.item(v.argmax()), -v.item(v.argmin()))) < 0.3:
                return _deviance_series(y, excess, v, largest).dot(self.ones)
        return deviance_term(y, self.mean, self.mean_error).dot(self.ones)

    def _terms(self, rows: Ints) -> Floats:
        if self.n * self.size > _SMALL_TABLE:
            return poisson_terms(rows, self.mean, self.mean_error)
        return self._table[np.minimum(np.maximum(rows, -1), self.n) + 1, np.arange(self.size)]

    @cached_property
    def _table(self) -> Floats:
        """Each category's term for the counts −1, 0, …, n."""
        counts = np.arange(-1, self.n + 1).repeat(self.size).reshape(-1, self.size)
        return poisson_terms(counts, self.mean, self.mean_error)


def log_coefficient(counts: Ints) -> float:
    """log n!/∏y!. It is the pmf at θ = y/n, where every deviance is 0, over that θ's powers."""
    n, seen = int(counts.sum()), counts[counts > 0]
    gaps = (seen - n) / max(n, 1)  # a share near 1 is known best by its distance from 1
    log_shares = np.where(gaps > -0.5, np.log1p(gaps.clip(-0.5)), np.log(seen / n))
    return float(_one_stirling_term(n) - stirling_term(seen).sum() - seen @ log_shares)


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


def stirling_term(counts: Ints) -> Floats:
    """log y! − y log y + y."""
    terms = _STIRLING_TABLE.take(counts, mode="clip")
    if counts.size and counts.item(counts.argmax()) > _TABLE_END:
        large = counts > _TABLE_END
        terms[large] = _large_stirling_term(counts[large].astype(float))
    return terms


def deviance_term(counts: Ints | Floats, mean: Floats, mean_error: Floats | float = 0.0) -> Floats:
    """y log(y/μ) + μ − y, where μ = mean + mean_error."""
    y = counts.astype(float, copy=False)
    excess = (y - mean) - mean_error
    with np.errstate(all="ignore"):  # y = 0 is replaced below, and μ = 0 rightly gives infinity
        terms = np.where(y != 0, y * np.log1p(excess / mean) - excess, mean)
    if np.count_nonzero(cancels := _cancels(y, excess)):
        y, excess = y[cancels], excess[cancels]
        v = excess / (2 * y - excess)
        terms[cancels] = _deviance_series(y, excess, v, np.abs(v).max())
    return terms


def exact_product(n: int, theta: Floats) -> tuple[Floats, Floats]:
    """nθ, and what rounding took from it, which in the tails would cost digits of y − nθ.

    This is Dekker's product: cut into halves of 26 bits, two floats multiply without rounding.
    """

    def halves(value: _Real) -> tuple[_Real, _Real]:
        spread = value * (2.0**27 + 1)
        high = spread - (spread - value)
        return high, value - high

    product = n * theta
    (n_high, n_low), (high, low) = halves(float(n)), halves(theta)
    return product, ((n_high * high - product) + n_high * low + n_low * high) + n_low * low


def one_poisson_term(y: int, mean: float, mean_error: float = 0.0) -> float:
    """`poisson_terms` in plain Python."""
    if y == 0 or mean == 0:
        return math.inf if y else mean
    excess = (y - mean) - mean_error
    if not _cancels(y, excess):
        return _one_stirling_term(y) + (y * math.log1p(excess / mean) - excess)
    v = excess / (2 * y - excess)
    return _one_stirling_term(y) + _deviance_series(y, excess, v, abs(v))


def _one_stirling_term(y: int) -> float:
    return _STIRLING_TABLE.item(y) if y <= _TABLE_END else float(_large_stirling_term(float(y)))


def _large_stirling_term(y: _Real) -> _Real:
    """Beyond the table, the first two terms of Stirling's series are enough."""
    return 0.5 * np.log(2 * math.pi * y) + (1 / 12) / y


def _cancels(y: _Real, excess: _Real) -> Any:
    """Whether y log(y/μ) and the excess y − μ are so large and alike that subtracting is unsafe."""
    distance = abs(excess)
    return (distance > 50) & (distance < 0.3 * (2 * y - excess))


def _deviance_series(y: _Real, excess: _Real, v: _Real, largest_v: float) -> _Real:
    """The deviance term without that subtraction.

    With v = (y − μ)/(y + μ), log(y/μ) = log((1 + v)/(1 − v)) = 2(v + v³/3 + v⁵/5 + …). Its first
    term takes up the excess on paper, which leaves v(y − μ) + 2y(v³/3 + v⁵/5 + …).
    """
    square = v * v
    series: Any = 0
    # Terms are kept until they fall to e⁻³⁷, or 1e-16, of the first.
    for power in range(math.ceil(-18.5 / math.log(largest_v) - 0.5), 0, -1):
        series = (series + 2 / (2 * power + 1)) * square
    return v * (excess + y * series)


def _stirling_series(y: Floats) -> Floats:
    """Stirling's series, which reaches full precision from y = 16 on."""
    square = 1 / (y * y)
    series = 1 / 12 - square * (1 / 360 - square * (1 / 1260 - square * (1 / 1680 - square / 1188)))
    return 0.5 * np.log(2 * np.pi * y) + series / y


_STIRLING_TABLE = np.concatenate(
    [
        [math.log(math.factorial(y) / y**y) + y for y in range(16)],
        _stirling_series(np.arange(16.0, _TABLE_END + 1)),
    ]
)
