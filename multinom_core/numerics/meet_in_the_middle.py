"""The exact p-value without listing every outcome. `inference/listing.py` has the definition.

600 rolls of a die have 7 × 10¹¹ outcomes. Three ideas bring them down to a few thousand states.

1. The counts are independent Poisson counts, given that they add up to n, and the statistic is a
   sum of one term for each. So outcomes can be built a category at a time, multiplying masses and
   adding scores, and those that agree so far can merge (see `partial_outcomes`).
2. A partial outcome that must reach the observed value, whatever the other counts are, need not be
   followed. It is extreme: it leaves the list, and only its mass is kept, by subtotal.
3. Each half of the categories gets its own list. A left state with subtotal t and score s makes an
   extreme outcome with every right state that has subtotal n − t and scores at least LIMIT − s.
   One binary search finds them, so the work is the sum of the lists' lengths, not their product.

Masses are only ever added and multiplied, so a tiny p-value keeps its digits.
"""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.numerics.budget import SECOND, Budget, TooHardError
from multinom_core.numerics.partial_outcomes import (
    BITS,
    LIMIT,
    MOST_STATES,
    Extension,
    ScoredCounts,
    States,
    runs,
)
from multinom_core.numerics.saddle_point import poisson_terms, stirling_term

_STATE_STEPS = 4
_CATEGORY_STEPS = 40_000  # however few states there are
_BLOCK = 40_000  # states that fit in the processor's cache
_MOST_COUNTS = 2**19  # that one category can have, which leaves a key room for a score


class ExactTails:
    """The tables of masses, which all statistics share. `log_pmf` is that of the observed counts.

    Here and in `tail`, too much work raises `TooHardError`.
    """

    def __init__(self, n: int, expected: Floats, log_pmf: float) -> None:
        self.n = n
        means, self.repeats = np.unique(expected, return_counts=True)
        # By Bernstein's inequality, the counts left out cannot change p, which is at least the pmf.
        depth = min(-log_pmf, 710) + 36
        self.firsts = (means - np.sqrt(2 * depth * means)).clip(0).astype(np.int64)
        lasts = np.minimum(means + depth / 3 + np.sqrt(depth**2 / 9 + 2 * depth * means) + 1, n)
        sizes = lasts.astype(np.int64) - self.firsts + 1
        if sizes.max() > _MOST_COUNTS or sizes.sum() > 2 * _MOST_COUNTS:
            raise TooHardError
        self.starts = sizes.cumsum() - sizes
        self.counts, self.means = runs(self.firsts, sizes), means.repeat(sizes)
        self.masses = np.exp(-poisson_terms(self.counts, self.means))

    def tail(self, terms: Callable[[Ints, Floats], Floats], least: float) -> float:
        """P(Σ terms(y, nθ) ≥ least), for terms that are convex in y."""
        self.budget = Budget(SECOND)
        self.budget.spend(_CATEGORY_STEPS * self.repeats.sum())
        table = terms(self.counts, self.means)
        # A score is a term less its category's lowest, so a partial sum can only grow.
        lowest = np.minimum.reduceat(table, self.starts)
        if (room := least - lowest @ self.repeats) <= 0:
            return 1.0
        categories = []
        for j, start in enumerate(self.starts):
            span = slice(start, self.starts[j + 1] if j + 1 < len(lowest) else None)
            places = np.flatnonzero(table[span] - lowest[j] < room)
            scores = np.rint((table[span][places] - lowest[j]) / room * LIMIT).astype(np.int64)
            category = ScoredCounts(self.firsts[j], self.masses[span], places, scores)
            categories += [category] * self.repeats[j]
        # The halves are even when the products of their numbers of counts are.
        sizes = np.log([len(category.places) + 1 for category in categories]).cumsum()
        middle = np.abs(sizes[:-1] - sizes[-1] / 2).argmin() + 1
        rare, common = categories[:middle], categories[middle:]
        left = self._half(rare, common)
        mass = self._match(left, left if rare == common else self._half(common, rare))
        # Bayes' rule: divide by the Poisson chance that the total is n.
        return min(mass * math.exp(stirling_term(np.array([self.n]))[0]), 1.0)

    def _half(self, own: list[ScoredCounts], others: list[ScoredCounts]) -> Extension:
        """The categories' states. Those with the last one are many, so they stay unbuilt."""
        half, before = States(0, np.zeros(1, dtype=np.int64), np.ones(1), np.zeros(1)), 1
        floors = self._floors(others + own[:0:-1])[len(others) - 1 :]
        for category in own:
            if (cells := len(half.subtotals) * len(category.places)) > MOST_STATES:
                raise TooHardError
            self._spend(cells + len(half.extreme) * len(category.masses) // 100)
            extension = Extension(half, category, self.n, *floors.pop())
            self._spend(size := extension.sizes.sum())
            if floors:
                # The list will go on growing, so a hopeless case can stop while it is cheap.
                if size > _BLOCK and _STATE_STEPS * size * len(half.keys) / before > 2 * SECOND:
                    raise TooHardError
                before, half = max(len(half.keys), 1), _built(extension)
        return extension

    def _floors(self, categories: list[ScoredCounts]) -> list[tuple[int, Ints]]:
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
        # Pairs of two extreme halves; then, block by block, of one; then of two listed states.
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

    def _spend(self, states: int) -> None:
        self.budget.spend(_STATE_STEPS * states)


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
        if sum(map(len, keys)) > MOST_STATES:
            raise TooHardError
    return States(extension.first, np.concatenate(keys), np.concatenate(masses), extension.extreme)
