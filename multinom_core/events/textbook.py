"""An event's probability as the textbook has it: add up the pmf over the outcomes in the event.

This answers small questions. Every faster method computes the same sum, and is tested against it.
"""

import math
from collections.abc import Callable
from functools import cache, lru_cache, reduce

import numpy as np

from multinom_core.arrays import Bools, Floats, Ints
from multinom_core.distribution import compositions
from multinom_core.events.conditions import BoundEvent, Condition, Form, Threshold
from multinom_core.events.tree import DISTINCT, MAX, MIN
from multinom_core.numerics.tilting import log_sum

ValueOf = Callable[[Form], Ints]  # a form's value for each of some outcomes

# How the quantities that look at every category combine them.
OVERALL: dict[int, np.ufunc] = {MAX: np.maximum, MIN: np.minimum, DISTINCT: np.add}


def log_listed(problem: BoundEvent, condition: Condition) -> float:
    """log Σ n!/(y₁!…y_J!) θ₁^y₁…θ_J^y_J, over the outcomes y in which the condition holds.

    From an urn, K(K − 1)…(K − y + 1) takes the place of each θ^y, and N(N − 1)… divides them.
    """
    n, balls = problem.n, problem.balls
    outcomes, log_orderings = _listed(n, len(problem.theta))
    if balls is None:
        log_each = outcomes @ np.log(problem.theta)
    else:
        left = np.append(balls, balls.sum()) - np.arange(n)[:, None]
        with np.errstate(divide="ignore"):
            falling = np.vstack([np.zeros(len(balls) + 1), np.log(left.clip(0)).cumsum(axis=0)])
        log_each = falling[outcomes, np.arange(len(balls))].sum(axis=1) - falling[n, -1]
    log_pmf = log_orderings + log_each
    return log_sum(log_pmf[holds(condition, form_values(outcomes, n), len(outcomes))])


@lru_cache(maxsize=64)  # a slider for θ leaves these as they are
def _listed(n: int, categories: int) -> tuple[Ints, Floats]:
    outcomes = compositions(n, categories)
    log_factorials = np.array([math.lgamma(y + 1) for y in range(n + 1)])
    return outcomes, log_factorials[n] - log_factorials[outcomes].sum(axis=1)


def holds(condition: Condition, value_of: ValueOf, size: int) -> Bools:
    """Whether it holds for each of `size` outcomes."""
    if isinstance(condition, Threshold):
        test = np.greater_equal if condition.is_reached else np.less
        return test(value_of(condition.form), condition.level)
    results = (holds(part, value_of, size) for part in condition.parts)
    combine = np.logical_and if condition.is_all else np.logical_or
    return reduce(combine, results, np.full(size, condition.is_all))


def form_values(outcomes: Ints, n: int) -> ValueOf:
    """A function that gives a form's value for each of these outcomes."""

    @cache
    def quantity(what: int) -> Ints:
        if what >= 0:
            return outcomes[:, what]
        return OVERALL[what].reduce(outcomes > 0 if what == DISTINCT else outcomes, axis=1)

    @lru_cache(maxsize=8)
    def value_of(form: Form) -> Ints:
        kind = number_type(form, n)
        return reduce(np.add, (c * quantity(what).astype(kind, copy=False) for what, c in form))

    return value_of


def number_type(form: Form, n: int) -> type:
    """int64 where that can hold the form's values, and otherwise Python's unbounded integers."""
    return np.int64 if sum(abs(c) for _, c in form) * max(n, 1) < 2**62 else object
