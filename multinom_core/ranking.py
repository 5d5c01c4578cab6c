"""The most likely outcomes, found without listing the others."""

import heapq
import math
from dataclasses import dataclass
from itertools import combinations, islice, product

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.distribution import Multinomial
from multinom_core.theta import exact_ratio


@dataclass(frozen=True)
class Modes:
    """`count` outcomes tie for the highest probability, and `outcomes` lists the first of them."""

    count: int
    outcomes: Ints


def modes(distribution: Multinomial, most: int = 12) -> Modes:
    """Every mode, with θ taken as typed: 0.35 is 7/20, and 1/6 is a sixth.

    >>> modes(Multinomial(3, [0.5, 0.5])).outcomes.tolist()
    [[2, 1], [1, 2]]
    """
    mode = distribution.mode()
    ratios = [exact_ratio(value) for value in distribution.theta.tolist()]

    def pull(j: int, count: int) -> float:
        return ratios[j][0] / (ratios[j][1] * count)

    # The weakest of the trials placed could just as well go to any category with an equal pull.
    counts = mode.tolist()
    weakest = min((pull(j, y) for j, y in enumerate(counts) if y), default=math.inf)
    holders = [j for j, y in enumerate(counts) if y and pull(j, y) == weakest]
    rivals = sorted({*holders, *(j for j, y in enumerate(counts) if pull(j, y + 1) == weakest)})
    mode[holders] -= 1
    choices = islice(combinations(rivals, len(holders)), most)
    outcomes = [mode + np.isin(np.arange(len(mode)), chosen) for chosen in choices]
    return Modes(math.comb(len(rivals), len(holders)), np.array(outcomes))


def most_likely(distribution: Multinomial, most: int) -> Ints:
    """The `most` likeliest outcomes, in order.

    The pmf is log-concave, so the next is always one moved trial away from one already found.
    """
    found: dict[bytes, Ints] = {}
    # Each entry is (minus the log of its ratio to the mode, its parent, from where, to where).
    frontier = [(0.0, 0, 0, 0)]
    parents = [distribution.mode()]
    possible = np.flatnonzero(distribution.theta)
    log_theta = np.log(distribution.theta[possible])
    while frontier and len(found) < most:
        loss, parent, source, target = heapq.heappop(frontier)
        outcome = parents[parent].copy()
        outcome[source] -= 1
        outcome[target] += 1
        if outcome.tobytes() in found:
            continue
        found[outcome.tobytes()] = outcome
        parents.append(outcome)
        with np.errstate(divide="ignore"):
            leaving = log_theta - np.log(outcome[possible])
        joining = np.log(outcome[possible] + 1) - log_theta
        cheapest = (np.argsort(cost, kind="stable")[:most].tolist() for cost in (leaving, joining))
        for i, j in product(*cheapest):
            if i != j and leaving[i] < np.inf:
                move = round(loss + leaving[i] + joining[j], 13), len(parents) - 1
                heapq.heappush(frontier, (*move, possible[i], possible[j]))
    return np.array(list(found.values()))


def running_total(distribution: Multinomial, outcomes: Ints) -> Floats:
    """The probability of the first outcome, of the first two together, and so on."""
    return np.minimum(np.cumsum(distribution.pmf(outcomes)), 1)
