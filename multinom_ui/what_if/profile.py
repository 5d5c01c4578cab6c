"""Where an event lies: among the outcomes, or along the first quantity that it compares."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from multinom_core.arrays import Bools, Floats, Ints
from multinom_core.events import algebra
from multinom_core.events.conditions import bind
from multinom_core.events.sampling import judge
from multinom_core.events.spread import spread, whole_form
from multinom_core.events.tree import (
    ANYTHING,
    ONE,
    Comparison,
    EventQuestion,
    QuantityQuestion,
    Sum,
)
from multinom_core.events.wording import sum_text
from multinom_core.numerics.budget import SECOND
from multinom_core.urn import Distribution

_MOST_BARS = 40
_TAIL = 2e-4


@dataclass(frozen=True)
class Profile:
    """A quantity's distribution given the condition, and the part of it that is in the event.

    Each bar holds the values from `first` to `last`.
    """

    name: str
    first: Floats
    last: Floats
    pmf: Floats
    in_event: Floats
    is_exact: bool


def membership(
    distribution: Distribution, question: EventQuestion, outcomes: Ints
) -> tuple[Bools, Bools]:
    """Whether each outcome meets the condition, and whether it is in the event too."""
    problem = bind(question, distribution, merge=False)
    return judge(problem, outcomes[:, distribution.theta > 0])


def profile(
    distribution: Distribution, question: EventQuestion | QuantityQuestion, seed: int
) -> Profile:
    """Exact if that is quick, and otherwise simulated."""
    if isinstance(question, QuantityQuestion):
        quantity, question = question.quantity, EventQuestion(ANYTHING, question.condition)
    else:
        quantity = _first_quantity(question)
    form, unit, offset = whole_form(quantity, distribution)
    found = spread(distribution, question, form, seed, SECOND / 5, _TAIL, _MOST_BARS)
    # The tails go undrawn, and neighbours are pooled until few enough bars are left.
    low, high = np.searchsorted(found.pmf.cumsum(), [_TAIL, found.pmf.sum() - _TAIL])
    drawn = slice(low, high + 1)
    start, places = int(found.values[low]), (found.values[drawn] - found.values[low]) // found.width
    pooled = int(places[-1]) // _MOST_BARS + 1
    bars, width = (places // pooled).astype(int), pooled * found.width
    pmf, in_event = (np.bincount(bars, p[drawn]).astype(float) for p in (found.pmf, found.in_event))
    edges = range(start, start + width * len(pmf), width)
    first, last = (
        np.array([float(unit * (edge + gap) + offset) for edge in edges]) for gap in (0, width - 1)
    )
    name = sum_text(quantity, distribution.labels)
    return Profile(name, first, last, pmf, np.minimum(in_event, pmf), not found.draws)


def _first_quantity(question: EventQuestion) -> Sum:
    for leaf in question.leaves():
        if isinstance(leaf, Comparison) and leaf.terms:
            difference = algebra.apply(leaf.left, "-", leaf.right)
            return {(what, 0): value for (what, _), value in difference.items() if what != ONE}
    return {(0, 0): Fraction(1)}
