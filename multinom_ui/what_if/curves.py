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
from multinom_core.urn import Distribution, Urn, most_trials, with_trials
from multinom_ui.state.rescaling import apportion

_MOST_POINTS = 41
_FEWEST_POINTS = 5


@dataclass(frozen=True)
class Curve:
    """The probability at each x for which it is defined. An urn's has another, if `replaced`."""

    x: Floats
    values: Floats
    is_exact: Bools
    replaced: "Curve | None" = None


def against_n(distribution: Distribution, question: EventQuestion, needed: int, seed: int) -> Curve:
    """From n = 1 to well past both the present n and the needed one, which are among the points."""
    n = distribution.n
    # In coarse steps, so that the axis holds still while n is dragged.
    last = 10 * 2 ** math.ceil(math.log2(max(1.2 * n, 1.2 * needed, 10) / 10))
    last = most_trials(distribution, min(last, MAX_TRIALS))
    spaced = np.linspace(1, last, _points(distribution, question))
    sizes = sorted({*spaced.round().astype(int).tolist(), n, needed} - {0})
    return _curve(sizes, [with_trials(distribution, m) for m in sizes], question, seed)


def against_theta(distribution: Distribution, question: EventQuestion, j: int, seed: int) -> Curve:
    """One θ varies and the others keep their proportions. For a large n, it varies only nearby."""
    n, now = distribution.n, float(distribution.theta[j])
    reach = 8 * math.sqrt(max(now * (1 - now), 1 / n) / n) if n > 100 else 1
    spaced = np.linspace(max(now - reach, 0), min(now + reach, 1), _points(distribution, question))
    shares = np.union1d(spaced, now)
    if len(distribution.theta) == 1:
        return _curve([1.0], [distribution], question, seed)
    if isinstance(distribution, Urn):  # which keeps its size
        total, rest = distribution.size, np.delete(distribution.balls, j).tolist()
        held = sorted({round(share * total) for share in shares})
        urns = [np.insert(apportion(rest, total - k), j, k) for k in held]
        drawn = [Urn(urn, n, distribution.labels) for urn in urns]
        return _curve([k / total for k in held], drawn, question, seed)
    others = scaled_to_one(np.delete(distribution.theta, j))
    thetas = [np.insert(others * (1 - share), j, share) for share in shares]
    models = [Multinomial(n, theta, distribution.labels) for theta in thetas]
    return _curve(shares.tolist(), models, question, seed)


def _points(distribution: Distribution, question: EventQuestion) -> int:
    """Fewer for a long event or many categories, where even a simulated point is slow."""
    categories = len(distribution.theta)
    least_cost = binding_cost(question, categories) + 1_000 * categories
    return min(max(int(SECOND / 2 / least_cost), _FEWEST_POINTS), _MOST_POINTS)


def _curve(
    x: Sequence[float], models: Sequence[Distribution], question: EventQuestion, seed: int
) -> Curve:
    points = []
    for place, model in zip(x, models, strict=True):
        with suppress(InputError):  # the condition cannot happen there
            found = answer(model, question, seed, SECOND / len(x))
            points.append((place, found.value, found.method == "exact"))
    places, values, is_exact = np.array(points).reshape(-1, 3).T
    replaced = [model.with_replacement for model in models if isinstance(model, Urn)]
    other = _curve(x, replaced, question, seed) if replaced else None
    return Curve(places, values, is_exact == 1, other)
