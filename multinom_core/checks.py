"""Counts, labels and seeds as the core needs them, or a message about what is wrong."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from multinom_core.arrays import Ints, Seed
from multinom_core.errors import InputError, counted, quote, whole_number

MAX_TRIALS = 10**15
MAX_SEED = 2**64 - 1


def default_labels(categories: int) -> tuple[str, ...]:
    """y1, y2, …"""
    return tuple(f"y{j + 1}" for j in range(categories))


def generator(rng: Seed) -> "np.random.Generator":
    """The generator itself, or a new one from a seed."""
    if rng is None or isinstance(rng, np.random.Generator):
        return np.random.default_rng(rng)
    return np.random.default_rng(whole_number(rng, "The seed", 0, MAX_SEED))


def check_share(value: float, name: str) -> float:
    """A level, power or target: a probability other than 0 and 1."""
    if not isinstance(value, float | np.floating) or not 0 < value < 1:
        raise InputError(f"{name} must lie between 0 and 1, not {quote(value)}.")
    return float(value)


def check_counts(counts: ArrayLike, categories: int) -> Ints:
    """Outcomes, with a count for each category along the last axis."""
    try:
        values = np.asarray(counts)
        if values.dtype.kind != "i":
            values = values.astype(float)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"Counts must be whole numbers, not {quote(counts)}.") from None
    if values.ndim == 0 or values.shape[-1] != categories:
        raise InputError(
            f"An outcome needs {counted(categories, 'count')}, one for each category, "
            f"not {quote(counts)}."
        )
    if values.dtype.kind == "f":
        whole = np.isfinite(values) & (values == np.floor(values))
        if not whole.all():
            raise InputError(f"Counts must be whole numbers, not {values[~whole][0]}.")
        values = values.clip(-1, MAX_TRIALS + 1)  # just as impossible, and fits an int64
    return values.astype(np.int64, copy=False)


def check_labels(labels: Iterable[str] | None, categories: int) -> tuple[str, ...]:
    """A name for each category, no two alike."""
    if labels is None:
        return default_labels(categories)
    names = tuple(str(label).strip() for label in labels)
    if len(names) != categories:
        raise InputError(
            f"θ has {counted(categories, 'value')} but {quote(', '.join(names))} has "
            f"{counted(len(names), 'name')}. Give one name for each category."
        )
    if "" in names:
        raise InputError(f"Category {names.index('') + 1} has no name. Give it one.")
    if len(set(names)) < categories:
        repeated = Counter(names).most_common(1)[0][0]
        raise InputError(f"Two categories are named {quote(repeated)}. Give each its own name.")
    return names
