"""The choice of an exact method."""

import math
from collections.abc import Callable
from contextlib import suppress

from multinom_core.arrays import Floats
from multinom_core.events.boxes import log_box
from multinom_core.events.conditions import ALWAYS, NEVER, SEEN, Condition, negation, thresholds
from multinom_core.events.enumeration import log_walked, walking_cost
from multinom_core.events.occupancy import log_seen_range
from multinom_core.events.regions import Region, regions, required
from multinom_core.events.scores import log_score_range
from multinom_core.events.tilting import log_sum
from multinom_core.numerics.budget import Budget, TooHardError

_FEW_REGIONS = 4


def log_exact(n: int, theta: Floats, condition: Condition, budget: Budget) -> float:
    """The log probability, with a relative error below 1e-9, or else TooHardError."""
    if condition in (ALWAYS, NEVER):
        return 0.0 if condition == ALWAYS else -math.inf
    # A special method may spend as much as the walk would, and no more.
    walk = walking_cost(n, len(theta), condition)
    allowed = min(walk, budget.steps - walk) if walk <= budget.steps else budget.steps
    trial = Budget(allowed)
    try:
        with suppress(TooHardError):
            method = _special_method(n, theta, condition, trial)

            def log_total(of: Condition) -> float:
                return min(log_sum(map(method, list(regions(of, trial)))), 0.0)

            # A long "or" has many regions and its complement one, which serves unless it cancels.
            is_long = len(required(opposite := negation(condition))) > _FEW_REGIONS
            if is_long and (log_opposite := log_total(opposite)) < -0.001:
                return math.log(-math.expm1(log_opposite))
            return log_total(condition)
    finally:
        budget.spend(allowed - trial.steps)
    return min(log_walked(n, theta, condition, budget), 0.0)


def _special_method(
    n: int, theta: Floats, condition: Condition, budget: Budget
) -> Callable[[Region], float]:
    form, *others = forms = {test.form for test in thresholds(condition)}
    if all(len(each) == 1 and each != SEEN for each in forms):
        return lambda region: log_box(n, theta, region, budget)
    if not others and form == SEEN:
        return lambda region: log_seen_range(n, theta, region[form], budget)
    if not others and form[0][0] >= 0:
        return lambda region: log_score_range(n, theta, form, region[form], budget)
    raise TooHardError
