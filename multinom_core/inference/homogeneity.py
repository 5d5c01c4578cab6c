"""Do several groups share one θ? A table has a row for each group, and a column for each category.

If they do, θ is estimated by the column totals over n, and a cell expects its row's total times
that. Given the totals of the rows and the columns, the unknown θ drops out: a table's chance is
∝ 1/∏ y!, as if the n cases were dealt into the groups at random. The p-value adds up the chances
of the tables whose statistic is at least the one seen.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import chdtrc

from multinom_core.arrays import Floats, Ints, Seed
from multinom_core.checks import check_labels
from multinom_core.distribution import Multinomial
from multinom_core.errors import InputError
from multinom_core.inference import goodness, statistics
from multinom_core.inference.goodness import SEED, GoodnessOfFit
from multinom_core.labelled import split_labels
from multinom_core.numerics.budget import TooHardError
from multinom_core.numerics.fixed_margins import expected_counts, listed_totals, random_totals


@dataclass(frozen=True, eq=False)
class Homogeneity(GoodnessOfFit):
    """`counts`, `expected`, `residuals` and `shares` are tables. `null` has the pooled θ."""

    groups: tuple[str, ...] = ()

    @property
    def expected(self) -> Floats:
        """Each group's total times the pooled θ."""
        return expected_counts(self.counts)

    @property
    def row_shares(self) -> Floats:
        """Each group's own y/n. An empty group has zeros."""
        return self.counts / self.counts.sum(axis=1, keepdims=True).clip(1)


def homogeneity_test(table: Any, statistic: str = "pearson", rng: Seed = SEED) -> Homogeneity:
    """The chance, if the rows share one θ, of rows that differ at least as much as these.

    The table is a list of rows, a DataFrame, or a mapping from each group to its counts. With the
    statistic "probability", this is Fisher's exact test.

    >>> test = homogeneity_test([[3, 1], [1, 3]])
    >>> test.statistic, round(70 * test.p_value), test.method
    (2.0, 34, 'exact')
    """
    counts, groups, labels = checked_table(table)
    null = Multinomial(int(counts.sum()), counts.sum(axis=0) / counts.sum(), labels)
    seen = without_empty(counts)
    expected, (rows, columns) = expected_counts(seen), seen.shape
    total = float(statistics.terms(statistics.check_statistic(statistic), seen, expected).sum())
    least = statistics.least_tie(total, seen.ravel(), expected.ravel())
    df, value = (rows - 1) * (columns - 1), max(total - table_origin(statistic, seen), 0.0)
    approximate = float(chdtrc(df, value)) if df else 1.0
    common = counts, null, statistic, value, df, columns - 1, approximate
    with suppress(TooHardError):
        totals, chances = listed_totals(statistic, seen)
        p_value = chances[totals >= least].sum() / chances.sum()
        return Homogeneity(*common, float(p_value), "exact", groups=groups)
    if goodness.suits_chi_square(expected):
        return Homogeneity(*common, approximate, "chi-square", groups=groups)
    drawn = random_totals(statistic, seen, goodness.draws_for(seen.size), rng)
    p_value, interval, draws = goodness.simulated_p_value(drawn, least)
    return Homogeneity(*common, p_value, "simulated", interval, draws, groups)


def without_empty(counts: Ints) -> Ints:
    """The table without its rows and columns of zeros, which say nothing."""
    return counts[counts.any(axis=1)][:, counts.any(axis=0)]


def table_origin(statistic: str, counts: Ints) -> float:
    """The total at which the statistic is 0. For the third, each cell is at its own mode, ⌊μ⌋."""
    expected = expected_counts(counts)
    at_modes = statistics.terms(statistic, expected.astype(np.int64), expected).sum()
    return float(at_modes) if statistic == "probability" else 0.0


def checked_table(table: Any) -> tuple[Ints, tuple[str, ...], tuple[str, ...]]:
    """The counts, and the names of the groups and the categories. Rows are matched by label."""
    rows, groups = split_labels(table.T if hasattr(table, "columns") else table, "the groups")
    try:
        labels = split_labels(rows[0], "a group")[1]
        rows = [split_labels(row, "a group", labels)[0] for row in rows]
        sizes = {len(row) for row in rows}
    except (TypeError, IndexError):
        rows, sizes = [], set()
    if len(rows) < 2 or len(sizes) > 1 or min(sizes) < 2:
        raise InputError(
            "Give two or more groups, each with a count for the same two or more categories."
        )
    counts = statistics.check_observed([y for row in rows for y in row]).reshape(len(rows), -1)
    groups = groups or tuple(f"Group {i + 1}" for i in range(len(rows)))
    return counts, check_labels(groups, len(rows)), check_labels(labels, counts.shape[1])
