"""What the two Poisson animations share: their pace, their range and their pointer."""

from collections.abc import Sequence

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_ui.plotting.chart import PAPER
from multinom_ui.plotting.traces import Trace, marks

_LEAPS = 45


def moments(draws: int, singles: int, also: Sequence[int] = ()) -> Ints:
    """The numbers of draws to show: one at a time at first, and then in ever longer leaps."""
    leaps = np.linspace(singles ** (1 / 3), draws ** (1 / 3), _LEAPS) ** 3
    return np.array(sorted({*range(1, singles), *also, *map(round, leaps.tolist())}))


def visible_counts(pmf: Floats) -> Ints:
    """The counts that are likely enough to see, or all of them if they are few."""
    if len(pmf) <= 17:
        return np.arange(len(pmf))
    seen = np.flatnonzero(pmf > 3e-4 * pmf.max())
    return np.arange(0 if seen[-1] <= 30 else seen[0], max(seen[-1], 4) + 1)


def pointer() -> Trace:
    """A mark on the axis for the latest draw. Its place is still to be given."""
    return marks({}, symbol="triangle-up", size=14, line={"color": PAPER, "width": 1})
