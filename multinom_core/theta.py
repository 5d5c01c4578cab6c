"""Category probabilities θ: checked, and written back exactly."""

import math
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from multinom_core.arrays import Floats
from multinom_core.errors import InputError, quote

MAX_CATEGORIES = 10_000
SUM_TOLERANCE = 1e-6


class ThetaSumError(InputError):
    """Probabilities that do not add up to 1. `scaled` holds them divided by their sum."""

    def __init__(self, values: Floats) -> None:
        total = math.fsum(values)
        super().__init__(
            f"θ adds up to {total:.8g}, not 1. Change a value, or write weights such as 5:3:3."
        )
        self.scaled = scaled_to_one(values)


def check_weights(values: ArrayLike, name: str) -> Floats:
    """A list of finite numbers, none negative and not all zero, as a new array."""
    try:
        weights = np.array(values, dtype=float) + 0.0  # adding 0 turns -0.0 into 0.0
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must be a list of numbers, not {quote(values)}.") from None
    if weights.ndim != 1 or weights.size == 0:
        raise InputError(f"{name} needs one number for each category, not {quote(values)}.")
    if weights.size > MAX_CATEGORIES:
        raise InputError(f"{name} has {weights.size:,} values; the limit is {MAX_CATEGORIES:,}.")
    usable = (weights >= 0) & (weights <= 1e300)
    if not usable.all():
        bad = weights[~usable][0]
        raise InputError(f"{name} holds {bad:g}. Each value must be finite, and 0 or more.")
    if not weights.any():
        raise InputError(f"{name} is 0 for every category. Make at least one value positive.")
    return weights


def check_theta(values: ArrayLike) -> Floats:
    """Probabilities that add up to 1. A sum within 1e-6 of 1 is scaled; any other is refused."""
    theta = check_weights(values, "θ")
    total = math.fsum(theta)
    if abs(total - 1) > SUM_TOLERANCE * (1 + 1e-9):
        raise ThetaSumError(theta)
    # Rounding error is left alone, so that a θ written to a link comes back bit for bit.
    return theta if abs(total - 1) < 5e-16 else theta / total


def scaled_to_one(weights: Floats) -> Floats:
    """The weights as probabilities, which are equal if the weights are all 0."""
    weights = weights if weights.any() else np.ones(len(weights))
    return np.array([tidy(value) for value in (weights / math.fsum(weights)).tolist()])


@lru_cache(maxsize=4096)
def tidy(probability: float) -> float:
    """Undo rounding error where the value is a simple fraction, so that it is shown as one."""
    simple = float(Fraction(probability).limit_denominator(MAX_CATEGORIES))
    return simple if abs(simple - probability) <= 4e-16 * probability else probability


@lru_cache(maxsize=4096)
def exact_text(probability: float) -> str:
    """A short decimal or a simple fraction that reads back as this float; else all its digits.

    >>> exact_text(0.35), exact_text(1 / 6)
    ('0.35', '1/6')
    """
    digits = repr(float(probability)).removesuffix(".0")
    if len(digits) <= 10:
        return digits
    fraction = Fraction(probability).limit_denominator(MAX_CATEGORIES)
    return str(fraction) if float(fraction) == probability else digits


@lru_cache(maxsize=4096)
def exact_ratio(probability: float) -> tuple[int, int]:
    """The fraction that `exact_text` shows, with which ties are exact: 0.35 is 7/20."""
    return Fraction(exact_text(probability)).as_integer_ratio()
