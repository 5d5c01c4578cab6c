"""The distribution of a quantity: from its exact tails, or the walk, or else random outcomes."""

import math
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

import numpy as np

from multinom_core.arrays import Floats, Ints, Seed
from multinom_core.errors import InputError
from multinom_core.events.algebra import in_counts
from multinom_core.events.answer import NEVER_MET, ImpossibleConditionError, log_condition
from multinom_core.events.conditions import (
    BoundEvent,
    Form,
    bind,
    binding_cost,
    extent,
    forms_in,
    join,
)
from multinom_core.events.enumeration import walked, walking_cost
from multinom_core.events.exact import log_exact
from multinom_core.events.names import trial_values
from multinom_core.events.sampling import affordable_draws
from multinom_core.events.textbook import ValueOf, form_values, holds
from multinom_core.events.tree import ANYTHING, ONE, Comparison, Event, EventQuestion, Logic, Sum
from multinom_core.numerics.budget import Budget, TooHardError
from multinom_core.numerics.sampler import sample_chunks
from multinom_core.urn import Distribution


@dataclass(frozen=True)
class Spread:
    """A form's pmf given the condition, and the part of that which is in the event.

    Each entry stands for `width` whole numbers, from its value on. `draws` is 0 if it is exact.
    """

    values: Ints
    pmf: Floats
    in_event: Floats
    width: int = 1
    draws: int = 0


def spread(
    distribution: Distribution,
    question: EventQuestion,
    form: Form,
    rng: Seed,
    steps: float,
    tail: float = 1e-11,
    most: int | None = None,
) -> Spread:
    """It may leave out a `tail` at each end, and pool neighbours to have `most` entries."""
    problem = bind(question, distribution, measured=form)
    walk = walking_cost(problem, problem.given)
    with suppress(TooHardError):  # the tails may cost as much as walking and then sorting would
        return _from_tails(distribution, question, form, Budget(min(2 * walk, steps)), tail, most)
    if walk > steps:
        return sampled_spread(problem, affordable_draws(problem, steps / 3), rng)
    chunks = walked(
        problem, problem.given, {problem.measured, *forms_in(problem.event, problem.given)}
    )
    if not (found := _from_outcomes(problem, chunks)):
        raise ImpossibleConditionError(problem.n)
    return replace(found, draws=0)


def sampled_spread(problem: BoundEvent, draws: int, rng: Seed) -> Spread:
    """From random outcomes alone."""
    samples = sample_chunks(problem.n, problem.theta, draws, rng, balls=problem.balls)
    chunks = ((np.zeros(len(sample)), form_values(sample, problem.n)) for sample in samples)
    if not (found := _from_outcomes(problem, chunks)):
        raise InputError(NEVER_MET.format(draws))
    return found


def _from_outcomes(problem: BoundEvent, chunks: Iterable[tuple[Floats, ValueOf]]) -> Spread | None:
    """Pool outcomes by their value. Each chunk has their log weights."""
    kept = []
    for logs, value_of in chunks:
        met, happened = (holds(c, value_of, len(logs)) for c in (problem.given, problem.event))
        if met.any():
            kept.append((value_of(problem.measured)[met], logs[met], happened[met]))
    if not kept:
        return None
    every, logs, happened = map(np.concatenate, zip(*kept, strict=True))
    values, places = np.unique(every, return_inverse=True)
    weights = np.exp(logs - logs.max())
    pmf, in_event = (np.bincount(places, w) / weights.sum() for w in (weights, weights * happened))
    return Spread(values, pmf, in_event, draws=len(every))


def _from_tails(
    distribution: Distribution,
    question: EventQuestion,
    form: Form,
    budget: Budget,
    tail: float,
    most: int | None,
) -> Spread:
    """Each entry is the gap between the chances of reaching two levels."""
    asked, cost = bind(question, distribution), binding_cost(question, len(distribution.theta))
    log_given = log_condition(asked, budget)

    def chance(event: Event) -> float:
        budget.spend(cost + 300 * len(form))
        problem = bind(EventQuestion(event, question.condition), distribution)
        log_both = log_exact(problem, join(True, [problem.event, problem.given]), budget)
        return math.exp(min(log_both - log_given, 0))

    @cache
    def reaches(level: int, with_event: bool = False) -> float:
        reached = Comparison({}, ">=", {}, dict(form), 0, -level)
        if with_event:
            return chance(Logic("and", (reached, question.event)))
        try:
            return chance(reached)
        except TooHardError:  # a far tail may be out of reach, where its complement is not
            return 1 - chance(Logic("not", (reached,)))

    def quantile(share: float) -> int:
        low, high = extent(form, asked.n)
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if reaches(middle) >= share else (low, middle - 1)
        return low

    first, last = quantile(1 - tail), quantile(tail)
    width = (last - first) // most + 1 if most else 1
    if (last - first) // width * cost > budget.steps:
        raise TooHardError
    edges = range(first, last + width + 1, width)
    pmf = in_event = -np.diff([reaches(edge) for edge in edges])
    if question.event != ANYTHING:
        in_event = -np.diff([reaches(edge, True) for edge in edges])
    return Spread(np.array(edges[:-1]), pmf.clip(0), in_event.clip(0), width)


def whole_form(quantity: Sum, distribution: Distribution) -> tuple[Form, Fraction, Fraction]:
    """The quantity at this n as unit × form + offset, where the form's numbers are whole."""
    if not distribution.n and any(power < 0 for _, power in quantity):
        raise InputError("This divides by n, which is 0. Take at least one trial.")
    terms: dict[int, Fraction] = defaultdict(Fraction)
    for (what, power), value in in_counts(quantity, trial_values(distribution.labels)).items():
        terms[what] += value * Fraction(distribution.n) ** power
    offset = terms.pop(ONE, Fraction(0))
    unit = Fraction(
        math.gcd(*(value.numerator for value in terms.values())) or 1,
        math.lcm(*(value.denominator for value in terms.values())),
    )
    return tuple(sorted((what, int(value / unit)) for what, value in terms.items())), unit, offset
