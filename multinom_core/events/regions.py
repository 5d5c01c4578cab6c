"""A condition cut into regions that do not overlap, so that probabilities only ever add."""

from collections.abc import Iterable, Iterator
from functools import partial

from multinom_core.events import conditions
from multinom_core.events.conditions import ALWAYS, NEVER, Condition, Form, Threshold, thresholds
from multinom_core.numerics.budget import Budget
from multinom_core.numerics.tilting import UNBOUNDED, Span

Region = dict[Form, Span]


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
            first, needs = next(thresholds(left)), required(left)
            for decided in [needs] if needs else [[first], [conditions.negation(first)]]:
                smaller = narrowed(region, decided)  # type: ignore[arg-type]
                if all(low <= high for low, high in smaller.values()):
                    waiting.append((conditions.substituted(left, partial(_in, smaller)), smaller))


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
        if each.is_reached:
            smaller[each.form] = max(low, each.level), high
        else:
            smaller[each.form] = low, min(high, each.level - 1)
    return smaller


def _in(region: Region, threshold: Threshold) -> Condition:
    """The threshold, unless the region settles it."""
    low, high = region.get(threshold.form, UNBOUNDED)
    if low < threshold.level <= high:
        return threshold
    return ALWAYS if (low >= threshold.level) == threshold.is_reached else NEVER
