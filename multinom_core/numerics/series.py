"""The sum of a long series whose terms fall smoothly, from a few hundred of them.

The trapezoid rule over every h-th term differs from the integral by a series in h² (Euler and
Maclaurin). Romberg's method takes a few h, and extrapolates to h = 0 for the integral. Going only
as far as h = 1 gives the sum. A stretch on which the last h still changes the result is halved.
"""

import math
from collections.abc import Callable

import numpy as np

_STRIDES = 1, 2, 4, 8, 16  # through the 17 terms that stand for a stretch


def falling_sum(term: Callable[[int], float], tolerance: float) -> float:
    """term(0) + term(1) + …, for terms that fall from at most 1 with term(a + b) ≤ term(a)·term(b).

    Then all that follows term(n) is about that share of the sum at most.
    """

    def stretch(start: int, length: int) -> float:
        """The terms from `start` to `start + length`, with half of each end."""
        first, middle, last = term(start), term(start + length // 2), term(start + length)
        if first - last < tolerance:
            return length * (first + last) / 2
        step = length // _STRIDES[-1]
        if step > 1 and min(first - middle, middle - last) < tolerance:  # close in on a steep fall
            return halves(start, length)
        terms = [term(n) for n in range(start, start + length + 1, step)]
        rules = {step * k: float(np.trapezoid(terms[::k], dx=step * k)) for k in _STRIDES}
        best = _at_one(rules)
        if step == 1:
            return best
        del rules[step]
        # The change is the error without the finest rule, which is far more than that with it.
        if abs(best - _at_one(rules)) < 10 * tolerance * max(total, length):
            return best
        return halves(start, length)

    def halves(start: int, length: int) -> float:
        return stretch(start, length // 2) + stretch(start + length // 2, length // 2)

    total, end = term(0) / 2, 0
    while term(end) > tolerance:
        length = end or _STRIDES[-1]
        total, end = total + stretch(end, length), end + length
    return total


def _at_one(rules: dict[int, float]) -> float:
    """Lagrange's polynomial in h² through the rules' values, at h = 1."""
    return sum(
        value * math.prod((1 - k * k) / (h * h - k * k) for k in rules if k != h)
        for h, value in rules.items()
    )
