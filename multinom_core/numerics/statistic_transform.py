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

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.numerics.budget import SECOND, Budget
from multinom_core.numerics.saddle_point import poisson_terms, stirling_term

_DAMPING = 12
_BLUR_REACH = 8  # SDs of the blur, beyond which it and its transform are nothing
_FOR_LUMPS, _USUAL, _COARSEST = 500, 100, 18  # values of z for each SD of the statistic
_MOST_CELLS = 1_000_000  # in the grid of s and z, which bounds the memory
_GAP_SEARCH = 31  # points of the result: six SDs of the blur


def statistic_masses(
    n: int, thetas: Floats, scored: Callable[[float, float, int], tuple[Ints, Floats]], limit: float
) -> Floats:
    """The statistic's masses on an even grid up to the limit, under θ and under the truth.

    Those are the two rows of `thetas`. `scored(mean, limit, step)` gives a category's counts and
    their scores.
    """
    pairs, repeats = np.unique(n * thetas.T, axis=0, return_counts=True)
    # Outcomes tie where equal shares meet a small n, and nearly tie where a category is rare.
    has_ties = n < 140 * np.unique(thetas[0], return_counts=True)[1].max() ** 0.5
    finest = _FOR_LUMPS if has_ties or pairs[0, 0] < 15 else _USUAL
    period = 6 * math.isqrt(n) + 21  # totals this far from n have no mass worth telling apart
    kept = period if has_ties else min(period, 63)
    s = 2j * np.pi / period * (np.arange(kept) - kept // 2)
    spreads = max(limit / math.sqrt(2 * thetas.shape[1]), 5)  # about how many SDs the limit is
    # Many different categories make the grid dear, but they also make the statistic smooth.
    cheap = min(SECOND / 10 / len(pairs), _MOST_CELLS) / kept
    size = int(np.clip(cheap, _COARSEST * spreads, finest * spreads))
    Budget(1.5 * SECOND).spend(4 * len(pairs) * kept * size)
    z = (_DAMPING + 2j * np.pi * np.arange(size)) / limit
    product = np.ones((2, kept, size), dtype=complex)
    for means, repeat in zip(pairs, repeats, strict=True):
        # Masses change slowly in a large category, so a few of its counts can stand for all.
        step = 1 if has_ties else max(int(math.sqrt(means[0]) / 12), 1)
        counts, scores = scored(means[0], limit, step)
        masses = step * np.exp([-poisson_terms(counts, mean) for mean in means])
        matters = masses.max(axis=0) > 1e-15
        counts, scores, masses = counts[matters], scores[matters], masses[:, matters]
        by_s = masses[:, None] * np.exp(np.outer(s, counts - means[0]) - z[0] * scores)
        by_z = np.vander(np.exp((z[0] - z[1]) * scores), size, increasing=True)
        product *= (by_s @ by_z) ** int(repeat)
    transform = product.sum(axis=1) / period * np.exp(stirling_term(np.array([n])))
    # The blur, with a shift that keeps the left half of a lump at 0 on the grid.
    blur = _BLUR_REACH / z[-1].imag
    damped = np.fft.irfft(
        transform * np.exp((blur * z) ** 2 / 2 - _BLUR_REACH * blur * z), 4 * size
    )
    return damped * np.exp(_DAMPING * np.arange(4 * size) / (4 * size))


def rejected_share(usual: Floats, departed: Floats, alpha: float) -> float | None:
    """The power, from `statistic_masses`, or None if the critical value lies beyond the grid."""
    below = usual.cumsum()
    at = int((below >= 1 - alpha).argmax())
    if below[at] < 1 - alpha or at + _GAP_SEARCH > len(usual):
        return None
    # The lump ends where the masses first stop falling, or have fallen to nothing.
    masses = usual[at - 1 : at + _GAP_SEARCH]
    is_end = (masses[1:-1] < masses[:-2]) & (masses[1:-1] <= masses[2:]) | (
        masses[1:-1] < usual[at] / 100
    )
    gap = at + int(is_end.argmax())
    if is_end.any() and usual[gap] < 0.8 * usual[max(at - 10, 0) : gap + 1].max():
        return float(1 - departed[: gap + 1].sum())
    return float(1 - departed[: at + 1].sum() + departed[at] * (below[at] - 1 + alpha) / usual[at])
