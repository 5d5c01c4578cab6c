"""A condition cut into regions that do not overlap, so that probabilities only ever add."""

import math
from collections.abc import Iterable, Iterator

from multinom_core.events.conditions import (
    ALWAYS,
    NEVER,
    Condition,
    Form,
    Threshold,
    join,
    negation,
    thresholds,
)
from multinom_core.numerics.budget import Budget

Region = dict[Form, tuple[float, float]]  # each form's lowest and highest value
UNBOUNDED = (-math.inf, math.inf)


def regions(condition: Condition, budget: Budget) -> Iterator[Region]:
    """Decide one threshold each way, and go on with what is left of the condition."""
    waiting: list[tuple[Condition, Region]] = [(condition, {})]
    cost = 200 * sum(1 for _ in thresholds(condition))
    while waiting:
        budget.spend(cost)
        left, region = waiting.pop()
        if left == ALWAYS:
            yield region
        elif left != NEVER:
            first = next(thresholds(left))
            for decided in [needs] if (needs := required(left)) else [[first], [negation(first)]]:
                smaller = narrowed(region, decided)  # type: ignore[arg-type]
                if all(low <= high for low, high in smaller.values()):
                    waiting.append((_within(left, smaller), smaller))


def required(condition: Condition) -> list[Threshold]:
    """The thresholds that must hold, whatever else does."""
    if isinstance(condition, Threshold):
        return [condition]
    return [part for part in condition.parts if condition.is_all and isinstance(part, Threshold)]


def narrowed(region: Region, by: Iterable[Threshold]) -> Region:
    """The part of the region in which these thresholds hold."""
    smaller = dict(region)
    for each in by:
        low, high = smaller.get(each.form, UNBOUNDED)
        bounds = (
            (max(low, each.level), high) if each.is_reached else (low, min(high, each.level - 1))
        )
        smaller[each.form] = bounds
    return smaller


def _within(condition: Condition, region: Region) -> Condition:
    if not isinstance(condition, Threshold):
        return join(condition.is_all, (_within(part, region) for part in condition.parts))
    low, high = region.get(condition.form, UNBOUNDED)
    if low < condition.level <= high:
        return condition
    return ALWAYS if (low >= condition.level) == condition.is_reached else NEVER
