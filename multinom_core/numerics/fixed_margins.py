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
    left, totals, surprises = table.sum(axis=0)[None], np.zeros(1), np.zeros(1)
    budget = Budget(SECOND / 4)
    for size, means in zip(table.sum(axis=1), expected_counts(table), strict=True):
        wanted = np.full(len(left), size)
        for j, mean in enumerate(means):
            low = np.maximum(wanted - left[:, j + 1 :].sum(axis=1), 0)
            choices = np.minimum(wanted, left[:, j]) - low + 1
            budget.spend(choices.sum(dtype=float) * (len(means) + 6))
            parent = np.repeat(np.arange(len(left)), choices)
            cell = np.arange(len(parent)) + (low + choices - choices.cumsum())[parent]
            left, wanted = left[parent], wanted[parent] - cell
            left[:, j] -= cell
            totals = totals[parent] + _terms(statistic, cell, mean)
            surprises = surprises[parent] + _terms("probability", cell, mean)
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
    for size, means in zip(table.sum(axis=1), expected_counts(table), strict=True):
        wanted, later = np.full(draws, size), left.sum(axis=0)
        for column, mean in zip(left, means, strict=True):
            later -= column
            cell = random.hypergeometric(column, later, wanted)
            column -= cell
            wanted -= cell
            totals += _terms(statistic, cell, mean)
    return totals


def _terms(statistic: str, cell: Ints, mean: Floats) -> Floats:
    """A cell takes few values, so each is worked out once."""
    low = cell.min()
    return terms(statistic, np.arange(low, cell.max() + 1), mean)[cell - low]
