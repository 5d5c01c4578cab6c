"""The exact p-value, by meeting in the middle.

The counts are independent Poisson counts, given their sum, and the statistic is a sum over them.
Each half of the categories lists its partial outcomes as states (subtotal, score), sorted and
with equal states merged. A state that must reach the observed value, whatever the other counts
are, leaves the list, and its mass is kept by subtotal. Then the halves are matched. Masses are
only ever added and multiplied, so a tiny p-value keeps its digits.
"""

import math
from itertools import pairwise

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.inference import states
from multinom_core.inference.states import BITS, LIMIT, Category, Extension, States, TooLargeError
from multinom_core.inference.statistics import terms
from multinom_core.numerics.saddle_point import poisson_terms, stirling_term

_MOST_WORK = 25_000_000  # in states: about a second
_STEP_WORK = 10_000  # what a category costs, however few states there are
_BLOCK = 40_000  # states that fit in the processor's cache
_MOST_COUNTS = 2**19  # that one category can have, which leaves a key room for a score


class ExactTest:
    """The tables of masses, which all statistics share. `log_pmf` is that of the counts."""

    def __init__(self, n: int, expected: Floats, log_pmf: float) -> None:
        self.n, self.work = n, 0
        means, self.repeats = np.unique(expected, return_counts=True)
        # By Bernstein's inequality, the counts left out cannot change p, which is at least the pmf.
        depth = min(-log_pmf, 710) + 36
        self.firsts = (means - np.sqrt(2 * depth * means)).clip(0).astype(np.int64)
        lasts = np.minimum(means + depth / 3 + np.sqrt(depth**2 / 9 + 2 * depth * means) + 1, n)
        sizes = lasts.astype(np.int64) - self.firsts + 1
        self.is_small = sizes.max() <= _MOST_COUNTS and sizes.sum() <= 2 * _MOST_COUNTS
        if self.is_small:
            self.starts = sizes.cumsum() - sizes
            self.counts, self.means = states.runs(self.firsts, sizes), means.repeat(sizes)
            self.masses = np.exp(-poisson_terms(self.counts, self.means))

    def p_value(self, statistic: str, least: float) -> float | None:
        """P(the sum of terms ≥ least), or None if that is too much work."""
        self.work = _STEP_WORK * self.repeats.sum()
        if not self.is_small or self.work > _MOST_WORK:
            return None
        table = terms(statistic, self.counts, self.means)
        lowest = np.minimum.reduceat(table, self.starts)
        if (room := least - lowest @ self.repeats) <= 0:
            return 1.0
        categories = []
        for j, start in enumerate(self.starts):
            span = slice(start, self.starts[j + 1] if j + 1 < len(lowest) else None)
            places = np.flatnonzero(table[span] - lowest[j] < room)
            scores = np.rint((table[span][places] - lowest[j]) / room * LIMIT).astype(np.int64)
            category = Category(self.firsts[j], self.masses[span], places, scores)
            categories += [category] * self.repeats[j]
        sizes = np.log([len(category.places) + 1 for category in categories]).cumsum()
        middle = np.abs(sizes[:-1] - sizes[-1] / 2).argmin() + 1
        rare, common = categories[:middle], categories[middle:]
        try:
            left = self._half(rare, common)
            mass = self._match(left, left if rare == common else self._half(common, rare))
        except TooLargeError:
            return None
        return min(mass * math.exp(stirling_term(np.array([self.n]))[0]), 1.0)

    def _half(self, own: list[Category], others: list[Category]) -> Extension:
        """The categories' states. Those with the last one are many, so they stay unbuilt."""
        half, before = States(0, np.zeros(1, dtype=np.int64), np.ones(1), np.zeros(1)), 1
        floors = self._floors(others + own[:0:-1])[len(others) - 1 :]
        for category in own:
            if (cells := len(half.subtotals) * len(category.places)) > states.MOST_STATES:
                raise TooLargeError
            self._spend(cells + len(half.extreme) * len(category.masses) // 100)
            extension = Extension(half, category, self.n, *floors.pop())
            self._spend(size := extension.sizes.sum())
            if floors:
                # The list will go on growing, so a hopeless case can stop while it is cheap.
                if size > _BLOCK and size * (len(half.keys) / before / 2) > _MOST_WORK:
                    raise TooLargeError
                before, half = max(len(half.keys), 1), _built(extension)
        return extension

    def _floors(self, categories: list[Category]) -> list[tuple[int, Ints]]:
        """For the first 1, 2, … categories: their lowest subtotal, and each subtotal's least score.

        Terms are convex, so each further trial goes where it adds least.
        """
        first, score, rises, floors = 0, 0, np.zeros(0, dtype=np.int64), []
        for category in categories:
            first, score = first + category.first + category.places[0], score + category.scores[0]
            rises = np.sort(np.append(rises, np.diff(category.scores)))[: max(self.n - first, 0)]
            self._spend(5 * len(rises))  # they are all kept, so this bounds their memory too
            floors.append((first, np.append(score, rises).cumsum()))
        return floors

    def _match(self, left: Extension, right: Extension) -> float:
        """The Poisson mass of the pairs that add up to n and reach the limit."""
        total = self.n - left.first - right.first
        own = np.arange(max(total - len(right.extreme) + 1, 0), min(total + 1, len(left.extreme)))
        self._spend(right.sizes.sum() * (left is right))
        mass = left.extreme[own] @ right.extreme[total - own]
        for low, high in _blocks(left.sizes[own] + right.sizes[total - own]):
            mine, theirs = own[low:high], total - own[low:high]
            a = b = left.block(mine[0], mine[-1] + 1)
            if left is not right or mine[0] != theirs[-1]:
                b = right.block(theirs[-1], theirs[0] + 1)
            mass += a.extreme[mine] @ b.listed[theirs] + a.listed[mine] @ b.extreme[theirs]
            if len(b.keys):
                wanted = total + 1 - np.array([b.subtotals[-1] + 1, b.subtotals[0]])
                span = slice(*a.keys.searchsorted(wanted << BITS))
                keys = a.keys[span][::-1]
                _, tails = b.cut(total - (keys >> BITS), LIMIT - (keys & (LIMIT - 1)))
                mass += a.masses[span] @ tails[::-1]
        return float(mass)

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > _MOST_WORK:
            raise TooLargeError


def _blocks(sizes: Ints) -> "pairwise[tuple[int, int]]":
    """Ranges of subtotals that have about a block of states each."""
    ends = np.flatnonzero(np.diff(sizes.cumsum() // _BLOCK)) + 1
    return pairwise(sorted({0, *ends.tolist(), len(sizes)}))


def _built(extension: Extension) -> States:
    if extension.sizes.sum() <= _BLOCK:
        return extension.block(0, len(extension.sizes))
    keys, masses = [], []
    for low, high in _blocks(extension.sizes):
        block = extension.block(low, high)
        keys.append(block.keys)
        masses.append(block.masses)
        if sum(map(len, keys)) > states.MOST_STATES:
            raise TooLargeError
    return States(extension.first, np.concatenate(keys), np.concatenate(masses), extension.extreme)
