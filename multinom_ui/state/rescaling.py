"""Changing one part of a whole while the other parts keep their proportions."""

import math
from collections.abc import Sequence

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.theta import scaled_to_one


def apportion(weights: Sequence[int], total: int) -> list[int]:
    """Whole numbers in about these proportions that add up to `total` (largest remainders).

    >>> apportion([7, 2, 3], 13)
    [8, 2, 3]
    """
    weights = weights if any(weights) else [1] * len(weights)
    whole = sum(weights)
    shares = [weight * total // whole for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda j: -(weights[j] * total % whole))
    for j in by_remainder[: total - sum(shares)]:
        shares[j] += 1
    return shares


def move_probability(theta: Floats, category: int, value: float) -> Floats:
    """θ with one probability set to `value` and the others rescaled.

    Beside a short decimal, such as a slider gives, the others are short too, so that the numbers on
    screen are exactly the ones in use. They have four places, or as many as keep two digits of the
    smallest. Any other value, such as 1/6, is kept as it is, and nothing is rounded.

    >>> move_probability(np.array([0.4, 0.35, 0.25]), 0, 0.5)
    array([0.5   , 0.2917, 0.2083])
    """
    if len(theta) == 1:
        return theta
    others = scaled_to_one(np.delete(theta, category))
    if value != round(value, 4):
        return np.insert(others * (1 - value), category, value)
    smallest = max(others[others > 0].min() * (1 - value or 1), 1e-300)
    units = 10 ** max(4, 1 - math.floor(math.log10(smallest)))
    moved = round(value * 10**4) * units // 10**4
    # Each float is a whole multiple of 2⁻¹⁰⁷⁴, so these weights are exact.
    weights = [(top << 1074) // bottom for top, bottom in map(float.as_integer_ratio, others)]
    shares = apportion(weights, units - moved)
    shares.insert(category, moved)
    return np.array([share / units for share in shares])


def add_probability(theta: Floats) -> Floats:
    """θ with one more category, which gets an equal share; the others shrink to make room."""
    return scaled_to_one(np.append(theta * len(theta), 1))
