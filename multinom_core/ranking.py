"""The most likely outcomes, found without listing the others."""

import heapq
import math
from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np

from multinom_core.arrays import Ints
from multinom_core.distribution import Multinomial, pull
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

    # The weakest of the trials placed could just as well go to any category with an equal pull.
    counts = mode.tolist()
    weakest = min((pull(ratios[j], y) for j, y in enumerate(counts) if y), default=math.inf)
    holders = [j for j, y in enumerate(counts) if y and pull(ratios[j], y) == weakest]
    takers = [j for j, y in enumerate(counts) if pull(ratios[j], y + 1) == weakest]
    rivals = sorted({*holders, *takers})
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
        # Only the `most` cheapest moves from one outcome can ever be wanted.
        i, j = (np.sort(np.argsort(cost, kind="stable")[:most]) for cost in (leaving, joining))
        losses = (loss + leaving[i, None] + joining[j]).round(13)
        losses[i[:, None] == j] = np.inf
        for move in np.argsort(losses, axis=None, kind="stable")[:most].tolist():
            row, column = divmod(move, len(j))
            if losses[row, column] < np.inf:
                ends = possible[i[row]], possible[j[column]]
                heapq.heappush(frontier, (losses[row, column], len(parents) - 1, *ends))
    return np.array(list(found.values()))
