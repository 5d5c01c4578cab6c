"""The smallest n at which an event is likely enough."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from multinom_core.arrays import Floats, Ints
from multinom_core.checks import check_share
from multinom_core.distribution import Multinomial
from multinom_core.errors import InputError
from multinom_core.events.answer import ImpossibleConditionError, exact_logs
from multinom_core.events.conditions import bind, binding_cost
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
    target = check_share(target, "The target")
    if question.fixes_n:
        raise InputError(_FIXES_N)
    budget, cost = Budget(steps), binding_cost(question, len(theta))
    chances: dict[int, float] = {}

    def reaches(n: int) -> bool:
        budget.spend(cost)
        try:
            log_value, log_complement = exact_logs(bind(question, n, theta), budget)
        except ImpossibleConditionError:
            return False
        chances[n] = math.exp(log_value)
        # A tie counts, although rounding may put it a hair below.
        if target > 0.5 and log_complement is not None:
            return log_complement <= math.log1p(-target) + 1e-10
        return log_value >= math.log(target) - 1e-10

    trends = set() if question.condition else _trends(question.event)
    searched, why = 0, "the limit"
    try:
        if trends == {-1} and not reaches(1):
            raise InputError(f"The chance never reaches {target:g}: more trials only lower it.")
        while trends == {1} and searched < MAX_NEEDED_IF_RISING:
            if reaches(n := min(2 * searched or 1, MAX_NEEDED_IF_RISING)):
                n = bisect_left(range(n), True, lo=searched + 1, key=reaches)
                return TrialsNeeded(n, chances[n], True)
            searched = n
        # Otherwise the chance may zigzag, so every n is tried that a bound does not rule out.
        while searched < MAX_NEEDED:
            sizes = np.arange(searched + 1, min(10 * searched or 2_000, MAX_NEEDED) + 1)
            ceiling = 1 if question.condition else _ceiling(question.event, theta, sizes, budget)
            for n in sizes[np.broadcast_to(ceiling >= target - 1e-9, len(sizes))].tolist():
                searched = n - 1
                if reaches(n):
                    return TrialsNeeded(n, chances[n], False)
            searched = int(sizes[-1])
    except TooHardError:
        why = "as far as this event can be followed exactly"
    raise InputError(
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


def _ceiling(event: Event, theta: Floats, n: Ints, budget: Budget, happens: bool = True) -> Floats:
    """A proven upper limit, at each n, on the chance that the event happens, or that it fails.

    A linear comparison is about a sum of n independent scores. By the Berry–Esseen theorem, its
    tail differs from the normal one by at most 0.4748·E|score − mean|³/(SD³·√n).
    """
    from scipy.special import ndtr  # SciPy is slow to import

    if isinstance(event, Logic):
        happens = not happens if event.word == "not" else happens
        parts = (_ceiling(part, theta, n, budget, happens) for part in event.parts)
        return reduce(np.minimum if (event.word == "and") == happens else np.add, parts)
    assert isinstance(event, Comparison)
    budget.spend(5_000 + 4 * len(n) + 10 * len(theta))
    scores = np.array([float(event.terms.get(j, 0)) for j in range(len(theta))])
    deviations = np.abs(scores - theta @ scores)
    sd = math.sqrt(theta @ deviations**2)
    if min(event.terms, default=-1) < 0 or sd <= 1e-6 * np.abs(scores).max():
        return np.ones(len(n))
    error = 0.4748 * (theta @ (deviations / sd) ** 3) / np.sqrt(n)
    if event.relation in ("=", "!="):  # the normal gives one value no chance
        return 2 * error if (event.relation == "=") == happens else np.ones(len(n))
    z = (n * (theta @ scores + event.per_trial) + float(event.constant)) / (sd * np.sqrt(n))
    return ndtr(z if (">" in event.relation) == happens else -z) + error
