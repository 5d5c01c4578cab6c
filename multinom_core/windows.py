"""The part of a pmf that a picture can hold, whatever n is."""

import math
from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.distribution import Multinomial, compositions


@dataclass(frozen=True)
class Window:
    """Outcomes (the last axis holds the counts) with their exact probabilities.

    `step` is 1 unless there were too many outcomes, and only every step-th count is listed.
    """

    outcomes: Ints
    pmf: Floats
    step: int = 1


def whole_window(distribution: Multinomial) -> Window:
    """Every way to share out n, the impossible ones too, so that the picture keeps its shape."""
    outcomes = compositions(distribution.n, len(distribution.theta))
    return Window(outcomes, distribution.pmf(outcomes))


def mass_window(distribution: Multinomial, most: int) -> Window:
    """A grid over all counts but the last, with at most `most` values along each axis.

    It spans 0…n where that fits, and otherwise the range that carries the mass.
    """
    n, theta = distribution.n, distribution.theta[:-1]
    reach = np.ceil(4.5 * np.sqrt(n * theta * (1 - theta))) + 4
    if n < most:
        reach[:] = n
    steps = [1 if n < most else math.ceil(each / ((most - 1) // 2)) for each in reach]
    if max(steps) <= 2 * min(steps):
        # A thin ridge y₁ + y₂ ≈ n shows only on a grid with equal steps.
        steps = [max(steps)] * len(steps)
    axes = []
    for centre, span, step in zip(distribution.mode(), reach, steps, strict=False):
        counts = centre + step * np.arange(-(span // step), span // step + 1, dtype=np.int64)
        axes.append(counts[(counts >= 0) & (counts <= n)])
    grid = np.meshgrid(*axes, indexing="ij")
    outcomes = np.stack([*grid, n - sum(grid)], axis=-1)
    return Window(outcomes, distribution.pmf(outcomes), max(steps))
