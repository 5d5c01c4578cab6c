"""An exact test as textbooks define it: list the outcomes, and add up the extreme ones' chances.

The p-value of y is Σ p(x) over the outcomes x whose statistic is at least y's. The faster methods,
`numerics/meet_in_the_middle.py` and `numerics/statistic_transform.py`, are tested against this.
"""

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.distribution import Multinomial
from multinom_core.inference import statistics
from multinom_core.numerics.budget import SECOND, Budget, TooHardError

MOST_LISTED_COUNTS = 100_000  # outcomes × categories: some milliseconds


def p_values(statistic: str, outcomes: Ints, null: Multinomial) -> Floats:
    """Each outcome's p-value, if these are all the outcomes.

    >>> coin = Multinomial(3, [0.5, 0.5])
    >>> p_values("pearson", coin.support(), coin).round(2)
    array([0.25, 1.  , 1.  , 0.25])
    """
    totals = statistics.totals(statistic, outcomes, null)
    least = statistics.least_tie(totals, outcomes, null.mean())
    return upper_tails(totals, null.pmf(outcomes), least)


def upper_tails(values: Floats, chances: Floats, least: Floats) -> Floats:
    """P(value ≥ each of `least`)."""
    order = values.argsort()
    return np.append(chances[order][::-1].cumsum()[::-1], 0)[values[order].searchsorted(least)]


def near_counts(statistic: str, mean: float, limit: float, step: int = 1) -> tuple[Ints, Floats]:
    """One category's counts that score below the limit, and their scores.

    A score is the count's term in the statistic, less the lowest term that any count has.
    """
    # Further out, a term is over the limit, or the count has no chance under θ.
    reach = (limit * mean) ** 0.5 + min(limit, 1000) + 1
    Budget(SECOND / 10).spend(20 * reach / step)
    counts = np.arange(max(int(mean - reach), 0), int(mean + reach) + 1, step)
    terms = statistics.terms(statistic, counts, np.array(mean))
    scores = terms - terms.min()
    return counts[scores < limit], scores[scores < limit]


def near_outcomes(statistic: str, null: Multinomial, limit: float) -> Ints:
    """The outcomes whose scores add up to less than the limit. The rest are all more extreme."""
    outcomes, totals = np.zeros((1, 0), dtype=np.int64), np.zeros(1)
    for mean in null.mean()[:-1]:
        counts, scores = near_counts(statistic, mean, limit)
        if len(outcomes) * len(counts) > 2 * MOST_LISTED_COUNTS:
            raise TooHardError
        sums, used = totals[:, None] + scores, outcomes.sum(axis=1)[:, None] + counts
        row, choice = np.nonzero((sums < limit) & (used <= null.n))
        if len(row) * len(null.theta) > MOST_LISTED_COUNTS:
            raise TooHardError
        outcomes, totals = np.column_stack([outcomes[row], counts[choice]]), sums[row, choice]
    # The last category takes the trials that are left.
    last, mean = null.n - outcomes.sum(axis=1), null.mean()[-1]
    lowest = statistics.terms(statistic, int(mean) + np.arange(2), mean).min()
    totals += statistics.terms(statistic, last, mean) - lowest
    return np.column_stack([outcomes, last])[totals < limit]
