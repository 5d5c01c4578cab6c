"""A test's power when its outcomes are too many to list, by Fourier transform.

The counts are independent Poisson counts, given that they add up to n, and the statistic is a sum
of one score for each. The transform of a sum of independent things is the product of their
transforms. So for each category take

    E[exp(i s y) exp(−z score(y))]

on a grid of s and z, and multiply. Averaging over s with the weight exp(−i s n) keeps only the
outcomes whose total is n. An inverse FFT over z then gives the statistic's distribution, once
under θ, for the critical value, and once under the truth, for the power.

Three things make a finite grid do.

- The FFT wraps values beyond the limit round to the start. z has a real part, which damps them to
  nearly nothing first, and is undone afterwards.
- A finite range of z can only resolve so much, so each value is blurred into a narrow normal curve.
  Where outcomes tie in heavy lumps, as with equal shares, the lumps still stand apart, and the
  critical value moves to the gap after its lump: an exact test cannot reject part of one.
- A large s only tells the total n from its near neighbours, whose statistic is distributed almost
  alike. So large s are left out, unless there are ties, since lumps move with the total.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.numerics.budget import SECOND, Budget
from multinom_core.numerics.saddle_point import poisson_terms, stirling_term

_DAMPING = 12
_BLUR_REACH = 8  # SDs of the blur, beyond which it and its transform are nothing
_FOR_LUMPS, _USUAL, _COARSEST = 500, 100, 18  # values of z for each SD of the statistic
_MOST_CELLS = 1_000_000  # in the grid of s and z, which bounds the memory
_POINTS = 4  # of the result, for each value of z. Five make an SD of the blur.
_LUMP_WIDTH = 48  # in points

# Given a category's expected count, a limit and a step: its counts, and their scores.
Scored = Callable[[float, float, int], tuple[Ints, Floats]]


def statistic_masses(n: int, theta: Floats, truth: Floats, scored: Scored, limit: float) -> Floats:
    """The statistic's masses on an even grid up to the limit: a row for θ, one for the truth."""
    transforms = [_transform(n, theta, source, scored, limit) for source in (theta, truth)]
    blurs = [_BLUR_REACH / z[-1].imag for z, _ in transforms]
    shift = _BLUR_REACH * max(blurs)  # keeps the left half of a lump at 0 on the grid
    points = _POINTS * max(len(z) for z, _ in transforms)
    damped = [
        np.fft.irfft(transform * np.exp((blur * z) ** 2 / 2 - shift * z), points)
        for (z, transform), blur in zip(transforms, blurs, strict=True)
    ]
    return np.array(damped) * np.exp(_DAMPING * np.arange(points) / points)


def _transform(n: int, theta: Floats, source: Floats, scored: Scored, limit: float) -> Any:
    """The values of z, and E[exp(−z statistic)] at each, for counts that come from `source`."""
    pairs, repeats = np.unique(n * np.column_stack([theta, source]), axis=0, return_counts=True)
    # Outcomes tie where equal shares meet a small n, and nearly tie where a category is rare.
    has_ties = n < 140 * np.unique(theta, return_counts=True)[1].max() ** 0.5
    finest = _FOR_LUMPS if has_ties or n * theta.min() < 15 else _USUAL
    finest *= min(max(200 // n, 1), 6)  # with few trials, lumps that nearly touch are heavy too
    period = 6 * math.isqrt(n) + 21  # totals this far from n have no mass worth telling apart
    kept = period if has_ties else min(period, 63)
    s = 2j * np.pi / period * (np.arange(kept) - kept // 2)
    spreads = max(limit / math.sqrt(2 * len(theta)), 5)  # about how many SDs the limit is
    # Many different categories make a fine grid dear, but they also make it needless.
    cheap = min(SECOND / 10 / len(pairs) ** 1.5, _MOST_CELLS) / kept
    size = int(np.clip(cheap, _COARSEST * spreads, finest * spreads))
    Budget(SECOND).spend(2 * len(pairs) * kept * size)
    z = (_DAMPING + 2j * np.pi * np.arange(size)) / limit
    product = np.ones((kept, size), dtype=complex)
    for (expected, mean), repeat in zip(pairs, repeats.tolist(), strict=True):
        # Masses change slowly in a large category, so a few of its counts can stand for all.
        step = 1 if has_ties else max(int(math.sqrt(expected) / 12), 1)
        counts, scores = scored(expected, limit, step)
        masses = step * np.exp(-poisson_terms(counts, mean))
        matters = masses > 1e-15
        counts, scores, masses = counts[matters], scores[matters], masses[matters]
        by_s = masses * np.exp(np.outer(s, counts - expected) - z[0] * scores)
        by_z = np.vander(np.exp((z[0] - z[1]) * scores), size, increasing=True)
        product *= (by_s @ by_z) ** repeat
    return z, product.sum(axis=0) / period * np.exp(stirling_term(np.array([n])))


def rejected_share(usual: Floats, departed: Floats, alpha: float) -> float | None:
    """The power, from `statistic_masses`, or None if the critical value lies beyond the grid."""
    below = usual.cumsum()
    at = int((below >= 1 - alpha).argmax())
    if below[at] < 1 - alpha or at + _LUMP_WIDTH > len(usual):
        return None
    # A gap is where the masses have fallen to nothing, or to the bottom of a clear dip.
    masses, before, after = usual[at:-1], usual[at - 1 : -2], usual[at + 1 :]
    peak = np.maximum(np.maximum.accumulate(masses), usual[max(at - 10, 0) : at].max())
    is_gap = (masses < peak / 100) | (masses < np.minimum(np.minimum(before, after), 0.8 * peak))
    if (start := int(is_gap.argmax())) < _LUMP_WIDTH and is_gap[start]:
        # Cut in its middle, since the truth may be blurred more widely than θ.
        rises = np.append((after > masses) & (after > 1e-6 * peak), True)
        cut = at + start + int(rises[start:].argmax()) // 2
        return float(1 - departed[: cut + 1].sum())
    return float(1 - departed[: at + 1].sum() + departed[at] * (below[at] - 1 + alpha) / usual[at])
