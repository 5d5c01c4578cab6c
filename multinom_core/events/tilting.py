"""Exponential tilting, which makes a far tail the middle of another distribution.

A Fourier transform is accurate only beside its largest value. So each total s is weighted by
exp(u·s), with u chosen to put the mean on the target, and the weight is divided out afterwards.
"""

import math
from collections.abc import Callable, Iterable

from multinom_core.numerics.budget import TooHardError


def find_tilt(
    gap_and_variance: Callable[[float], tuple[float, float]], start: float, reach: float
) -> float:
    """A tilt at which the mean is within one SD of the target, by a guarded Newton's method."""
    tilt, low, high = start, -math.inf, math.inf
    for _ in range(300):
        gap, variance = gap_and_variance(tilt)
        if gap * gap <= variance:
            return tilt
        low, high = (tilt, high) if gap > 0 else (low, tilt)
        tilt += gap / max(variance, abs(gap) / reach)
        if not low < tilt < high:
            tilt = (low + high) / 2
        reach = 2 * reach if math.isinf(high - low) else (high - low) / 2
    raise TooHardError


def transform_size(least: float) -> int:
    """A length of at least this, for which the Fourier transform is quick."""
    return min(k << math.ceil(math.log2(max(least / k, 1))) for k in (4, 5, 6))


def log_sum(logs: Iterable[float]) -> float:
    """log Σ exp."""
    values = list(logs)
    top = max(values, default=-math.inf)
    return top if top == -math.inf else top + math.log(math.fsum(math.exp(v - top) for v in values))
