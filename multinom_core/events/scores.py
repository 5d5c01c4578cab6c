"""One linear comparison: each trial adds its category's score, so the sum is a convolution power.

With φ the transform of one score, P(sum in a range) is the inner product of φⁿ with the range's
own transform, which is a geometric series.
"""

import math

import numpy as np
from numpy.typing import NDArray

from multinom_core.arrays import Floats, Ints
from multinom_core.events.conditions import Form
from multinom_core.events.tilting import find_tilt, transform_size
from multinom_core.numerics.budget import Budget, TooHardError

_BLOCK = 2**16
_NEGLIGIBLE = -46  # the log of a term that cannot reach the ninth digit
_FEW_TRIALS = 1_000


def log_score_range(
    n: int, theta: Floats, form: Form, span: tuple[float, float], budget: Budget
) -> float:
    """The log probability that the form lies in the span."""
    by_category = dict(form)
    scores = [by_category.get(j, 0) for j in range(len(theta))]
    low, high = span
    for _ in range(2):  # from below, and then mirrored, from above
        least, most = min(scores), max(scores)
        low, high = max(low, n * least) - n * least, min(high, n * most) - n * least
        # A score that settles the matter by itself, such as a jackpot, need be no larger.
        is_open = high == n * (most - least)
        scores = [min(score - least, int(low if is_open else high + 1)) for score in scores]
        unit = math.gcd(*scores) or 1
        if -(-low // unit) > high // unit:
            return -math.inf
        if is_open and low == 0:
            return 0.0
        scores = [-(score // unit) for score in scores]
        low, high = -math.inf if is_open else -(high // unit), -low // unit
    low, high = max(low, n * min(scores)), min(high, n * max(scores))
    if low > high:
        return -math.inf
    budget.spend(20_000 + 100 * len(theta))
    if n * (max(scores) - min(scores)) > 2**50:
        raise TooHardError
    return _log_range(n, theta, np.array(scores), int(low), int(high), budget)


def _log_range(n: int, theta: Floats, scores: Ints, low: int, high: int, budget: Budget) -> float:
    def tilted(tilt: float) -> Floats:
        logs = np.log(theta) + tilt * scores
        weights = np.exp(logs - logs.max())
        return weights / weights.sum()

    def gap_and_variance(tilt: float) -> tuple[float, float]:
        chances = tilted(tilt)
        centred = scores - scores[chances.argmax()]
        mean = chances @ centred
        gap = target - n * int(scores[chances.argmax()]) - n * mean
        return gap, n * chances @ (centred - mean) ** 2

    width = int(np.ptp(scores))
    target = min(max(round(n * float(theta @ scores)), low), high)
    tilt = find_tilt(gap_and_variance, 0.0, 1 / width)
    chances = tilted(tilt)
    reach = math.ceil(11 * math.sqrt(gap_and_variance(tilt)[1]) + 34 * width)  # Bernstein's bound
    centre = int(scores[chances.argmax()])
    scores, target = scores - centre, target - n * centre
    first, last = max(target - reach, n * scores.min()), min(target + reach, n * scores.max())
    low, high = max(low - n * centre, first), min(high - n * centre, last)
    size = transform_size(last - first + 1)
    size = size if size <= _BLOCK else -((first - last - 1) // _BLOCK) * _BLOCK
    budget.spend(3 * size)
    total, magnitude = 0.0, 0.0
    block = min(size, _BLOCK)
    blocks = size // block
    # Frequencies k and −k give conjugate terms, so each block stands for its mirror image too.
    for start in range(blocks // 2 + 1):
        frequencies, logs = _log_transform(n, chances, scores, size, start, blocks, budget)
        terms = np.exp(logs) * _range_transform(frequencies, size, tilt, target, low, high)
        twice = 1 + (0 < 2 * start < blocks)
        total += twice * terms.real.sum()
        magnitude += twice * np.abs(terms).sum()
    if total <= 1e-6 * magnitude * max(min(n, _FEW_TRIALS), 10 * math.sqrt(n)):
        raise TooHardError  # the range falls in a gap between the sum's likely values
    exponents = tilt * scores
    if np.abs(exponents).max() < 1:
        log_growth = math.log1p(theta @ np.expm1(exponents))
    else:
        log_growth = math.log(theta[chances.argmax()]) - math.log(chances.max())
    return n * log_growth - tilt * target + math.log(total / size)


def _log_transform(
    n: int, chances: Floats, scores: Ints, size: int, start: int, step: int, budget: Budget
) -> tuple[Ints, NDArray[np.complex128]]:
    """n·log φ at every step-th frequency from `start`, where it is not negligible."""
    spread = np.zeros(size // step, dtype=complex)
    np.add.at(spread, scores % len(spread), chances * np.exp(-1j * _angle(start * scores, size)))
    values = np.fft.fft(spread)
    places = np.flatnonzero(np.abs(values) > math.exp(_NEGLIGIBLE / n))
    frequencies = start + step * places
    budget.spend(len(places) * (25 if n <= _FEW_TRIALS else 25 + 5 * len(scores)))
    if n <= _FEW_TRIALS:
        return frequencies, n * np.log(values[places])
    # The power n multiplies φ's rounding error, so work from φ − 1, which is small.
    real, imaginary = np.zeros(len(places)), np.zeros(len(places))
    for chance, score in zip(chances.tolist(), scores.tolist(), strict=True):
        angle = _angle(frequencies * score, size)
        real -= 2 * chance * np.sin(angle / 2) ** 2
        imaginary -= chance * np.sin(angle)
    log_size = np.log1p(2 * real + real**2 + imaginary**2) / 2
    return frequencies, n * (log_size + 1j * np.arctan2(imaginary, 1 + real))


def _range_transform(
    frequencies: Ints, size: int, tilt: float, target: int, low: int, high: int
) -> NDArray[np.complex128]:
    """Σ exp(iωs − tilt·(s − target)) over s from low to high, summed from its larger end."""
    end, direction, length = (low, 1, high - low + 1) if tilt >= 0 else (high, -1, high - low + 1)
    each = -abs(tilt) + 1j * _angle(direction * frequencies, size)
    whole = -abs(tilt) * length + 1j * _angle(direction * frequencies * length, size)
    series = np.full(len(each), length, dtype=complex)
    np.divide(np.expm1(whole), np.expm1(each), out=series, where=each != 0)
    return series * np.exp(-tilt * (end - target) + 1j * _angle(frequencies * (end % size), size))


def _angle(turns: Ints, size: int) -> Floats:
    """2π·turns/size, brought near 0 in whole numbers, where nothing is lost."""
    return np.multiply((turns + size // 2) % size - size // 2, 2 * math.pi / size)
