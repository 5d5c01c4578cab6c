"""The smallest n at which an event is likely enough."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from multinom_core.arrays import Floats, Ints
from multinom_core.distribution import Multinomial
from multinom_core.errors import InputError, quote
from multinom_core.events.answer import ImpossibleConditionError, exact_logs
from multinom_core.events.conditions import bind
from multinom_core.events.grammar import parse_question
from multinom_core.events.outcomes import looks_like_outcome
from multinom_core.events.tree import Comparison, Event, EventQuestion, Logic
from multinom_core.numerics.budget import FULL_BUDGET, Budget, TooHardError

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
    theta: ArrayLike, event: str, target: float, labels: Iterable[str] | None = None
) -> TrialsNeeded:
    """The first n, counting from 1, at which the event's exact probability reaches the target.

    >>> trials_needed([0.7, 0.2, 0.09, 0.01], "min >= 1", 0.95).n
    299
    """
    if looks_like_outcome(str(event)):
        raise InputError(_FIXES_N)
    distribution = Multinomial(1, theta, labels)
    return first_reaching(distribution.theta, parse_question(event, distribution), target)


def first_reaching(
    theta: Floats, question: EventQuestion, target: float, steps: float = FULL_BUDGET
) -> TrialsNeeded:
    """`trials_needed` for a question that has been read, within a budget of steps."""
    if not (isinstance(target, int | float) and 0 < target < 1):
        raise InputError(f"The target must lie between 0 and 1, such as 0.95, not {quote(target)}.")
    if question.fixes_n:
        raise InputError(_FIXES_N)
    budget = Budget(steps)
    chances: dict[int, float] = {}

    def reaches(n: int) -> bool:
        try:
            budget.spend(10_000 + 50 * len(theta))
            log_value, log_complement = exact_logs(bind(question, n, theta), budget)
        except ImpossibleConditionError:
            return False
        except TooHardError:
            raise _not_reached(
                target, searched, "as far as this event can be followed exactly"
            ) from None
        chances[n] = math.exp(log_value)
        # A tie counts, although rounding may put it a hair below.
        if target > 0.5 and log_complement is not None:
            return log_complement <= math.log1p(-target) + 1e-10
        return log_value >= math.log(target) - 1e-10

    searched = 0
    trends = set() if question.condition else _trends(question.event)
    if trends == {1}:
        while not reaches(n := min(2 * searched or 1, MAX_NEEDED_IF_RISING)):
            if (searched := n) == MAX_NEEDED_IF_RISING:
                raise _not_reached(target, searched, "the limit")
        n = bisect_left(range(n), True, lo=searched + 1, key=reaches)
        return TrialsNeeded(n, chances[n], True)
    if trends == {-1} and not reaches(1):
        raise InputError(f"The chance never reaches {target:g}: more trials only lower it.")
    # The chance may zigzag, so every n is tried that a bound does not rule out.
    sizes = np.arange(1, MAX_NEEDED + 1)
    for block in np.split(sizes, [2_000, 20_000]):
        ceiling = (
            _limits(question.event, theta, block)[1] if not question.condition else 1 + 0 * block
        )
        for n in block[ceiling >= target - 1e-9].tolist():
            searched = n - 1
            if reaches(n):
                return TrialsNeeded(n, chances[n], False)
    raise _not_reached(target, MAX_NEEDED, "the limit")


def _not_reached(target: float, searched: int, why: str) -> InputError:
    return InputError(
        f"The chance does not reach {target:g} for any n up to {searched:,}, which is {why}. "
        "Lower the target, or change the event."
    )


def _trends(event: Event) -> set[int]:
    """{1} if a further trial can only help the event, and {−1} if it can only hinder it."""
    if isinstance(event, Logic):
        trends = {trend for part in event.parts for trend in _trends(part)}
        return {-trend for trend in trends} if event.word == "not" else trends
    assert isinstance(event, Comparison)
    signs = {1 if value > 0 else -1 for value in (*event.terms.values(), event.per_trial) if value}
    if event.relation in ("=", "!="):
        return {1, -1}
    return signs if ">" in event.relation else {-sign for sign in signs}


def _limits(event: Event, theta: Floats, n: Ints) -> tuple[Floats, Floats]:
    """Proven lower and upper limits on the chance at each n, by the Berry–Esseen theorem."""
    from scipy.special import ndtr

    if isinstance(event, Logic):
        lows, highs = zip(*(_limits(part, theta, n) for part in event.parts), strict=True)
        if event.word == "not":
            return 1 - highs[0], 1 - lows[0]
        if event.word == "and":
            return 1 - np.sum(1 - np.array(lows), axis=0), np.min(highs, axis=0)
        return np.max(lows, axis=0), np.sum(highs, axis=0)
    assert isinstance(event, Comparison)
    scores = np.array([float(event.terms.get(j, 0)) for j in range(len(theta))])
    deviations = np.abs(scores - theta @ scores)
    sd = math.sqrt(theta @ deviations**2)
    if min(event.terms, default=-1) < 0 or sd < 1e-6 * np.abs(scores).max():
        return np.zeros(len(n)), np.ones(len(n))
    error = 0.4748 * (theta @ (deviations / sd) ** 3) / np.sqrt(n)
    above = ndtr(
        (n * (theta @ scores + event.per_trial) + float(event.constant)) / (sd * np.sqrt(n))
    )
    if event.relation in ("=", "!="):
        middle, error = (event.relation == "!=") + 0.0 * n, 2 * error
    else:
        middle = above if ">" in event.relation else 1 - above
    return (middle - error).clip(0, 1), (middle + error).clip(0, 1)
