"""The mean wait for an event that further trials cannot undo."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np

from multinom_core.checks import MAX_TRIALS
from multinom_core.errors import InputError
from multinom_core.events.conditions import (
    SEEN,
    SMALLEST,
    BoundEvent,
    Threshold,
    bind,
    binding_cost,
    negation,
)
from multinom_core.events.exact import log_exact
from multinom_core.events.needed import read_for_any_n
from multinom_core.events.sampling import judge
from multinom_core.events.tree import Comparison, EventQuestion
from multinom_core.events.trends import trends
from multinom_core.events.wording import restate
from multinom_core.labelled import Values
from multinom_core.numerics.budget import FULL_BUDGET, Budget, TooHardError
from multinom_core.numerics.occupancy import full_set_wait
from multinom_core.numerics.series import falling_sum
from multinom_core.urn import Distribution, Urn, most_trials

_LONG_WAIT = 1_000
_FEWEST_TERMS = 64  # that the sum for a long wait takes


@dataclass(frozen=True)
class Wait:
    """The mean number of trials until the event, as it was understood, first holds."""

    mean: float
    event: str


def expected_trials(theta: Values | Urn, event: str, labels: Iterable[str] | None = None) -> Wait:
    """The mean wait for an event that further trials cannot undo.

    >>> round(expected_trials([1 / 6] * 6, "min >= 1").mean, 6)
    14.7
    """
    distribution, question = read_for_any_n(theta, event, labels)
    return Wait(mean_wait(distribution, question), restate(question, distribution.labels))


def mean_wait(
    distribution: Distribution,
    question: EventQuestion,
    steps: float = FULL_BUDGET,
    tolerance: float = 1e-10,
) -> float:
    """The sum over n = 0, 1, … of the chance that the event does not hold after n trials."""
    if question.fixes_n or question.condition or -1 in trends(question.event, distribution):
        raise InputError(
            "A mean wait needs an event that further trials cannot undo, such as min >= 1, "
            "with no condition."
        )
    budget, cost = Budget(steps), binding_cost(question, len(distribution.theta))
    last = most_trials(distribution, MAX_TRIALS)

    @cache
    def still_waiting(n: int) -> float:
        budget.spend(cost)
        if n > MAX_TRIALS:
            raise TooHardError
        before = budget.steps
        problem = bind(question, distribution, min(n, last))
        log_waiting = log_exact(problem, negation(problem.event), budget)
        if n > _LONG_WAIT and _FEWEST_TERMS * (before - budget.steps) > steps:
            raise TooHardError  # now, and not when the budget is spent
        return math.exp(log_waiting)

    # The event's best hope is the whole urn, or as many as can be of every possible category.
    most = distribution.balls if isinstance(distribution, Urn) else MAX_TRIALS
    best = np.broadcast_to(most, len(distribution.theta))[distribution.theta > 0]
    at_best = bind(question, distribution, sum(best.tolist()), merge=False)
    if not judge(at_best, best[None])[1].all():
        raise InputError("The event never happens, however many trials there are.")
    if (mean := _by_formula(distribution, question, at_best)) is not None:
        return mean
    try:
        return falling_sum(still_waiting, tolerance)
    except TooHardError:
        raise InputError("The mean wait is too long to follow exactly for this event.") from None


def _by_formula(
    distribution: Distribution, question: EventQuestion, at_best: BoundEvent
) -> float | None:
    """The wait for a full set, or for a count to reach k, at any size."""
    event, theta = question.event, at_best.theta
    if not isinstance(event, Comparison) or event.per_trial or not event.terms:
        return None
    if min(event.terms) < 0:
        full_sets = Threshold(SMALLEST, 1, True), Threshold(SEEN, len(theta), True)
        is_full_set = len(event.terms) == 1 and at_best.event in full_sets
        has_integral = at_best.balls is None and theta.min() > 1 / MAX_TRIALS
        return full_set_wait(theta) if is_full_set and has_integral else None
    step, *others = set(event.terms.values())
    if others:
        return None
    # Each of the k successes takes 1/θ trials. K balls cut an urn into K + 1 like stretches.
    level, counted = Fraction(-event.constant, step), list(event.terms)
    k = max(math.ceil(level) if event.relation in (">=", "<=") else math.floor(level) + 1, 0)
    if isinstance(distribution, Urn):
        return k * (distribution.size + 1) / (sum(distribution.balls[j] for j in counted) + 1)
    return k / float(distribution.theta[counted].sum()) if k else 0.0
