"""Exponential tilting, which makes a far tail the middle of another distribution.

A Fourier transform rounds every probability by about 10⁻¹⁶ of the largest one, so a tail of 10⁻⁵⁰
would drown. The cure is to change the distribution. Multiply the chance of each total s by
exp(u·s), and rescale. Because exp(u·(a + b)) = exp(u·a)·exp(u·b), that is the same as tilting each
of the independent parts that make up the total, which is easy. Choose the tilt u so that the mean
lands on the total that we want. That total is now among the likeliest, so the transform gets its
digits right, and dividing by the known weight gives back the chance that was asked for.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from multinom_core.arrays import Floats
from multinom_core.numerics.budget import TooHardError

Span = tuple[float, float]  # the lowest and highest whole number allowed; an open end is infinite
Waves = NDArray[np.complex128]  # a Fourier transform
UNBOUNDED = (-math.inf, math.inf)


def find_tilt(gap_and_variance: Callable[[float], tuple[float, float]], reach: float) -> float:
    """A tilt at which the gap from the mean to the target is within one SD.

    The mean rises with the tilt, and its slope is the variance, so Newton's step is gap/variance.
    No step is longer than `reach`, which doubles until the answer is bracketed and then shrinks.
    """
    tilt, low, high = 0.0, -math.inf, math.inf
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


def log_sum(logs: list[float] | Floats) -> float:
    """The log of a sum, from the logs of its terms, which may be too small for a float."""
    top = float(np.maximum.reduce(logs, initial=-math.inf))
    return top if top == -math.inf else top + math.log(np.exp(np.subtract(logs, top)).sum())
