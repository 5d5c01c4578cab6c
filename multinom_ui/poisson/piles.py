"""How the kept draws compare with the multinomial while they pile up."""

from collections.abc import Sequence

import numpy as np

from multinom_core import FilteredDraws
from multinom_core.arrays import Floats, Ints
from multinom_ui.plotting.windows import whole_window


class Pile:
    """The kept draws on each outcome of one count or two, beside the exact pmf."""

    def __init__(self, draws: FilteredDraws, categories: Sequence[int]) -> None:
        window = whole_window(draws.distribution.keep(categories))
        self.outcomes, self.pmf = window.outcomes, window.pmf
        # Read as the digits of a number, the outcomes are in rising order.
        digits = (draws.distribution.n + 1) ** np.arange(len(categories))[::-1]
        codes = self.outcomes[:, : len(categories)] @ digits
        self._landed = codes.searchsorted(draws.counts[draws.kept][:, categories] @ digits)

    def counts(self, kept: int | None = None) -> Ints:
        """How many of the kept draws, or of the first so many, landed on each outcome."""
        return np.bincount(self._landed[:kept], minlength=len(self.pmf))

    def shares(self, kept: int | None = None) -> Floats:
        """As shares of all that are kept in the end, so that the pile grows towards the pmf."""
        return self.counts(kept) / max(len(self._landed), 1)


def distance(piles: Sequence[Pile], kept: int) -> tuple[float, float]:
    """The piles' mean distance from the pmf, and about what true multinomial draws would give.

    It is the total variation distance, ½ Σ |share − pmf|, and NaN while nothing is kept.
    """
    if not kept:
        return np.nan, np.nan
    pmf = np.concatenate([pile.pmf for pile in piles])
    shares = np.concatenate([pile.counts(kept) for pile in piles]) / kept
    # A binomial share's mean absolute error: the normal's, or a rare outcome's if that is less.
    variance = pmf * (1 - pmf)
    errors = np.minimum(np.sqrt(2 / np.pi * variance / kept), 2 * variance)
    return np.abs(shares - pmf).sum() / (2 * len(piles)), errors.sum() / (2 * len(piles))


def correlation(pairs: Ints) -> float:
    """The correlation of two columns; NaN until both vary."""
    x, y = (pairs - pairs[:1]).T.astype(float, order="C")  # whole numbers, whose sums are exact
    size, sum_x, sum_y = len(pairs), x.sum(), y.sum()
    spreads = (size * (x @ x) - sum_x**2) * (size * (y @ y) - sum_y**2)
    return (size * (x @ y) - sum_x * sum_y) / np.sqrt(spreads) if spreads else np.nan
