"""The mean and SD of any quantity that an event can compare."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from multinom_core.arrays import Floats, Seed
from multinom_core.errors import InputError, quote
from multinom_core.events.conditions import bind, scores
from multinom_core.events.grammar import parse_any
from multinom_core.events.sampling import affordable_draws
from multinom_core.events.spread import sampled_spread, spread, whole_form
from multinom_core.events.tree import ANYTHING, EventQuestion, QuantityQuestion
from multinom_core.events.wording import restate
from multinom_core.numerics.budget import FULL_BUDGET
from multinom_core.urn import Distribution, Urn


@dataclass(frozen=True)
class Expectation:
    """A quantity as it was understood. A simulated mean has a 95% `interval`, from `draws`."""

    mean: float
    sd: float
    method: Literal["exact", "simulated"]
    quantity: str
    interval: tuple[float, float] | None = None
    draws: int = 0


def expectation(distribution: Distribution, quantity: str, rng: Seed = None) -> Expectation:
    """The mean and SD of a quantity. `rng` is used only if they have to be simulated.

    >>> from multinom_core import Multinomial
    >>> round(expectation(Multinomial(4, [1 / 6] * 6), "sum").mean, 9)
    14.0
    """
    question = parse_any(quantity, distribution)
    if not isinstance(question, QuantityQuestion):
        raise InputError(f"{quote(quantity)} is an event. A mean needs a quantity, such as max.")
    return moments(distribution, question, rng)


def moments(
    distribution: Distribution, question: QuantityQuestion, rng: Seed = None, draws: int = 0
) -> Expectation:
    """`expectation` for a quantity that has been read. With `draws`, it is simulated as a check."""
    form, unit, offset = whole_form(question.quantity, distribution)
    n, given = distribution.n, EventQuestion(ANYTHING, question.condition)
    if draws or question.condition or any(what < 0 for what, _ in form):
        if draws:
            problem = bind(given, distribution, merge=False, measured=form)
            draws = min(draws, affordable_draws(problem, FULL_BUDGET / 3))
            found = sampled_spread(problem, draws, rng)
        else:
            found = spread(distribution, given, form, rng, FULL_BUDGET / 3)
        (mean, variance), draws = _mean_and_variance(found.values, found.pmf), found.draws
    else:
        # The sum of n trials' scores. From an urn they offset each other, and wholly at n = N.
        mean, variance = _mean_and_variance(
            scores(form, len(distribution.theta)), distribution.theta
        )
        mean, variance = n * mean, n * variance
        if isinstance(distribution, Urn):
            variance *= (distribution.size - n) / max(distribution.size - 1, 1)
    mean, sd = float(unit) * mean + float(offset), float(unit) * math.sqrt(variance)
    words = restate(question, distribution.labels)
    if not draws:
        return Expectation(mean, sd, "exact", words)
    # Draws that all agree show only that other values are rare: by the rule of three, below 3/m.
    margin = max(1.96 * sd / math.sqrt(draws), 3 * float(unit) / draws)
    return Expectation(mean, sd, "simulated", words, (mean - margin, mean + margin), draws)


def _mean_and_variance(values: ArrayLike, pmf: Floats) -> tuple[float, float]:
    numbers = np.array(values, dtype=float)
    mean = float(np.average(numbers, weights=pmf))
    return mean, float(np.average((numbers - mean) ** 2, weights=pmf))
