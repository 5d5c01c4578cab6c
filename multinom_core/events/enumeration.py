"""Any event: the textbook's sum again, over millions of outcomes, by `numerics.walk`."""

import math
from functools import partial, reduce
from typing import Any

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.events.conditions import LARGEST, SMALLEST, Condition, Form, scores, thresholds
from multinom_core.events.regions import narrowed, required
from multinom_core.events.textbook import OVERALL, holds, number_type
from multinom_core.events.tree import DISTINCT, MIN
from multinom_core.numerics.saddle_point import poisson_terms, tabulated_poisson_terms
from multinom_core.numerics.tilting import log_sum
from multinom_core.numerics.walk import Running, walk

MAX_OUTCOMES = 5_000_000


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


def log_walked(n: int, theta: Floats, condition: Condition) -> float:
    """The log probability of the condition."""
    low, high = _bounds(n, len(theta), condition)
    if not sum(low) <= n <= sum(high) or any(np.greater(low, high)):
        return -math.inf
    # Each row carries any max, min or distinct, and each form's sum over single counts.
    running: dict[int | Form, Running] = {}
    for form in {test.form for test in thresholds(condition)}:
        for what in OVERALL.keys() & dict(form):
            part = partial(_overall_part, what)
            running[what] = Running(OVERALL[what], part, start=n if what == MIN else 0)
        if any(weights := scores(form, len(theta))):
            part = partial(_score_part, np.array(weights, dtype=number_type(form, n)))
            running[form] = Running(np.add, part)
    # The pmf is that of Poisson counts with means nθ, divided by that of their total.
    minus_log_pmf = Running(np.add, partial(_poisson_part, n * theta))
    logs = []
    for terms, *values in walk(
        n, np.array(low), np.array(high), [minus_log_pmf, *running.values()]
    ):
        value_of = partial(_value, dict(zip(running, values, strict=True)), n)
        logs.append(log_sum(-terms[holds(condition, value_of, len(terms))]))
    return log_sum(logs) + float(poisson_terms(np.array([n]), np.array([float(n)]))[0])


def _overall_part(what: int, _: Any, counts: Ints) -> Ints:
    return np.sign(counts) if what == DISTINCT else counts


def _score_part(weights: Ints, j: Any, counts: Ints) -> Ints:
    return counts.astype(weights.dtype, copy=False) * weights[j]


def _poisson_part(means: Floats, j: Any, counts: Ints) -> Floats:
    terms = poisson_terms if np.ndim(j) else tabulated_poisson_terms
    return terms(counts, means[j], np.zeros(1))


def _value(values: dict[int | Form, Ints], n: int, form: Form) -> Ints:
    kind = number_type(form, n)
    parts: list[Ints] = [c * values[what].astype(kind) for what, c in form if what < 0]
    return reduce(np.add, [*parts, values[form]] if form in values else parts)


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
            # Each trial in a category takes the sum further from its least and its greatest value.
            weights = scores(form, categories)
            least, most = min(weights), max(weights)
            for j, weight in enumerate(weights):
                if weight > least and span[1] < math.inf:
                    high[j] = min(high[j], int(span[1] - n * least) // (weight - least))
                if weight < most and span[0] > -math.inf:
                    high[j] = min(high[j], int(n * most - span[0]) // (most - weight))
    return low, high
