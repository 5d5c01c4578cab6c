"""The chance that a weighted sum of the counts lies in a range, by Fourier transform.

In A + 3·B, each trial adds its category's score: 1, 3 or 0. So the sum is that of n independent
scores, and its pmf is one score's pmf convolved with itself n times. If φ(ω) = Σ θ·exp(−iω·score)
is the transform of one score, φⁿ is that of the sum. There is no need to transform back and add up
the range: by Parseval's identity, its chance is the mean over ω of φⁿ times the range's own
transform, which is a geometric series. For a large n, φⁿ is negligible at nearly every ω, and those
are skipped. The scores are tilted first (see `tilting`), which keeps the digits of a tiny answer.
"""

import math
from typing import NamedTuple

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.numerics.budget import Budget, TooHardError
from multinom_core.numerics.tilting import Span, Waves, find_tilt, transform_size

_BLOCK = 2**16
_NEGLIGIBLE = -46  # the log of a term that cannot reach the ninth digit
_FEW_TRIALS = 1_000


def log_score_range(n: int, theta: Floats, scores: list[int], span: Span, budget: Budget) -> float:
    """The log probability that the sum of n trials' scores lies in the span."""
    low, high = int(max(span[0], n * min(scores))), int(min(span[1], n * max(scores)))
    # The transform's length grows with the spread of the scores, so trim them from both ends.
    scores, low, high = _ScoreRange(scores, low, high).trimmed(n).mirrored().trimmed(n)
    if low > high or not any(scores):
        return -math.inf if low > high else 0.0
    budget.spend(20_000 + 100 * len(theta))
    if n * max(scores) > 2**50:
        raise TooHardError
    return _log_range(n, theta, np.array(scores), low, high, budget)


class _ScoreRange(NamedTuple):
    """The event low ≤ sum ≤ high. Each method gives another way to write the same event."""

    scores: list[int]
    low: int
    high: int

    def mirrored(self) -> "_ScoreRange":
        return _ScoreRange([-score for score in self.scores], -self.high, -self.low)

    def trimmed(self, n: int) -> "_ScoreRange":
        """The scores start at 0, have no common factor, and are no larger than they need be."""
        if self.low > self.high:
            return self
        least, is_open = min(self.scores), self.high == n * max(self.scores)
        low, high = self.low - n * least, self.high - n * least
        # One jackpot of 1,000,000 settles "sum ≥ 10" no more surely than one of 10 does.
        enough = low if is_open else high + 1
        capped = [min(score - least, enough) for score in self.scores]
        unit = math.gcd(*capped) or 1
        high = n * max(capped) if is_open else high
        return _ScoreRange([score // unit for score in capped], -(-low // unit), high // unit)


def _log_range(n: int, theta: Floats, scores: Ints, low: int, high: int, budget: Budget) -> float:
    def tilted(tilt: float) -> Floats:
        logs = np.log(theta) + tilt * scores
        weights = np.exp(logs - logs.max())
        return weights / weights.sum()

    def gap_and_variance(tilt: float) -> tuple[float, float]:
        chances = tilted(tilt)
        centre = int(scores[chances.argmax()])
        mean = float(chances @ (scores - centre))
        return target - n * centre - n * mean, n * float(chances @ (scores - centre - mean) ** 2)

    # Tilt the mean to the range's nearest point.
    width = int(scores.max())
    target = min(max(round(n * float(theta @ scores)), low), high)
    tilt = find_tilt(gap_and_variance, reach=1 / width)
    chances = tilted(tilt)
    # By Bernstein's inequality the tilted sum stays this near, so the transform need span no more.
    reach = math.ceil(11 * math.sqrt(gap_and_variance(tilt)[1]) + 34 * width)
    # Counting from the likeliest score keeps the numbers small.
    centre = int(scores[chances.argmax()])
    scores, target = scores - centre, target - n * centre
    first, last = max(target - reach, n * scores.min()), min(target + reach, n * scores.max())
    low, high = max(low - n * centre, first), min(high - n * centre, last)
    # A long transform is done in blocks, each of which takes every so-manyth frequency.
    blocks = math.ceil((last - first + 1) / _BLOCK)
    size = blocks * _BLOCK if blocks > 1 else transform_size(last - first + 1)
    budget.spend(3 * size)
    total, magnitude = 0.0, 0.0
    for start in range(blocks // 2 + 1):
        frequencies, logs = _log_transform(n, chances, scores, size, start, blocks, budget)
        terms = np.exp(logs) * _range_transform(frequencies, size, tilt, target, low, high)
        # Frequencies k and −k give conjugate terms, so a block can stand for its mirror image.
        copies = 2 if 0 < 2 * start < blocks else 1
        total += copies * terms.real.sum()
        magnitude += copies * np.abs(terms).sum()
    if total <= 1e-6 * magnitude * max(min(n, _FEW_TRIALS), 10 * math.sqrt(n)):
        raise TooHardError  # the terms cancel: the range falls in a gap between likely sums
    # Undo the tilt, which divided each trial's chances by Σ θ·exp(tilt·score).
    exponents = tilt * scores
    if np.abs(exponents).max() < 1:
        log_growth = math.log1p(theta @ np.expm1(exponents))
    else:
        log_growth = math.log(theta[chances.argmax()]) - math.log(chances.max())
    return n * log_growth - tilt * target + math.log(total / size)


def _log_transform(
    n: int, chances: Floats, scores: Ints, size: int, start: int, step: int, budget: Budget
) -> tuple[Ints, Waves]:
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
) -> Waves:
    """Σ exp(iωs − tilt·(s − target)) over s from low to high, summed from its larger end."""
    end, direction = (low, 1) if tilt >= 0 else (high, -1)
    length = high - low + 1
    each = -abs(tilt) + 1j * _angle(direction * frequencies, size)
    whole = -abs(tilt) * length + 1j * _angle(direction * frequencies * length, size)
    series = np.full(len(each), length, dtype=complex)
    np.divide(np.expm1(whole), np.expm1(each), out=series, where=each != 0)
    return series * np.exp(-tilt * (end - target) + 1j * _angle(frequencies * (end % size), size))


def _angle(turns: Ints, size: int) -> Floats:
    """2π·turns/size, brought near 0 in whole numbers, where nothing is lost."""
    return np.multiply((turns + size // 2) % size - size // 2, 2 * math.pi / size)
