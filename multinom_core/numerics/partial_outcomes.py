"""Lists of partial outcomes, for `meet_in_the_middle`.

Once the first few counts are chosen, only two things about them matter to the rest: how many trials
they use, their subtotal, and how much they add to the statistic, their score. That pair is a state.
Choices with the same state merge, and their Poisson masses add.

Scores are whole numbers, scaled so that LIMIT stands for the observed statistic. A state is then
one key, subtotal × LIMIT + score. Sorted keys fall into one run for each subtotal, with scores
rising along it, so one binary search finds the states of a subtotal that lie below a score.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.numerics.budget import TooHardError

MOST_STATES = 1_200_000  # held at one time, which bounds the memory
BITS = 43
LIMIT = 1 << BITS


@dataclass(frozen=True, eq=False)
class ScoredCounts:
    """One category's Poisson masses, for the counts from `first` on.

    Those at `places` score below the limit, and have these `scores`.
    """

    first: int
    masses: Floats
    places: Ints
    scores: Ints


@dataclass(frozen=True)
class States:
    """Sorted keys, whose subtotals count from `first`.

    `extreme` is the mass, by subtotal, of those that left the list because they must reach the
    limit whatever the other counts are.
    """

    first: int
    keys: Ints
    masses: Floats
    extreme: Floats

    @cached_property
    def subtotals(self) -> Ints:
        """Every subtotal from the first state's to the last one's."""
        ends = self.keys[[0, -1]] >> BITS if len(self.keys) else (0, -1)
        return np.arange(ends[0], ends[1] + 1)

    @cached_property
    def starts(self) -> Ints:
        """Where each subtotal's states begin."""
        return self.keys.searchsorted(np.arange(len(self.extreme) + 1) << BITS)

    @cached_property
    def listed(self) -> Floats:
        """The mass of the states, by subtotal."""
        return np.bincount(self.keys >> BITS, self.masses, len(self.extreme)).astype(float)

    def cut(self, subtotals: Ints, scores: Ints) -> tuple[Ints, Floats]:
        """How many of a subtotal's states lie below a score, and the mass of the others."""
        below = self.keys.searchsorted((subtotals << BITS) + scores) - self.starts[subtotals]
        lengths = self.starts[self.subtotals + 1] - self.starts[self.subtotals]
        longest = lengths.max(initial=0)
        if len(lengths) * longest > 5 * MOST_STATES:
            raise TooHardError
        # A row for each subtotal: one running sum over them all would lose the small masses.
        tails = np.zeros((len(lengths), longest + 1))
        tails[np.arange(longest + 1) < lengths[:, None]] = self.masses
        np.cumsum(tails[:, ::-1], axis=1, out=tails[:, ::-1])
        return below, tails[subtotals - self.subtotals[:1], below]


class Extension:
    """The states with one more category: counted at once, but built only a block at a time.

    `floor` is the least score that the remaining categories can add, if they hold `rest`,
    `rest` + 1, … of the n trials.
    """

    def __init__(self, old: States, category: ScoredCounts, n: int, rest: int, floor: Ints) -> None:
        self.old, self.first = old, old.first + category.first
        # What was extreme stays so with any count, and any state is so with a far-out count.
        outside, masses = category.masses.copy(), category.masses[category.places]
        outside[category.places] = 0
        extreme = np.convolve(old.extreme, category.masses) + np.convolve(old.listed, outside)
        left = n - self.first - rest - np.arange(len(extreme))
        floor = np.where((left >= 0) & (left < len(floor)), floor.take(left, mode="clip"), LIMIT)
        # For each count and old subtotal, only the states that score below `room` can still end
        # below the limit. They are kept, and the others' mass is extreme.
        new = category.places[:, None] + old.subtotals
        room = (LIMIT - category.scores[:, None] - floor[new]).clip(0, LIMIT)
        self.kept, lost = old.cut(old.subtotals, room)
        extreme += np.bincount(new.ravel(), (lost * masses[:, None]).ravel(), len(extreme))
        self.extreme = extreme[: n - self.first + 1]
        self.sizes = np.bincount(new.ravel(), self.kept.ravel(), len(self.extreme)).astype(np.int64)
        self.places, self.masses = category.places, masses
        self.shifts = (category.places << BITS) + category.scores

    def block(self, low: int, high: int) -> States:
        """The states with low ≤ subtotal < high. Those that differ only by rounding are merged."""
        old, rows = self.old, len(self.old.subtotals)
        # Each pair of a count and an old subtotal extends the first `kept` states of one run.
        offsets = self.places + (old.subtotals[0] if rows else 0)
        firsts, lasts = (low - offsets).clip(0, rows), (high - offsets).clip(0, rows)
        count, row = np.arange(len(firsts)).repeat(lasts - firsts), runs(firsts, lasts - firsts)
        kept = self.kept[count, row]
        if kept.sum() > MOST_STATES:
            raise TooHardError
        parents = runs(old.starts[old.subtotals[row]], kept)
        keys = old.keys[parents] + self.shifts[count].repeat(kept)
        order = keys.argsort()
        keys, masses = keys[order], (old.masses[parents] * self.masses[count].repeat(kept))[order]
        is_same = keys[1:] - keys[:-1] <= 8
        if 20 * np.count_nonzero(is_same) > len(keys):  # or else merging costs more than it saves
            firsts = np.flatnonzero(np.append(True, ~is_same))
            keys, masses = keys[firsts], np.add.reduceat(masses, firsts)
        return States(self.first, keys, masses, self.extreme)


def runs(firsts: Ints, sizes: Ints) -> Ints:
    """Runs of consecutive numbers, end to end."""
    return np.arange(sizes.sum()) + (firsts - sizes.cumsum() + sizes).repeat(sizes)
