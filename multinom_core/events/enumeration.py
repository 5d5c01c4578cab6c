"""Any event, by walking through the outcomes a chunk at a time.

Categories are filled in one by one. A row carries only the running values that the event needs,
and is finished as soon as no trials are left, so that many categories cost little.
"""

import math
from collections.abc import Iterator
from functools import partial, reduce

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.events.conditions import (
    LARGEST,
    SMALLEST,
    Condition,
    Form,
    holds,
    number_type,
    thresholds,
)
from multinom_core.events.regions import narrowed, required
from multinom_core.events.tilting import log_sum
from multinom_core.events.tree import DISTINCT, MAX, MIN
from multinom_core.numerics.budget import Budget
from multinom_core.numerics.saddle_point import poisson_terms, tabulated_poisson_terms

MAX_OUTCOMES = 5_000_000
_TERMS, _LEFT = "terms", "left"

Rows = dict[object, Ints]  # the trials left, −log of the Poisson pmfs, and the running values


def walking_cost(n: int, categories: int, condition: Condition) -> float:
    """The steps that the walk would take."""
    low, high = _bounds(n, categories, condition)
    free = sorted(top - bottom for bottom, top in zip(low, high, strict=True) if top != bottom)
    spare = n - sum(low)
    if spare < 0 or (free and free[0] < 0):
        return 0
    few = min(spare, max(len(free) - 1, 0))
    ways = math.comb(spare + max(len(free) - 1, 0), few) if few < 30 else math.inf
    outcomes = min(ways, math.prod(room + 1 for room in free[:-1][:30]))
    if outcomes > MAX_OUTCOMES:
        return math.inf
    tests = list(thresholds(condition))
    sums = sum(1 if number_type(f, n) is np.int64 else 20 for f in {test.form for test in tests})
    return (outcomes + 2_000 * categories) * (6 + sums + len(tests) / 10)


def log_walked(n: int, theta: Floats, condition: Condition, budget: Budget) -> float:
    """The log probability of the condition."""
    budget.spend(walking_cost(n, len(theta), condition))
    low, high = _bounds(n, len(theta), condition)
    if not sum(low) <= n <= sum(high) or any(np.greater(low, high)):
        return -math.inf
    forms = {test.form for test in thresholds(condition)}
    logs = []
    for rows in _Walk(n, theta, np.array(low), np.array(high), forms).finished_rows():
        terms = rows[_TERMS][holds(condition, partial(_value, rows, n), len(rows[_TERMS]))]
        if len(terms):
            logs.append(math.log(np.exp(terms.min() - terms).sum()) - terms.min())
    return log_sum(logs) + float(poisson_terms(np.array([n]), np.array([float(n)]))[0])


class _Walk:
    def __init__(self, n: int, theta: Floats, low: Ints, high: Ints, forms: set[Form]) -> None:
        order = np.argsort(high - low, kind="stable")  # the widest last, where it costs nothing
        self.n, self.means, self.low, self.room = (
            n,
            n * theta[order],
            low[order],
            (high - low)[order],
        )
        self.combine: dict[object, np.ufunc] = {_TERMS: np.add}
        self.scores: dict[object, Ints] = {}
        for form in forms:
            scores: Ints = np.zeros(len(theta), dtype=number_type(form, n))
            for what, coefficient in form:
                if what >= 0:
                    scores[what] = coefficient
                else:
                    self.combine[what] = {MAX: np.maximum, MIN: np.minimum, DISTINCT: np.add}[what]
            if scores.any():
                self.combine[form], self.scores[form] = np.add, scores[order]
        # What the categories from j on contribute when they all stay at their lowest.
        self.rest = {
            key: combine.accumulate(self._part(key, slice(None), self.low)[::-1])[::-1]
            for key, combine in self.combine.items()
        }
        self.room_after = np.cumsum(self.room[::-1].astype(object))[::-1] - self.room

    def finished_rows(self) -> Iterator[Rows]:
        last = len(self.low) - 1
        chunk = min(max(2**22 // ((last + 1) * len(self.combine)), 2**10), 2**15)
        start: Rows = {key: np.zeros_like(rest[:1]) for key, rest in self.rest.items()}
        start |= {_LEFT: np.array([self.n - self.low.sum()])}
        start |= {MIN: np.array([self.n])} if MIN in start else {}
        waiting = [(0, start, 0)]
        while waiting:
            j, rows, done = waiting.pop()
            if j == last:
                yield self._extended(rows, j, rows[_LEFT])
                continue
            fewest = np.maximum(rows[_LEFT] - min(self.room_after[j], self.n), 0)
            ends = np.cumsum(np.minimum(rows[_LEFT], self.room[j]) - fewest + 1)
            to_do = int(ends[-1]) - done
            # Even pieces, because a small leftover would still pass through every category.
            stop = done + math.ceil(to_do / math.ceil(to_do / chunk))
            if stop < ends[-1]:
                waiting.append((j, rows, stop))
            sizes = np.diff(ends.clip(done, stop), prepend=done)
            above = np.arange(done + 1, stop + 1) - ends.repeat(sizes)
            extra = np.minimum(rows[_LEFT], self.room[j]).repeat(sizes) + above
            rows = self._extended({key: each.repeat(sizes) for key, each in rows.items()}, j, extra)
            if j + 1 < last and (is_done := rows[_LEFT] == 0).any():
                yield {
                    key: combine(rows[key][is_done], self.rest[key][j + 1])
                    for key, combine in self.combine.items()
                }
                rows = {key: each[~is_done] for key, each in rows.items()}
            if len(rows[_LEFT]):
                waiting.append((j + 1, rows, 0))

    def _extended(self, rows: Rows, j: int, extra: Ints) -> Rows:
        counts = self.low[j] + extra
        longer = {
            key: add(rows[key], self._part(key, j, counts)) for key, add in self.combine.items()
        }
        return longer | {_LEFT: rows[_LEFT] - extra}

    def _part(self, key: object, j: int | slice, counts: Ints) -> Ints | Floats:
        if key == _TERMS:
            terms = poisson_terms if isinstance(j, slice) else tabulated_poisson_terms
            return terms(counts, self.means[j], np.zeros(1))
        if key in self.scores:
            return counts.astype(self.scores[key].dtype, copy=False) * self.scores[key][j]
        return np.sign(counts) if key == DISTINCT else counts


def _value(rows: Rows, n: int, form: Form) -> Ints:
    parts: list[Ints] = [
        c * rows[what].astype(number_type(form, n)) for what, c in form if what < 0
    ]
    return reduce(np.add, [*parts, rows[form]] if form in rows else parts)


def _bounds(n: int, categories: int, condition: Condition) -> tuple[list[int], list[int]]:
    """Bounds on each count that the condition implies. They keep a rare condition's walk short."""
    low, high = [0] * categories, [n] * categories
    for form, span in narrowed({}, required(condition)).items():
        if form == LARGEST:
            high = [int(min(top, span[1])) for top in high]
        elif form == SMALLEST:
            low = [int(max(bottom, span[0])) for bottom in low]
        elif len(form) == 1 and (j := form[0][0]) >= 0:
            low[j], high[j] = int(max(low[j], span[0])), int(min(high[j], span[1]))
        elif form[0][0] >= 0:
            by_category = dict(form)
            scores = [by_category.get(j, 0) for j in range(categories)]
            for end, bound, sign in ((min(scores), span[1], 1), (max(scores), span[0], -1)):
                for j, score in enumerate(scores):
                    if score != end and sign * bound < math.inf:
                        high[j] = min(high[j], int(bound - n * end) // (score - end))
    return low, high
