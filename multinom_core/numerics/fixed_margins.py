"""A statistic over the tables that have given row and column totals: all of them, or a sample.

Both fill a table cell by cell. What its row and its column have left bounds a cell from above, and
what the later columns cannot take bounds it from below, so every partial table can be finished.
Among random tables, the cell is hypergeometric: the row draws its cases from those that are left.
Unlike the usual samplers, which hold n cases or n factorials, this takes the same room at any n.
"""

import numpy as np

from multinom_core.arrays import Floats, Ints, Seed
from multinom_core.checks import generator
from multinom_core.errors import InputError
from multinom_core.inference.statistics import terms
from multinom_core.numerics.budget import SECOND, Budget

_MOST_DEALT = 10**9 - 1  # NumPy's limit for a hypergeometric


def expected_counts(table: Ints) -> Floats:
    """Row total × column total / n."""
    return np.outer(table.sum(axis=1), table.sum(axis=0) / table.sum())


def listed_totals(statistic: str, table: Ints) -> tuple[Floats, Floats]:
    """Every table's sum of terms, and its chance. No row or column may be empty."""
    table = table.T if len(table) < table.shape[1] else table  # so that less is carried along
    sizes, expected, last = table.sum(axis=1), expected_counts(table), table.shape[1] - 1
    left, totals, surprises = table.sum(axis=0)[:, None], np.zeros(1), np.zeros(1)
    budget = Budget(SECOND / 4)
    for (i, j), mean in np.ndenumerate(expected):
        if j == 0:
            wanted = np.full(len(totals), sizes[i])
        if i == len(table) - 1 or j == last:  # the last row and column have no choice
            cell = np.minimum(wanted, left[j])
        else:
            low = np.maximum(wanted - left[j + 1 :].sum(axis=0), 0)
            choices = np.minimum(wanted, left[j]) - low + 1
            # No partial table is ever dropped, so a new one pays at once for all its later cells.
            added = choices.sum(dtype=float) - len(totals)
            budget.spend(added * (table.size - i * len(left) - j) * (len(left) + 6))
            parent = np.repeat(np.arange(len(totals)), choices)
            cell = np.arange(len(parent)) + (low + choices - choices.cumsum())[parent]
            left, wanted = left.take(parent, axis=1), wanted[parent]
            totals, surprises = totals[parent], surprises[parent]
        left[j] -= cell
        wanted -= cell
        totals += _terms(statistic, cell, mean)
        surprises += _terms("probability", cell, mean)
    # With the margins fixed, 1/∏ y! is proportional to the cells' Poisson probabilities.
    chances = np.exp((surprises.min() - surprises) / 2)
    return totals, chances / chances.sum()


def random_totals(statistic: str, table: Ints, draws: int, rng: Seed) -> Floats:
    """The sum of terms for each of some random tables."""
    if table.sum() > _MOST_DEALT:
        raise InputError(
            f"The table has {table.sum():,} cases, and at most {_MOST_DEALT:,} can be simulated. "
            "Merge its rare groups or categories, so that χ² can be trusted."
        )
    random, totals = generator(rng), np.zeros(draws)
    left = np.tile(table.sum(axis=0)[:, None], draws)
    for (i, j), mean in np.ndenumerate(expected_counts(table)):
        if j == 0:
            wanted, later = np.full(draws, table[i].sum()), left.sum(axis=0)
        later -= left[j]
        if i == len(table) - 1 or j == len(left) - 1:
            cell = np.minimum(wanted, left[j])
        else:
            cell = random.hypergeometric(left[j], later, wanted)
        left[j] -= cell
        wanted -= cell
        totals += _terms(statistic, cell, mean)
    return totals


def _terms(statistic: str, cell: Ints, mean: Floats | np.float64) -> Floats:
    """A cell takes few values, so each is worked out once."""
    low = cell.min()
    return terms(statistic, np.arange(low, cell.max() + 1), np.asarray(mean))[cell - low]
