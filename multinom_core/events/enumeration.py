"""Any event: the textbook's sum again, over millions of outcomes, by `numerics.walk`."""

import math
from collections.abc import Iterator
from functools import partial, reduce
from typing import Any

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.events.conditions import (
    LARGEST,
    SMALLEST,
    BoundEvent,
    Condition,
    Form,
    forms_in,
    scores,
    thresholds,
)
from multinom_core.events.regions import narrowed, required
from multinom_core.events.textbook import OVERALL, ValueOf, holds, number_type
from multinom_core.events.tree import DISTINCT, MIN
from multinom_core.numerics.saddle_point import (
    poisson_terms,
    stirling_term,
    tabulated_poisson_terms,
)
from multinom_core.numerics.tilting import log_sum
from multinom_core.numerics.walk import Running, walk

MAX_OUTCOMES = 5_000_000


def walking_cost(problem: BoundEvent, condition: Condition) -> float:
    """The steps that the walk would take."""
    n, (low, high) = problem.n, _bounds(problem, condition)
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
    sums = sum(1 if number_type(f, n) is np.int64 else 20 for f in forms_in(condition))
    return (outcomes + 2_000 * len(low)) * (6 + sums + len(tests) / 10)


def log_walked(problem: BoundEvent, condition: Condition) -> float:
    """The log probability of the condition."""
    chunks = walked(problem, condition, forms_in(condition))
    return log_sum([log_sum(logs[holds(condition, of, len(logs))]) for logs, of in chunks])


def walked(
    problem: BoundEvent, within: Condition, forms: set[Form]
) -> Iterator[tuple[Floats, ValueOf]]:
    """The log pmf and the forms' values, for chunks of the outcomes that may meet a condition."""
    n, theta, balls = problem.n, problem.theta, problem.balls
    low, high = _bounds(problem, within)
    if not sum(low) <= n <= sum(high) or any(np.greater(low, high)):
        return
    # Each row carries any max, min or distinct, and each form's sum over single counts.
    running: dict[int | Form, Running] = {}
    for form in forms:
        for what in OVERALL.keys() & dict(form):
            part = partial(_overall_part, what)
            running[what] = Running(OVERALL[what], part, start=n if what == MIN else 0)
        if form[-1][0] >= 0:
            weights: Ints = np.array(scores(form, len(theta)), dtype=number_type(form, n))
            running[form] = Running(np.add, partial(_score_part, weights))
    # The pmf is that of Poisson counts with means nθ, divided by that of their total.
    minus_log_pmf, constant = partial(_poisson_part, n * theta), stirling_term(np.array([n]))[0]
    if balls is not None:  # three such pmfs, as in `Urn.logpmf`
        minus_log_pmf = partial(_urn_part, n, theta, balls)
        constant += stirling_term(np.append(balls, balls.sum() - n)).sum()
        constant -= stirling_term(balls.sum(keepdims=True))[0]
    every = [Running(np.add, minus_log_pmf), *running.values()]
    for terms, *values in walk(n, np.array(low), np.array(high), every):
        yield constant - terms, partial(_value, dict(zip(running, values, strict=True)), n)


def _overall_part(what: int, _: Any, counts: Ints) -> Ints:
    return np.sign(counts) if what == DISTINCT else counts


def _score_part(weights: Ints, j: Any, counts: Ints) -> Ints:
    return counts.astype(weights.dtype, copy=False) * weights[j]


def _poisson_part(means: Floats, j: Any, counts: Ints) -> Floats:
    terms = poisson_terms if np.ndim(j) else tabulated_poisson_terms
    return terms(counts, means[j], np.zeros(1))


def _urn_part(n: int, theta: Floats, balls: Ints, j: Any, counts: Ints) -> Floats:
    left = _poisson_part((balls.sum() - n) * theta, j, balls[j] - counts)
    return _poisson_part(n * theta, j, counts) + left


def _value(values: dict[int | Form, Ints], n: int, form: Form) -> Ints:
    kind = number_type(form, n)
    parts: list[Ints] = [c * values[what].astype(kind) for what, c in form if what < 0]
    return reduce(np.add, [*parts, values[form]] if form in values else parts)


def _bounds(problem: BoundEvent, condition: Condition) -> tuple[list[int], list[int]]:
    """Bounds on each count that the condition implies. They keep a rare condition's walk short."""
    n, categories = problem.n, len(problem.theta)
    low = [0] * categories
    high = [n] * categories if problem.balls is None else problem.balls.clip(max=n).tolist()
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
