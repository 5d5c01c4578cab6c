"""Three measures of how far counts lie from θ. Each is a sum of one term for each category."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from multinom_core.arrays import Floats, Ints
from multinom_core.checks import MAX_TRIALS, check_counts
from multinom_core.distribution import Category, Multinomial
from multinom_core.errors import InputError, quote, quote_all, whole_number
from multinom_core.labelled import Values, split_labels
from multinom_core.numerics.saddle_point import deviance_term, poisson_terms
from multinom_core.theta import check_weights

STATISTICS = ("pearson", "likelihood_ratio", "probability")
Labels = Iterable[object] | None
_HUGE = 1e300  # stands for infinity, so that sums and differences stay numbers


def terms(statistic: str, counts: Ints, expected: Floats) -> Floats:
    """(y − μ)²/μ; or 2[y log(y/μ) + μ − y]; or −2 log Poisson(y; μ). No μ may be 0."""
    with np.errstate(over="ignore"):
        if statistic == "pearson":
            return np.minimum((counts - expected) ** 2 / expected, _HUGE)
        term = deviance_term if statistic == "likelihood_ratio" else poisson_terms
        return np.minimum(2 * term(counts, expected), _HUGE)


def totals(statistic: str, outcomes: Ints, null: Multinomial) -> Any:
    """The sum of the terms, for one outcome or for each row."""
    return terms(statistic, outcomes, null.mean()).sum(axis=-1)


def origin(statistic: str, null: Multinomial) -> float:
    """The total at which the statistic is 0. This makes the third −2 log[p(y)/p(mode)]."""
    return float(totals(statistic, null.mode(), null)) if statistic == "probability" else 0.0


def least_tie(total: Any, outcomes: Ints, expected: Floats) -> Any:
    """The lowest total that counts as equal to this one, given the rounding of sums and of θ."""
    return total * (1 - 1e-10) - 1e-15 * np.abs(outcomes - expected).sum(axis=-1)


def rejects(p_value: Any, alpha: float) -> Any:
    """Whether p ≤ α, for one p-value or for each. One that equals α but for rounding counts."""
    return p_value <= alpha * (1 + 1e-12)


def possible_part(null: Multinomial) -> Multinomial:
    """The distribution without its categories of θ = 0."""
    return null if null.theta.all() else Multinomial(null.n, null.theta[null.theta > 0])


def degrees_of_freedom(null: Multinomial, fitted_parameters: int) -> int:
    """One less than the number of possible categories, less the fitted parameters."""
    free = int(np.count_nonzero(null.theta)) - 1
    name = f"With {free + 1:,} possible categories, the number of fitted parameters"
    return free - whole_number(fitted_parameters, name, 0, max(free - 1, 0))


def check_statistic(statistic: str) -> str:
    if statistic not in STATISTICS:
        raise InputError(
            f"{quote(statistic)} is not a statistic. Choose from {quote_all(STATISTICS)}."
        )
    return statistic


def matched(
    first: Values, second: Values | None, names: tuple[str, str], labels: Labels = None
) -> Any:
    """Two inputs as bare values in one order, and their labels, by which they are matched."""
    _, labels = split_labels(first, names[0], labels)
    second, labels = split_labels(second, names[1], labels)
    # Only now is it known whether an index of 0, 1, 2, … holds labels.
    return split_labels(first, names[0], labels)[0], second, labels


def positions(categories: list[Category], counts: Values, labels: Labels) -> list[int]:
    """Where categories stand among the counts, given by label or by position from 0."""
    bare, names = split_labels(counts, "the counts", labels)
    named = Multinomial(1, np.full(len(bare), 1 / len(bare)), names)
    # Counted rolls have keys such as 6, 1, 2, in an order that the caller did not choose.
    for number in (each for each in categories if labels is None and not isinstance(each, str)):
        if str(number) in named.labels and named.labels.index(str(number)) != number:
            raise InputError(
                f'{number} is both a label and a position. Write "{number}" for the label.'
            )
    return named.positions(categories)


def check_observed(counts: ArrayLike) -> Ints:
    """Two or more whole numbers, none negative and not all zero, as a new array."""
    observed = check_counts(counts, len(check_weights(counts, "y"))).copy()
    if len(observed) < 2:
        raise InputError(f"There is only one count, {observed[0]:,}. Give one for each category.")
    if sum(observed.tolist()) > MAX_TRIALS:
        raise InputError(f"The counts add up to more than the limit of {MAX_TRIALS:,}.")
    return observed
