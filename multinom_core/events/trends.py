"""What is known of an event's chance as n grows, without working it out."""

import math
from functools import reduce

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.events.tree import DISTINCT, Comparison, Event, Logic
from multinom_core.numerics.budget import Budget
from multinom_core.urn import Distribution


def trends(event: Event, distribution: Distribution) -> set[int]:
    """{1} if a further trial can only help the event, and {−1} if it can only hinder it."""
    if isinstance(event, Logic):
        found = {trend for part in event.parts for trend in trends(part, distribution)}
        return {-trend for trend in found} if event.word == "not" else found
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


def ceiling(event: Event, theta: Floats, n: Ints, budget: Budget, happens: bool = True) -> Floats:
    """A proven upper limit, at each n, on the chance that the event happens, or that it fails.

    A linear comparison is about a sum of n independent scores. By the Berry–Esseen theorem, its
    tail differs from the normal one by at most 0.4748·E|score − mean|³/(SD³·√n).
    """
    from scipy.special import ndtr  # SciPy is slow to import

    if isinstance(event, Logic):
        happens = not happens if event.word == "not" else happens
        parts = (ceiling(part, theta, n, budget, happens) for part in event.parts)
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
