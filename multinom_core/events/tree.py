"""A question as it was typed. It depends on the labels, but not on n or θ."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

# A quantity is a category's position, or one of these. Only the first three reach `terms`.
MAX, MIN, DISTINCT, ONE, SUM = -1, -2, -3, -4, -5
# These can only be compared: every count, and the values of all the trials.
OF_ALL = EACH, HIGHEST, LOWEST, EACH_VALUE = -6, -7, -8, -9

Sum = dict[tuple[int, int], Fraction]  # (quantity, power of n) → coefficient


@dataclass(frozen=True)
class Comparison:
    """`left relation right`, which in whole numbers is Σ terms + per_trial·n + constant vs 0."""

    left: Sum
    relation: str
    right: Sum
    terms: dict[int, int]
    per_trial: int
    constant: int


@dataclass(frozen=True)
class Logic:
    """Several events joined by "and" or "or", or one after "not"."""

    word: str
    parts: tuple["Event", ...]


@dataclass(frozen=True)
class Outcome:
    """Every count at once."""

    counts: tuple[int, ...]


Event = Comparison | Logic | Outcome
ANYTHING = Logic("and", ())


@dataclass(frozen=True)
class EventQuestion:
    """An event, perhaps given a condition."""

    event: Event
    condition: Event | None = None

    @property
    def outcome(self) -> Outcome | None:
        """The outcome, if that is all that is asked."""
        return self.event if isinstance(self.event, Outcome) and not self.condition else None

    def leaves(self) -> Iterator[Comparison | Outcome]:
        """What the logic joins, in the order typed."""
        waiting = [*filter(None, [self.condition]), self.event]
        while waiting:
            event = waiting.pop()
            if isinstance(event, Logic):
                waiting += reversed(event.parts)
            else:
                yield event

    @property
    def fixes_n(self) -> bool:
        """Whether it names an outcome, and so makes sense at one n only."""
        return any(isinstance(leaf, Outcome) for leaf in self.leaves())


@dataclass(frozen=True)
class QuantityQuestion:
    """A quantity by itself, perhaps given a condition."""

    quantity: Sum
    condition: Event | None = None
