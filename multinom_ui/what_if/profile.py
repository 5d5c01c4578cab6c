"""Where an event lies: among the outcomes, or along the first quantity that it compares."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np

from multinom_core.arrays import Bools, Floats, Ints
from multinom_core.checks import generator
from multinom_core.distribution import Multinomial
from multinom_core.errors import InputError
from multinom_core.events import algebra
from multinom_core.events.conditions import Problem, bind, binding_cost, join
from multinom_core.events.exact import log_exact
from multinom_core.events.sampling import draw_cost, judge
from multinom_core.events.textbook import form_values
from multinom_core.events.tree import ONE, Comparison, EventQuestion, Logic, Sum
from multinom_core.events.wording import sum_text
from multinom_core.numerics.budget import FULL_BUDGET, Budget, TooHardError

_MOST_BARS = 40
_TAIL = 2e-4

Tail = Callable[[int, bool], float]  # P(quantity ≥ level | condition), and the event too if asked


@dataclass(frozen=True)
class Profile:
    """A quantity's distribution given the condition, and the part of it that is in the event.

    Each bar holds the values from `first` to `last`.
    """

    name: str
    first: Floats
    last: Floats
    pmf: Floats
    in_event: Floats
    is_exact: bool


def membership(
    distribution: Multinomial, question: EventQuestion, outcomes: Ints
) -> tuple[Bools, Bools]:
    """Whether each outcome meets the condition, and whether it is in the event too."""
    problem = bind(question, distribution.n, distribution.theta, merge=False)
    return judge(problem, outcomes[:, distribution.theta > 0])


def profile(distribution: Multinomial, question: EventQuestion, seed: int) -> Profile:
    """Exact if that is quick, and otherwise simulated."""
    quantity = _first_quantity(question)
    whole = algebra.compare(quantity, ">=", {}).terms
    step = math.gcd(*whole.values())
    terms = {what: value // step for what, value in whole.items()}
    unit = next(value / terms[what] for (what, _), value in quantity.items())
    ends = [distribution.n * sum(f(value, 0) for value in terms.values()) for f in (min, max)]
    try:
        bars, is_exact = _bars(_exact_tail(distribution, question, terms), *ends), True
    except TooHardError:
        bars, is_exact = _bars(_sampled_tail(distribution, question, terms, seed), *ends), False
    edges, pmf, in_event = bars
    first, last = (np.array([float(unit * (edge - gap)) for edge in edges]) for gap in (0, 1))
    name = sum_text(quantity, distribution.labels)
    return Profile(name, first[:-1], last[1:], pmf, np.minimum(in_event, pmf), is_exact)


def _first_quantity(question: EventQuestion) -> Sum:
    for leaf in question.leaves():
        if isinstance(leaf, Comparison) and leaf.terms:
            difference = algebra.apply(leaf.left, "-", leaf.right)
            return {(what, 0): value for (what, _), value in difference.items() if what != ONE}
    return {(0, 0): Fraction(1)}


def _bars(tail: Tail, lowest: int, highest: int) -> tuple[list[int], Floats, Floats]:
    def quantile(level: float) -> int:
        low, high = lowest, highest
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if tail(middle, False) >= level else (low, middle - 1)
        return low

    first, last = quantile(1 - _TAIL), quantile(_TAIL)
    width = (last - first) // _MOST_BARS + 1
    edges = list(range(first, last + width + 1, width))
    pmf, in_event = (-np.diff([tail(edge, asked) for edge in edges]) for asked in (False, True))
    return edges, pmf.clip(0), in_event.clip(0)


def _exact_tail(distribution: Multinomial, question: EventQuestion, terms: dict[int, int]) -> Tail:
    budget, n = Budget(FULL_BUDGET / 5), distribution.n

    def log_chance(problem: Problem) -> float:
        return log_exact(n, problem.theta, join(True, [problem.event, problem.given]), budget)

    asked = bind(question, n, distribution.theta)
    log_given = log_exact(n, asked.theta, asked.given, budget)

    @cache
    def tail(level: int, with_event: bool) -> float:
        budget.spend(binding_cost(question, len(distribution.theta)))
        reached = Comparison({}, ">=", {}, terms, 0, -level)
        event = Logic("and", (reached, question.event)) if with_event else reached
        problem = bind(EventQuestion(event, question.condition), n, distribution.theta)
        return math.exp(min(log_chance(problem) - log_given, 0))

    return tail


def _sampled_tail(
    distribution: Multinomial, question: EventQuestion, terms: dict[int, int], seed: int
) -> Tail:
    problem = bind(question, distribution.n, distribution.theta, merge=False)
    draws = min(max(int(FULL_BUDGET / 30 / draw_cost(problem)), 100), 100_000)
    sample = distribution.sample(draws, generator(seed))
    met, happened = membership(distribution, question, sample)
    if not met.any():
        raise InputError("The condition is too rare for a picture. The answer does not need one.")
    values = form_values(sample, distribution.n)(tuple(terms.items()))
    ordered = [sorted(values[kept].tolist()) for kept in (met, happened)]
    return lambda level, asked: (
        (len(ordered[asked]) - bisect_left(ordered[asked], level)) / len(ordered[0])
    )
