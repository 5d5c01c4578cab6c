"""Single trials: a random sequence of them, and the sequences that give the same counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Floats, Ints, Seed
from multinom_core.checks import generator
from multinom_core.distribution import Multinomial
from multinom_core.errors import whole_number

MAX_SEQUENCE = 1_000_000


@dataclass(frozen=True)
class Trials:
    """`sequence` holds each trial's category, by position."""

    distribution: Multinomial
    sequence: Ints

    def counts(self, upto: int | None = None) -> Ints:
        """The count vector of all the trials, or of the first `upto`."""
        return np.bincount(self.sequence[:upto], minlength=len(self.distribution.theta))

    def shares(self, upto: int | None = None) -> Floats:
        """The observed counterpart of θ, which is 0 before any trial."""
        return self.counts(upto) / max(len(self.sequence[:upto]), 1)


def draw_trials(distribution: Multinomial, size: int, rng: Seed = None) -> Trials:
    """`size` Multinoulli trials. From one seed, more trials continue the same sequence."""
    size = whole_number(size, "The number of trials in a sequence", 0, MAX_SEQUENCE)
    theta = distribution.theta
    return Trials(distribution, generator(rng).choice(len(theta), size, p=theta))


def orderings(counts: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Each sequence of categories that has these counts, in dictionary order.

    >>> list(orderings([2, 1]))
    [(0, 0, 1), (0, 1, 0), (1, 0, 0)]
    """
    if not any(counts):
        yield ()
    for first, count in enumerate(counts):
        if count:
            for rest in orderings([*counts[:first], count - 1, *counts[first + 1 :]]):
                yield first, *rest
