"""An event's probability as n or one θ changes."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Bools, Floats
from multinom_core.checks import MAX_TRIALS
from multinom_core.distribution import Multinomial
from multinom_core.errors import InputError
from multinom_core.events.answer import answer
from multinom_core.events.conditions import binding_cost
from multinom_core.events.tree import EventQuestion
from multinom_core.numerics.budget import SECOND
from multinom_core.theta import scaled_to_one

_MOST_POINTS = 41
_FEWEST_POINTS = 5


@dataclass(frozen=True)
class Curve:
    """The probability at each x for which it is defined."""

    x: Floats
    values: Floats
    is_exact: Bools


def against_n(distribution: Multinomial, question: EventQuestion, needed: int, seed: int) -> Curve:
    """From n = 1 to well past both the present n and the needed one, which are among the points."""
    n, theta, labels = distribution.n, distribution.theta, distribution.labels
    # In coarse steps, so that the axis holds still while n is dragged.
    last = min(10 * 2 ** math.ceil(math.log2(max(1.2 * n, 1.2 * needed, 10) / 10)), MAX_TRIALS)
    spaced = np.linspace(1, last, _points(distribution, question))
    sizes = sorted({*spaced.round().astype(int).tolist(), n, needed} - {0})
    return _curve(sizes, [Multinomial(size, theta, labels) for size in sizes], question, seed)


def against_theta(distribution: Multinomial, question: EventQuestion, j: int, seed: int) -> Curve:
    """One θ varies and the others keep their proportions. For a large n, it varies only nearby."""
    n, now = distribution.n, float(distribution.theta[j])
    reach = 8 * math.sqrt(max(now * (1 - now), 1 / n) / n) if n > 100 else 1
    spaced = np.linspace(max(now - reach, 0), min(now + reach, 1), _points(distribution, question))
    shares = np.union1d(spaced, now)
    if len(distribution.theta) == 1:
        return _curve([1.0], [distribution], question, seed)
    others = scaled_to_one(np.delete(distribution.theta, j))
    thetas = [np.insert(others * (1 - share), j, share) for share in shares]
    models = [Multinomial(n, theta, distribution.labels) for theta in thetas]
    return _curve(shares.tolist(), models, question, seed)


def _points(distribution: Multinomial, question: EventQuestion) -> int:
    """Fewer for a long event or many categories, where even a simulated point is slow."""
    categories = len(distribution.theta)
    least_cost = binding_cost(question, categories) + 1_000 * categories
    return min(max(int(SECOND / 2 / least_cost), _FEWEST_POINTS), _MOST_POINTS)


def _curve(
    x: Sequence[float], models: list[Multinomial], question: EventQuestion, seed: int
) -> Curve:
    points = []
    for place, model in zip(x, models, strict=True):
        with suppress(InputError):  # the condition cannot happen there
            found = answer(model, question, seed, SECOND / len(x))
            points.append((place, found.value, found.method == "exact"))
    places, values, is_exact = np.array(points).reshape(-1, 3).T
    return Curve(places, values, is_exact == 1)
