"""The chance that the number of categories seen lies in a range.

As in `boxes`, the counts are independent Poisson counts, given that their total is n. Take the
categories in one at a time, and keep a row for each number seen so far, holding the transform of
the total. A category stays empty with chance exp(−mean) and leaves the row as it is, or else moves
it down by one. Transforming each row back, and reading it at n, gives the pmf of the number seen.
"""

import math

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.numerics.budget import Budget, TooHardError
from multinom_core.numerics.tilting import Span, log_sum, transform_size


def log_seen_range(n: int, theta: Floats, span: Span, budget: Budget) -> float:
    """The log probability. The transform is not tilted, so only equal θ reach the far tail."""
    wanted = slice(int(max(span[0], 0)), int(min(span[1], len(theta))) + 1)
    try:
        share = _pmf(n, theta, budget)[wanted].sum()
        if share < 1e-6 * (len(theta) + math.sqrt(n)):
            raise TooHardError
    except TooHardError:
        if np.ptp(theta) > 0:
            raise
        return log_sum(_log_pmf_if_equal(n, len(theta), budget)[wanted])
    return math.log(share)


def _pmf(n: int, theta: Floats, budget: Budget) -> Floats:
    size, most = transform_size(9 * math.sqrt(n) + 32), min(n, len(theta))
    if most * size > 4e6:
        raise TooHardError
    budget.spend(len(theta) * (1_500 + most * size / 3))
    angles = np.arange(size // 2 + 1) * (2 * math.pi / size)
    by_seen = np.zeros((most + 1, len(angles)), dtype=complex)
    by_seen[0] = 1
    for mean in (n * theta).tolist():
        some = by_seen[:-1] * (np.exp(mean * np.expm1(-1j * angles)) - math.exp(-mean))
        by_seen *= math.exp(-mean)
        by_seen[1:] += some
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
