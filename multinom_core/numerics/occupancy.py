"""The chance that the number of categories seen lies in a range.

As in `boxes`, the counts are taken to be independent, given that their total is n. Take the
categories in one at a time, and keep a row for each number seen so far, holding the transform of
the total. A category stays empty and leaves the row as it is, or else moves
it down by one. Transforming each row back, and reading it at n, gives the pmf of the number seen.
"""

import math
from collections import Counter
from contextlib import suppress

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.numerics.budget import Budget, TooHardError
from multinom_core.numerics.tilting import Span, log_sum, transform_size
from multinom_core.numerics.truncated import Count

_LOG_STEP = 0.03


def log_seen_range(n: int, counts: Counter[Count], span: Span, budget: Budget) -> float:
    """The log probability. The transform is not tilted, so only equal θ reach the far tail."""
    categories = counts.total()
    wanted = slice(int(max(span[0], 0)), int(min(span[1], categories)) + 1)
    is_equal = len(counts) == 1 and min(counts).balls == math.inf
    if not is_equal or n > categories**2:  # below that, going trial by trial is quicker
        with suppress(TooHardError):
            share = _pmf(n, counts, budget)[wanted].sum()
            if share >= 1e-6 * (categories + math.sqrt(n)):
                return math.log(share)
    if not is_equal:
        raise TooHardError
    return log_sum(_log_pmf_if_equal(n, categories, budget)[wanted])


def full_set_wait(theta: Floats) -> float:
    """The mean wait until every category is seen: ∫ (1 − Π(1 − exp(−θt))) dt, over t > 0.

    If trials come at random times, one a second, each category's first time is an independent
    exponential. Over log t the integrand fades at both ends, so equal steps give all its digits.
    """
    shares, many = np.unique(theta, return_counts=True)
    times = np.exp(np.arange(-28, math.log(50) - math.log(shares[0]), _LOG_STEP))
    log_complete = sum(m * np.log(-np.expm1(-s * times)) for s, m in zip(shares, many, strict=True))
    return float(-np.expm1(log_complete) @ times * _LOG_STEP)


def _pmf(n: int, counts: Counter[Count], budget: Budget) -> Floats:
    size, most = transform_size(9 * math.sqrt(n) + 32), min(n, counts.total())
    if most * size > 4e6:
        raise TooHardError
    budget.spend(2_000 * len(counts) + counts.total() * (700 + most * size / 3))
    by_seen = np.zeros((most + 1, size // 2 + 1), dtype=complex)
    by_seen[0] = 1
    for count, many in counts.items():
        _, log_mass, wave = count.within((1, n)).transform(0, size)
        seen, empty = math.exp(log_mass) * wave, math.exp(count.log_pmf(0))
        for _ in range(many):
            moved = by_seen[:-1] * seen
            by_seen *= empty
            by_seen[1:] += moved
    chances = np.fft.irfft(by_seen, size)[:, n % size]
    return chances / chances.sum()


def _log_pmf_if_equal(n: int, categories: int, budget: Budget) -> Floats:
    """Trial by trial: with k of J categories seen, the next trial repeats one with chance k/J."""
    seen = np.arange(1, min(n, categories) + 1)
    budget.spend(n * (500 + 3 * len(seen)))
    repeats, is_new = np.log(seen / categories), np.log((categories - seen + 1) / categories)
    logs = np.append(0.0, np.full(len(seen), -math.inf))
    for _ in range(n):
        logs = np.append(-math.inf, np.logaddexp(logs[1:] + repeats, logs[:-1] + is_new))
    return logs
