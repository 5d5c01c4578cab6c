"""The simplest event: one outcome, such as (7, 2, 3)."""

import re
from collections.abc import Iterable

import numpy as np

from multinom_core.arrays import Ints
from multinom_core.checks import MAX_TRIALS
from multinom_core.errors import InputError, counted, quote, whole_number
from multinom_core.number_syntax import split_list
from multinom_core.urn import Distribution


class OutcomeTotalError(InputError):
    """Counts that would be an outcome if n were their total."""

    def __init__(self, total: int, n: int) -> None:
        super().__init__(f"The counts add up to {total:,}, not {n:,}. Change a count, or change n.")
        self.total = total


def looks_like_outcome(text: str) -> bool:
    """Whether the text holds only numbers, so that it can be no other kind of event."""
    return bool(re.fullmatch(r"(P\()?[-\d\s,;.()\[\]]+", text.strip()))


def parse_outcome(text: str, distribution: Distribution) -> Ints:
    """The counts of one outcome of this distribution.

    >>> from multinom_core import Multinomial
    >>> parse_outcome("(7, 2, 3)", Multinomial(12, [0.4, 0.35, 0.25]))
    array([7, 2, 3])
    """
    words = split_list(re.sub(r"^\s*P?[(\[]*|[)\]]*\s*$", "", str(text)))
    categories = len(distribution.theta)
    if len(words) != categories:
        raise InputError(
            f"{quote(text)} is not an outcome. Type {counted(categories, 'count')}, one for each "
            f"category, such as {quote(outcome_text(distribution.mode()))}."
        )
    counts = [whole_number(word, "Each count", 0, MAX_TRIALS) for word in words]
    if sum(counts) != distribution.n:
        raise OutcomeTotalError(sum(counts), distribution.n)
    return np.array(counts, dtype=np.int64)


def outcome_text(counts: Iterable[int]) -> str:
    """The text that `parse_outcome` reads back as these counts."""
    return f"({', '.join(map(str, counts))})"
