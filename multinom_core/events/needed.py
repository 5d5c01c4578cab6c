"""How many trials an event takes: the first n at which it is likely enough, and the mean wait."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, reduce

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.checks import MAX_TRIALS, check_share
from multinom_core.distribution import Multinomial
from multinom_core.errors import InputError
from multinom_core.events.answer import ImpossibleConditionError, exact_logs
from multinom_core.events.conditions import SEEN, SMALLEST, Threshold, bind, binding_cost, negation
from multinom_core.events.exact import log_exact
from multinom_core.events.grammar import parse_question
from multinom_core.events.outcomes import looks_like_outcome
from multinom_core.events.sampling import judge
from multinom_core.events.tree import DISTINCT, Comparison, Event, EventQuestion, Logic
from multinom_core.events.wording import restate
from multinom_core.labelled import Values
from multinom_core.numerics.budget import FULL_BUDGET, Budget, TooHardError
from multinom_core.numerics.occupancy import full_set_wait
from multinom_core.numerics.series import falling_sum
from multinom_core.urn import Distribution, Urn

MAX_NEEDED = 100_000
MAX_NEEDED_IF_RISING = 10**9
_FIXES_N = "An outcome fixes n. To ask how many trials are needed, use an event such as min >= 1."


@dataclass(frozen=True)
class TrialsNeeded:
    """The smallest n, and the probability there. Unless `only_rises`, it may dip again later."""

    n: int
    probability: float
    only_rises: bool


@dataclass(frozen=True)
class Wait:
    """The mean number of trials until the event, as it was understood, first holds."""

    mean: float
    event: str


def trials_needed(
    theta: Values | Urn, event: str, target: float, labels: Iterable[str] | None = None
) -> TrialsNeeded:
    """The first n, counting from 1, at which the event's exact probability reaches the target.

    >>> trials_needed([0.7, 0.2, 0.09, 0.01], "min >= 1", 0.95).n
    299
    """
    return first_reaching(*_read(theta, event, labels), target)


def expected_trials(theta: Values | Urn, event: str, labels: Iterable[str] | None = None) -> Wait:
    """The mean wait for an event that further trials cannot undo.

    >>> round(expected_trials([1 / 6] * 6, "min >= 1").mean, 6)
    14.7
    """
    distribution, question = _read(theta, event, labels)
    return Wait(mean_wait(distribution, question), restate(question, distribution.labels))


def _read(
    theta: Values | Urn, event: str, labels: Iterable[str] | None
) -> tuple[Distribution, EventQuestion]:
    if looks_like_outcome(str(event)):
        raise InputError(_FIXES_N)
    if isinstance(theta, Urn):
        distribution: Distribution = Urn(theta.balls, 1, theta.labels if labels is None else labels)
    else:
        distribution = Multinomial(1, theta, labels)
    return distribution, parse_question(event, distribution)


def mean_wait(
    distribution: Distribution,
    question: EventQuestion,
    steps: float = FULL_BUDGET,
    tolerance: float = 1e-10,
) -> float:
    """The sum over n = 0, 1, … of the chance that the event does not hold after n trials."""
    if question.fixes_n or question.condition or -1 in _trends(question.event, distribution):
        raise InputError(
            "A mean wait needs an event that further trials cannot undo, such as min >= 1, "
            "with no condition."
        )
    budget, cost = Budget(steps), binding_cost(question, len(distribution.theta))
    last = _most_trials(distribution, MAX_TRIALS)

    @cache
    def still_waiting(n: int) -> float:
        budget.spend(cost)
        if n > MAX_TRIALS:
            raise TooHardError
        problem = bind(question, distribution, min(n, last))
        return math.exp(log_exact(problem, negation(problem.event), budget))

    # The event's best hope is the whole urn, or as many as can be of every possible category.
    most = distribution.balls if isinstance(distribution, Urn) else MAX_TRIALS
    best = np.broadcast_to(most, len(distribution.theta))[distribution.theta > 0]
    at_best = bind(question, distribution, sum(best.tolist()), merge=False)
    if not judge(at_best, best[None])[1].all():
        raise InputError("The event never happens, however many trials there are.")
    event = question.event
    is_bound = isinstance(event, Comparison) and len(event.terms) == 1 and not event.per_trial
    is_full_set = at_best.event in (Threshold(SMALLEST, 1, True), Threshold(SEEN, len(best), True))
    if is_bound and is_full_set and at_best.balls is None and at_best.theta.min() > 1 / MAX_TRIALS:
        return full_set_wait(at_best.theta)
    try:
        return falling_sum(still_waiting, tolerance)
    except TooHardError:
        raise InputError("The mean wait is too long to follow exactly for this event.") from None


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

    trends = set() if question.condition else _trends(question.event, distribution)
    last = _most_trials(distribution, MAX_NEEDED_IF_RISING if trends == {1} else MAX_NEEDED)
    is_bounded = not (question.condition or isinstance(distribution, Urn))
    searched, why = 0, "the limit"
    try:
        if trends == {-1} and not reaches(1):
            raise InputError(f"The chance never reaches {target:g}: more trials only lower it.")
        while trends == {1} and searched < last:
            if reaches(n := min(2 * searched or 1, last)):
                n = bisect_left(range(n), True, lo=searched + 1, key=reaches)
                return TrialsNeeded(n, chances[n], True)
            searched = n
        # Otherwise the chance may zigzag, so every n is tried that a bound does not rule out.
        while searched < last:
            sizes = np.arange(searched + 1, min(10 * searched or 2_000, last) + 1)
            ceiling = _ceiling(question.event, theta, sizes, budget) if is_bounded else 1
            for n in sizes[np.broadcast_to(ceiling >= target - 1e-9, len(sizes))].tolist():
                searched = n - 1
                if reaches(n):
                    return TrialsNeeded(n, chances[n], False)
            searched = int(sizes[-1])
    except TooHardError:
        why = "as far as this event can be followed exactly"
    if isinstance(distribution, Urn) and searched == sum(distribution.balls):
        why = "the whole urn"
    raise InputError(
        f"The chance does not reach {target:g} for any n up to {searched:,}, which is {why}. "
        "Lower the target, or change the event."
    )


def _most_trials(distribution: Distribution, limit: int) -> int:
    return min(sum(distribution.balls), limit) if isinstance(distribution, Urn) else limit


def _trends(event: Event, distribution: Distribution) -> set[int]:
    """{1} if a further trial can only help the event, and {−1} if it can only hinder it."""
    if isinstance(event, Logic):
        trends = {trend for part in event.parts for trend in _trends(part, distribution)}
        return {-trend for trend in trends} if event.word == "not" else trends
    assert isinstance(event, Comparison)
    categories, terms = len(distribution.theta), event.terms
    changes = [terms.get(j, 0) + event.per_trial for j in range(categories)]
    changes += [value for what, value in terms.items() if what < 0]
    signs = {1 if change > 0 else -1 for change in changes if change}
    if event.relation in ("=", "!="):
        # A quantity that only grows never returns to its start, and never leaves its end.
        is_start = len(signs) == 1 and not event.constant
        is_end = terms == {DISTINCT: 1} and (event.per_trial, event.constant) == (0, -categories)
        return {1 if is_end == (event.relation == "=") else -1} if is_start or is_end else {1, -1}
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
