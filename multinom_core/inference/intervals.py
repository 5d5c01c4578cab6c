"""What the counts say about θ: intervals, and the likelihood."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc, chdtrc, chdtri

from multinom_core.arrays import Floats
from multinom_core.checks import check_labels, check_share
from multinom_core.distribution import Category
from multinom_core.inference.statistics import Labels, check_observed, positions
from multinom_core.labelled import Values, split_labels

if TYPE_CHECKING:
    import pandas as pd

_ENOUGH_FOR_WALD = 100


@dataclass(frozen=True)
class Difference:
    """θ_first − θ_second. `method` is "wald" or "score".

    `exact_p_value` is the sign test's, for no difference. `p_value` is Wald's beside Wald's
    interval, and otherwise the exact one, since a normal approximation fails on small counts.
    """

    estimate: float
    lower: float
    upper: float
    p_value: float
    method: str
    exact_p_value: float


def goodman_bounds(counts: ArrayLike, level: float = 0.95) -> tuple[Floats, Floats, Floats]:
    """Estimates, lower and upper bounds: Wilson's intervals, each at the level 1 − α/J."""
    observed = check_observed(counts)
    n, reach = observed.sum(), chdtri(1, (1 - check_share(level, "The level")) / len(observed))
    shares = observed / n
    far = reach + 2 * observed + np.sqrt(reach * (reach + 4 * observed * (1 - shares)))
    upper = np.where(observed == n, 1, far / (2 * (n + reach)))
    return shares, 2 * observed * shares / far, upper  # the lower root, without cancelling


def proportion_intervals(
    counts: Values, level: float = 0.95, labels: Labels = None
) -> "pd.DataFrame":
    """Goodman's intervals, which cover all the θ_j at once.

    >>> proportion_intervals([20, 12, 8]).round(4)
        estimate   lower   upper
    y1       0.5  0.3230  0.6770
    y2       0.3  0.1609  0.4892
    y3       0.2  0.0911  0.3841
    """
    import pandas as pd  # slow to import, and the page does without it

    bare, names = split_labels(counts, "the counts", labels)
    estimate, lower, upper = goodman_bounds(bare, level)
    columns = {"estimate": estimate, "lower": lower, "upper": upper}
    return pd.DataFrame(columns, index=list(check_labels(names, len(estimate))))


def difference_interval(
    counts: Values,
    first: Category = 0,
    second: Category = 1,
    level: float = 0.95,
    labels: Labels = None,
) -> Difference:
    """One category's lead over another, each given by its label or its position from 0.

    Wald's interval is too short for small counts, so those get Tango's score interval.

    >>> lead = difference_interval([480, 440, 80])
    >>> round(lead.lower, 4), round(lead.upper, 4)
    (-0.0194, 0.0994)
    """
    observed = check_observed(split_labels(counts, "the counts", labels)[0])
    n, reach = int(observed.sum()), float(chdtri(1, 1 - check_share(level, "The level")))
    a, b = observed[positions([first, second], counts, labels)].tolist()
    lead = (a - b) / n
    exact = 1.0 if abs(a - b) < 2 else 2 * float(betainc(max(a, b), min(a, b) + 1, 0.5))
    if min(a, b) >= _ENOUGH_FOR_WALD:
        variance = (n * (a + b) - (a - b) ** 2) / n**3
        margin, p_value = math.sqrt(reach * variance), float(chdtrc(1, lead**2 / variance))
        return Difference(lead, lead - margin, lead + margin, p_value, "wald", exact)
    lower, upper = -_score_bound(b, a, n, reach), _score_bound(a, b, n, reach)
    return Difference(lead, lower, upper, exact, "score", exact)


def _score_bound(a: int, b: int, n: int, reach: float) -> float:
    """The greatest difference that the score test accepts, by bisection."""
    accepted, refused = (a - b) / n, 1.0
    for _ in range(100):
        lead = (accepted + refused) / 2
        # The likeliest θ_second, given this difference, is the root of a quadratic.
        slope = (2 * n - a + b) * lead - a - b
        second = (math.sqrt(max(slope**2 + 8 * n * b * lead * (1 - lead), 0)) - slope) / (4 * n)
        if (a - b - n * lead) ** 2 <= reach * n * (2 * second + lead * (1 - lead)):
            accepted = lead
        else:
            refused = lead
    return accepted
