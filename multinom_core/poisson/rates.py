"""Poisson rates λ, and the multinomial that they give when the total is known."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from multinom_core.arrays import Floats, Ints
from multinom_core.distribution import Multinomial
from multinom_core.errors import InputError
from multinom_core.labelled import Values, split_labels
from multinom_core.numerics.saddle_point import poisson_terms
from multinom_core.theta import check_weights, exact_ratio, scaled_to_one

MAX_RATES = 50
# Beyond these, the logs that the algebra subtracts are too large to leave seven digits.
MAX_TOTAL = 1_000_000
MIN_TOTAL_RATE = 1e-6


def condition_on_total(
    rates: Values, total: int, labels: Iterable[str] | None = None
) -> Multinomial:
    """The distribution of independent Poisson counts whose total is known: θ = λ/Σλ.

    >>> condition_on_total([6, 3, 3], 10).theta
    array([0.5 , 0.25, 0.25])
    """
    rates, labels = split_labels(rates, "λ", labels)
    return Multinomial(total, scaled_to_one(check_weights(rates, "λ")), labels)


def matching_rates(distribution: Multinomial) -> Floats:
    """λ = nθ, the rates with this shape that make a total of n likeliest. n = 0 counts as 1."""
    # In whole numbers, so that 12 · 0.4 is 4.8 and not 4.800000000000001.
    ratios = map(exact_ratio, distribution.theta.tolist())
    return np.array([max(distribution.n, 1) * top / bottom for top, bottom in ratios])


def check_rates(rates: ArrayLike) -> Floats:
    """Rates that are few and small enough to draw from and to work with."""
    means = check_weights(rates, "λ")
    if not 2 <= len(means) <= MAX_RATES:
        raise InputError(
            f"λ takes from 2 up to {MAX_RATES} rates, not {len(means):,}. Add or remove some."
        )
    if not MIN_TOTAL_RATE <= (total := math.fsum(means)) <= MAX_TOTAL:
        raise InputError(
            f"λ adds up to {total:.7g}. Choose rates that add up to between "
            f"{MIN_TOTAL_RATE:f} and {MAX_TOTAL:,}."
        )
    return means


def poisson_logpmf(counts: Ints, rates: Floats | float) -> Floats:
    """log(e^−λ λ^y / y!) for each count y."""
    return -poisson_terms(counts, np.asarray(rates))


@dataclass(frozen=True)
class Division:
    """The joint pmf of Poisson counts over the pmf of their total, in logs."""

    total_rate: float
    log_joint: float
    log_total: float
    log_quotient: float


def divide_by_total(rates: ArrayLike, counts: Ints) -> Division:
    """P(y | total = Σy) from Poisson pmfs alone, to set beside the multinomial's."""
    means, total = check_rates(rates), counts.sum(keepdims=True)
    if total[0] > MAX_TOTAL:
        raise InputError(f"The algebra takes n up to {MAX_TOTAL:,}, not {total[0]:,}. Lower n.")
    total_rate = math.fsum(means)
    log_joint = math.fsum(poisson_logpmf(counts, means))
    log_total = float(poisson_logpmf(total, total_rate)[0])
    return Division(total_rate, log_joint, log_total, min(log_joint - log_total, 0.0))
