"""The part of a pmf that a picture can hold, whatever n is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.distribution import Multinomial, compositions


@dataclass(frozen=True)
class Window:
    """Outcomes (the last axis holds the counts) with their exact probabilities.

    `spans` gives each free count's lowest and highest value. `steps` are 1 unless there were too
    many outcomes, and only every step-th count is listed.
    """

    distribution: Multinomial
    outcomes: Ints
    pmf: Floats
    spans: tuple[tuple[int, int], ...]
    steps: tuple[int, ...]

    def refined(self, most: int) -> "Window":
        """The same spans with the skipped counts put back, up to `most` values along each axis."""
        return self if max(self.steps) == 1 else _grid(self.distribution, self.spans, most)


def whole_window(distribution: Multinomial) -> Window:
    """Every way to share out n, the impossible ones too, so that the picture keeps its shape."""
    outcomes = compositions(distribution.n, len(distribution.theta))
    return Window(distribution, outcomes, distribution.pmf(outcomes), ((0, distribution.n),), (1,))


def mass_window(distribution: Multinomial, most: int) -> Window:
    """A grid over all counts but the last, with at most `most` values along each axis.

    It spans 0…n where that fits, and otherwise a range that carries the mass.
    """
    n = distribution.n
    if len(distribution.theta) == 1:
        return Window(distribution, np.array([[n]]), np.ones(1), ((n, n),), (1,))
    free = zip(distribution.mean()[:-1].tolist(), distribution.sd().tolist(), strict=False)
    spans = [(0, n) if n < most else _steady_span(mean, sd, n) for mean, sd in free]
    return _grid(distribution, spans, most)


def _grid(distribution: Multinomial, spans: Sequence[tuple[int, int]], most: int) -> Window:
    steps = [math.ceil((high - low + 1) / most) for low, high in spans]
    centre = np.zeros(len(spans), dtype=np.int64) if max(steps) == 1 else distribution.mode()
    if max(steps) <= 2 * min(steps):
        # A thin ridge y₁ + y₂ ≈ n shows only on a grid with equal steps that meets the mode.
        steps = [max(steps)] * len(steps)
    axes = [
        np.arange(low + (through - low) % step, high + 1, step)
        for (low, high), step, through in zip(spans, steps, centre.tolist(), strict=False)
    ]
    grid = np.meshgrid(*axes, indexing="ij")
    outcomes = np.stack([*grid, distribution.n - sum(grid)], axis=-1)
    return Window(distribution, outcomes, distribution.pmf(outcomes), tuple(spans), tuple(steps))


def _steady_span(mean: float, sd: float, n: int) -> tuple[int, int]:
    """At least 4 SDs each side, on a coarse ladder, so that small changes of θ leave it alone."""
    rung = 1.6 ** math.ceil(math.log(max(sd, 1.5), 1.6))
    centre = round(mean / (3 * rung)) * 3 * rung
    return max(math.floor(centre - 5.5 * rung), 0), min(math.ceil(centre + 5.5 * rung), n)
