"""The normal distribution with a multinomial's mean and covariance."""

import math

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.distribution import Multinomial


def normal_curve(distribution: Multinomial, category: int) -> tuple[Floats, Floats]:
    """Counts, and one category's normal density at them. Both are empty if its count is fixed."""
    sd = distribution.sd()[category]
    if sd == 0:
        return np.empty(0), np.empty(0)
    z = np.linspace(-4, 4, 81)
    density = np.exp(-z * z / 2) / (sd * math.sqrt(2 * math.pi))
    return distribution.mean()[category] + sd * z, density


def normal_ellipse(three: Multinomial, level: float) -> Floats:
    """Points, as three counts, around the region that holds `level` of the normal's mass."""
    variances, directions = np.linalg.eigh(three.cov())
    # The counts add up to n, so the smallest variance is 0 and two dimensions are left.
    radii = np.sqrt(-2 * math.log1p(-level) * variances[1:].clip(0))
    angle = np.linspace(0, 2 * np.pi, 61)
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    return three.mean() + circle * radii @ directions[:, 1:].T
