"""How many categories are seen: the Poisson form of `boxes`, with a tally of counts above 0."""

import math

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.events.tilting import transform_size
from multinom_core.numerics.budget import Budget, TooHardError


def log_seen_range(n: int, theta: Floats, span: tuple[float, float], budget: Budget) -> float:
    """The log probability that the number seen lies in the span. It cannot reach the far tail."""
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
    share = chances[int(max(span[0], 0)) : int(min(span[1], most)) + 1].sum() / chances.sum()
    if share < 1e-6 * (len(theta) + math.sqrt(n)):
        raise TooHardError
    return math.log(share)
