"""Trials without replacement, whose counts are multivariate hypergeometric."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.checks import check_counts, check_labels
from multinom_core.distribution import Multinomial
from multinom_core.errors import InputError, whole_number
from multinom_core.labelled import Values, split_labels
from multinom_core.theta import check_weights

MAX_BALLS = 10**9 - 1  # the most that NumPy draws from


@dataclass(frozen=True, init=False)
class Urn:
    """The counts y of n balls that are drawn, and not put back, from K_j of each category.

    >>> hand = Urn({"Ace": 4, "Other": 48}, n=5)
    >>> round(hand.pmf([2, 3]), 6), round(hand.with_replacement.pmf([2, 3]), 6)
    (0.03993, 0.04654)
    """

    balls: tuple[int, ...]
    n: int
    labels: tuple[str, ...]

    def __init__(self, balls: Values, n: int = 1, labels: Iterable[str] | None = None) -> None:
        values, labels = split_labels(balls, "the urn", labels)
        listed = np.array(values, dtype=object, ndmin=1)
        held = tuple(whole_number(each, "Each count in the urn", 0, MAX_BALLS) for each in listed)
        check_weights(held, "The urn")
        if sum(held) > MAX_BALLS:
            raise InputError(f"The urn holds {sum(held):,}; the limit is {MAX_BALLS:,}.")
        name = f"With {sum(held):,} in the urn, n"
        object.__setattr__(self, "balls", held)
        object.__setattr__(self, "n", whole_number(n, name, 0, sum(held)))
        object.__setattr__(self, "labels", check_labels(labels, len(held)))

    @cached_property
    def size(self) -> int:
        """N, the balls in all."""
        return sum(self.balls)

    @cached_property
    def theta(self) -> Floats:
        """Each category's share of the urn, which is its chance at any one trial."""
        return np.array(self.balls) / self.size

    @cached_property
    def with_replacement(self) -> Multinomial:
        """The counts if each ball were put back, so that the trials were independent."""
        return Multinomial(self.n, self.theta, self.labels)

    @property
    def is_certain(self) -> bool:
        """Whether only one outcome can happen."""
        return self.n == self.size or self.with_replacement.is_certain

    def pmf(self, counts: Values) -> Any:
        """C(K₁, y₁)…C(K_J, y_J) / C(N, n), for one outcome or for an (m, J) array of them."""
        chances = np.exp(self.logpmf(counts))
        return chances if chances.ndim else float(chances)

    def logpmf(self, counts: Values) -> Any:
        """The log of `pmf`.

        Fill the urn by N independent trials, and call the first n of them drawn. By Bayes' rule,
        P(y | K) = P(y)·P(K − y)/P(K): three multinomials, which keep their digits at any size.
        """
        if hasattr(counts, "items"):
            counts = np.transpose(split_labels(counts, "the counts", self.labels)[0])
        drawn, total = check_counts(counts, len(self.balls)), self.size
        left = Multinomial(total - self.n, self.theta).logpmf(self.balls - drawn)
        whole = Multinomial(total, self.theta).logpmf(self.balls)
        return self.with_replacement.logpmf(drawn) + left - whole

    def mode(self) -> Ints:
        """A most likely outcome. The y-th ball multiplies C(K, y) by (K + 1)/y − 1: see `pull`."""
        weights = np.array(self.balls) + 1
        return Multinomial(self.n, weights / weights.sum()).mode()


Distribution = Multinomial | Urn


def with_trials(distribution: Distribution, n: int) -> Distribution:
    """The same urn or θ, with another n."""
    if isinstance(distribution, Urn):
        return Urn(distribution.balls, n, distribution.labels)
    return Multinomial(n, distribution.theta, distribution.labels)


def most_trials(distribution: Distribution, limit: int) -> int:
    """The limit, or what an urn holds if that is less."""
    return min(distribution.size, limit) if isinstance(distribution, Urn) else limit
