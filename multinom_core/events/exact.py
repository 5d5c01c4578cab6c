"""The choice of an exact method: the textbook's sum, a convolution, or the walk."""

import math
from contextlib import suppress
from functools import partial

from multinom_core.events import conditions
from multinom_core.events.conditions import (
    LARGEST,
    SEEN,
    SMALLEST,
    BoundEvent,
    Condition,
    Threshold,
    forms_in,
)
from multinom_core.events.enumeration import log_walked, walking_cost
from multinom_core.events.regions import Region, regions, required
from multinom_core.events.textbook import log_listed
from multinom_core.numerics.boxes import log_box
from multinom_core.numerics.budget import Budget, TooHardError
from multinom_core.numerics.occupancy import log_seen_range
from multinom_core.numerics.scores import log_score_range
from multinom_core.numerics.tilting import UNBOUNDED, log_sum
from multinom_core.numerics.truncated import independent_counts

_FEW_COUNTS = 6_000  # in the list of all outcomes
_FEW_REGIONS = 4


def log_exact(problem: BoundEvent, condition: Condition, budget: Budget) -> float:
    """The log probability, with a relative error below 1e-9, or else TooHardError."""
    if condition in (conditions.ALWAYS, conditions.NEVER):
        return 0.0 if condition == conditions.ALWAYS else -math.inf
    n, categories = problem.n, len(problem.theta)
    if n + categories < 200 and math.comb(n + categories - 1, n) * categories <= _FEW_COUNTS:
        budget.spend(3_000 + 1_000 * sum(map(len, forms_in(condition))))
        return min(log_listed(problem, condition), 0.0)
    if SEEN in forms_in(condition):
        # All or nothing: no convolution takes a mixture of distinct and bounds.
        as_bounds = conditions.substituted(condition, partial(_without_distinct, n, categories))
        condition = condition if SEEN in forms_in(as_bounds) else as_bounds
    # A convolution may spend as much as the walk would, and no more.
    walk = walking_cost(problem, condition)
    allowed = min(walk, budget.steps - walk) if walk <= budget.steps else budget.steps
    trial = Budget(allowed)
    try:
        with suppress(TooHardError):
            return min(_log_convolved(problem, condition, trial), 0.0)
    finally:
        budget.spend(allowed - trial.steps)
    budget.spend(walk)
    return min(log_walked(problem, condition), 0.0)


def _log_convolved(problem: BoundEvent, condition: Condition, budget: Budget) -> float:
    """Cut the condition into regions, and add up their chances."""
    form, *others = forms = forms_in(condition)
    are_bounds = all(len(each) == 1 and each != SEEN for each in forms)
    if not are_bounds and (others or (form != SEEN and form[0][0] < 0)):
        raise TooHardError  # no convolution follows two sums at once
    n, theta = problem.n, problem.theta
    if not are_bounds and form != SEEN and problem.balls is not None:
        raise TooHardError  # the scores of an urn's trials are not independent

    def log_region(region: Region) -> float:
        if not are_bounds and form != SEEN:
            scores = conditions.scores(form, len(theta))
            return log_score_range(n, theta, scores, region[form], budget)
        budget.spend(5_000 + 50 * len(theta))
        spans = {each[0][0]: span for each, span in region.items()}
        counts, total = independent_counts(n, theta, problem.balls, spans)
        if form == SEEN:
            return log_seen_range(n, counts, region[form], budget)
        largest, smallest = region.get(LARGEST, UNBOUNDED), region.get(SMALLEST, UNBOUNDED)
        return log_box(n, counts, total, largest, smallest, budget)

    def log_total(of: Condition) -> float:
        # Listed first, so that too many regions are found out before any is paid for.
        return log_sum([log_region(region) for region in list(regions(of, budget))])

    # A long "or" has many regions and its complement one, which serves unless it cancels.
    is_long = len(required(opposite := conditions.negation(condition))) > _FEW_REGIONS
    if is_long and (log_opposite := log_total(opposite)) < -0.001:
        return math.log(-math.expm1(log_opposite))
    return log_total(condition)


def _without_distinct(n: int, categories: int, threshold: Threshold) -> Condition:
    """A threshold at either end of distinct's range as a bound, whose method reaches further."""
    if threshold.form != SEEN:
        return threshold
    if threshold.level == categories:  # every category is seen
        return Threshold(SMALLEST, 1, threshold.is_reached)
    too_large = {n: 2, 2: n, 1: n + 1}.get(threshold.level)  # no count may reach this
    return Threshold(LARGEST, too_large, not threshold.is_reached) if too_large else threshold
