"""How many trials an event takes: the first n at which it is likely enough."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from multinom_core.checks import check_share
from multinom_core.distribution import Multinomial
from multinom_core.errors import InputError
from multinom_core.events.answer import ImpossibleConditionError, exact_logs
from multinom_core.events.conditions import bind, binding_cost
from multinom_core.events.grammar import parse_question
from multinom_core.events.outcomes import looks_like_outcome
from multinom_core.events.tree import EventQuestion
from multinom_core.events.trends import ceiling, trends
from multinom_core.labelled import Values
from multinom_core.numerics.budget import FULL_BUDGET, Budget, TooHardError
from multinom_core.urn import Distribution, Urn, most_trials

MAX_NEEDED = 100_000
MAX_NEEDED_IF_RISING = 10**9
_FIXES_N = "An outcome fixes n. To ask how many trials are needed, use an event such as min >= 1."


@dataclass(frozen=True)
class TrialsNeeded:
    """The smallest n, and the probability there. Unless `only_rises`, it may dip again later."""

    n: int
    probability: float
    only_rises: bool


def trials_needed(
    theta: Values | Urn, event: str, target: float, labels: Iterable[str] | None = None
) -> TrialsNeeded:
    """The first n, counting from 1, at which the event's exact probability reaches the target.

    >>> trials_needed([0.7, 0.2, 0.09, 0.01], "min >= 1", 0.95).n
    299
    """
    return first_reaching(*read_for_any_n(theta, event, labels), target)


def read_for_any_n(
    theta: Values | Urn, event: str, labels: Iterable[str] | None
) -> tuple[Distribution, EventQuestion]:
    """One trial from θ or the urn, and the event."""
    if looks_like_outcome(str(event)):
        raise InputError(_FIXES_N)
    if isinstance(theta, Urn):
        distribution: Distribution = Urn(theta.balls, 1, theta.labels if labels is None else labels)
    else:
        distribution = Multinomial(1, theta, labels)
    return distribution, parse_question(event, distribution)


def first_reaching(
    distribution: Distribution, question: EventQuestion, target: float, steps: float = FULL_BUDGET
) -> TrialsNeeded:
    """`trials_needed` for a question that has been read, within a budget of steps."""
    target, theta = check_share(target, "The target"), distribution.theta
    if question.fixes_n:
        raise InputError(_FIXES_N)
    budget, cost = Budget(steps), binding_cost(question, len(theta))
    chances: dict[int, float] = {}

    def reaches(n: int) -> bool:
        budget.spend(cost)
        try:
            log_value, log_complement = exact_logs(bind(question, distribution, n), budget)
        except ImpossibleConditionError:
            return False
        chances[n] = math.exp(log_value)
        # A tie counts, although rounding may put it a hair below.
        if target > 0.5 and log_complement is not None:
            return log_complement <= math.log1p(-target) + 1e-10
        return log_value >= math.log(target) - 1e-10

    trend = set() if question.condition else trends(question.event, distribution)
    last = most_trials(distribution, MAX_NEEDED_IF_RISING if trend == {1} else MAX_NEEDED)
    is_bounded = not (question.condition or isinstance(distribution, Urn))
    searched, why = 0, "the limit"
    try:
        if trend == {-1} and not reaches(1):
            raise InputError(f"The chance never reaches {target:g}: more trials only lower it.")
        while trend == {1} and searched < last:
            if reaches(n := min(2 * searched or 1, last)):
                n = bisect_left(range(n), True, lo=searched + 1, key=reaches)
                return TrialsNeeded(n, chances[n], True)
            searched = n
        # Otherwise the chance may zigzag, so every n is tried that a bound does not rule out.
        while searched < last:
            sizes = np.arange(searched + 1, min(10 * searched or 2_000, last) + 1)
            limit = ceiling(question.event, theta, sizes, budget) if is_bounded else 1
            for n in sizes[np.broadcast_to(limit >= target - 1e-9, len(sizes))].tolist():
                searched = n - 1
                if reaches(n):
                    return TrialsNeeded(n, chances[n], False)
            searched = int(sizes[-1])
    except TooHardError:
        why = "as far as this event can be followed exactly"
    if isinstance(distribution, Urn) and searched == distribution.size:
        why = "the whole urn"
    raise InputError(
        f"The chance does not reach {target:g} for any n up to {searched:,}, which is {why}. "
        "Lower the target, or change the event."
    )
