"""Millions of outcomes, visited without being listed.

A table of every outcome has a column for each category, and most events need only a sum or two of
them. So the categories are filled in one at a time, and a row keeps only the trials that are left
and those running values. Each row then branches into one for every count that the next category
can take. Rows go on in chunks, depth first, which bounds the memory. A row with no trials left is
finished at once, so hundreds of empty categories cost it nothing.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from multinom_core.arrays import Ints

Values = list[NDArray[Any]]  # an array for each running value, with an entry for each row


class Running(NamedTuple):
    """A value built up over the categories: `part(category, counts)` is each one's share."""

    combine: np.ufunc
    part: Callable[[Any, Ints], NDArray[Any]]
    start: int = 0


def walk(n: int, low: Ints, high: Ints, running: Sequence[Running]) -> Iterator[Values]:
    """The running values of every outcome whose counts lie between `low` and `high`."""
    order = np.argsort(high - low, kind="stable")  # the widest last, where it takes what is left
    low, room, last = low[order], (high - low)[order], len(low) - 1
    room_after = np.cumsum(room[::-1].astype(object))[::-1] - room
    # What the categories from j on contribute when they all stay at their lowest.
    rests = [each.combine.accumulate(each.part(order, low)[::-1])[::-1] for each in running]
    chunk = min(max(2**22 // (len(low) * len(running)), 2**10), 2**15)

    def combined(values: Values, parts: Iterator[Any]) -> Values:
        return [each.combine(*pair) for each, *pair in zip(running, values, parts, strict=True)]

    def extended(values: Values, j: int, counts: Ints) -> Values:
        return combined(values, (each.part(order[j], counts) for each in running))

    # Each entry: the next category, the rows' spare trials, their values, and the branches done.
    waiting = [(0, np.array([n - low.sum()]), [np.array([each.start]) for each in running], 0)]
    while waiting:
        j, spare, values, done = waiting.pop()
        if j == last:
            yield extended(values, j, low[j] + spare)
            continue
        most = np.minimum(spare, room[j])
        ends = np.cumsum(most - np.maximum(spare - min(room_after[j], n), 0) + 1)
        to_do = int(ends[-1]) - done
        # Even pieces, because a small leftover would still pass through every category.
        stop = done + math.ceil(to_do / math.ceil(to_do / chunk))
        if stop < ends[-1]:
            waiting.append((j, spare, values, stop))
        branches = np.diff(ends.clip(done, stop), prepend=done)
        taken = (most - ends).repeat(branches) + np.arange(done + 1, stop + 1)
        values = extended([each.repeat(branches) for each in values], j, low[j] + taken)
        spare = spare.repeat(branches) - taken
        if j + 1 < last and (is_done := spare == 0).any():
            yield combined([each[is_done] for each in values], (rest[j + 1] for rest in rests))
            spare, values = spare[~is_done], [each[~is_done] for each in values]
        if len(spare):
            waiting.append((j + 1, spare, values, 0))
