"""The sum of two independent Poisson counts, found in three ways that must agree."""

import math
from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Floats, Ints, Seed
from multinom_core.checks import generator
from multinom_core.errors import InputError, quote
from multinom_core.labelled import Values, split_labels
from multinom_core.poisson.rates import poisson_logpmf
from multinom_core.theta import check_weights

MAX_SUM_RATE = 10_000
_DRAWS = 10_000


@dataclass(frozen=True)
class PoissonSum:
    """The pmfs run over the counts 0, 1, 2, …, until what is left is under 1e-12.

    `parts` are the two counts' own pmfs, and `poisson` is that of Poisson(λ₁ + λ₂).
    """

    rates: Floats
    total_rate: float
    parts: tuple[Floats, Floats]
    convolution: Floats
    poisson: Floats
    counts: Ints
    sums: Ints

    def shares(self, draws: int) -> Floats:
        """How often each sum came up in the first draws, as a share of all the draws."""
        size = len(self.poisson)
        return np.bincount(self.sums[:draws], minlength=size)[:size] / len(self.sums)


def poisson_sum(rates: Values, rng: Seed = None) -> PoissonSum:
    """P(y₁ + y₂ = s) = Σ_k P(y₁ = k) P(y₂ = s − k), beside 10,000 simulated sums.

    >>> round(float(poisson_sum([4.8, 4.2]).convolution[9]), 7)
    0.1317556
    """
    means = check_weights(split_labels(rates, "λ")[0], "λ")
    if len(means) != 2:
        raise InputError(f"A sum takes two rates, not {quote(rates)}.")
    if (total := math.fsum(means)) > MAX_SUM_RATE:
        raise InputError(
            f"A sum takes two rates that add up to at most {MAX_SUM_RATE:,}, not {total:.7g}. "
            "Lower them."
        )
    values = np.arange(math.ceil(total + 8 * math.sqrt(total) + 12))
    first, second, poisson = (np.exp(poisson_logpmf(values, mean)) for mean in (*means, total))
    convolution = np.convolve(first, second)[: len(values)]
    counts = generator(rng).poisson(means, (_DRAWS, 2))
    sums = counts[:, 0] + counts[:, 1]
    return PoissonSum(means, total, (first, second), convolution, poisson, counts, sums)
