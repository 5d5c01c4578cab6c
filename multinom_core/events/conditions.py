"""A question at one n and θ: thresholds on whole-number sums, joined by "all" and "any"."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.events.tree import DISTINCT, MAX, MIN, Event, EventQuestion, Logic, Outcome
from multinom_core.urn import Distribution, Urn

Form = tuple[tuple[int, int], ...]  # (quantity, coefficient), with no common factor
LARGEST, SMALLEST, SEEN = ((MAX, 1),), ((MIN, 1),), ((DISTINCT, 1),)


@dataclass(frozen=True)
class Threshold:
    """form ≥ level, or else form < level."""

    form: Form
    level: int
    is_reached: bool


@dataclass(frozen=True)
class Join:
    """All of the parts, or any of them."""

    is_all: bool
    parts: tuple["Condition", ...]


Condition = Threshold | Join
ALWAYS, NEVER = Join(True, ()), Join(False, ())


@dataclass(frozen=True)
class BoundEvent:
    """An event and its condition over categories that can all happen. An urn has `balls`.

    `measured` is a form whose distribution is wanted.
    """

    n: int
    theta: Floats
    balls: Ints | None
    event: Condition
    given: Condition
    measured: Form


def bind(
    question: EventQuestion,
    distribution: Distribution,
    n: int | None = None,
    merge: bool = True,
    measured: Form = (),
) -> BoundEvent:
    """Drop the categories with θ = 0, and merge those that the question does not tell apart.

    `n` takes the place of the distribution's own.
    """
    n, theta = distribution.n if n is None else n, distribution.theta
    possible = np.flatnonzero(theta)
    roles = {what: [(-1, coefficient)] for what, coefficient in measured}
    for number, leaf in enumerate(question.leaves()):
        terms = {MAX: 1} if isinstance(leaf, Outcome) else leaf.terms
        for what, coefficient in terms.items():
            roles.setdefault(what, []).append((number, coefficient))
    groups: dict[object, int] = {}
    merge = merge and all(what >= 0 for what in roles)
    column = {
        j: groups.setdefault(tuple(roles.get(j, ())) if merge else j, len(groups))
        for j in possible.tolist()
    }
    merged, balls = np.bincount(list(column.values()), theta[possible]).astype(float), None
    if isinstance(distribution, Urn):
        balls = np.bincount(list(column.values()), np.take(distribution.balls, possible))
        balls = balls.astype(np.int64)
    column |= {MAX: MAX, DISTINCT: DISTINCT} | ({MIN: MIN} if len(possible) == len(theta) else {})

    def kept(terms: Iterable[tuple[int, int]]) -> dict[int, int]:
        return {column[what]: value for what, value in terms if what in column}

    def compare(terms: dict[int, int], relation: str, offset: int) -> Condition:
        if relation in ("=", "!="):
            equal = join(True, [compare(terms, ">=", offset), compare(terms, "<=", offset)])
            return equal if relation == "=" else negation(equal)
        # In whole numbers, x > 0 is x − 1 ≥ 0. Then < and ≤ are the opposites of ≥ and >.
        offset -= 1 if relation in (">", "<=") else 0
        reached = _at_least(kept(terms.items()), offset, n, len(merged))
        return reached if ">" in relation else negation(reached)

    def condition(event: Event) -> Condition:
        if isinstance(event, Outcome):
            return join(True, (compare({j: 1}, "=", -y) for j, y in enumerate(event.counts)))
        if not isinstance(event, Logic):
            return compare(event.terms, event.relation, event.per_trial * n + event.constant)
        if event.word == "not":
            return negation(condition(event.parts[0]))
        return join(event.word == "and", map(condition, event.parts))

    given = condition(question.condition) if question.condition else ALWAYS
    form = tuple(sorted(kept(measured).items())) or ((0, 0),)
    return BoundEvent(n, merged, balls, condition(question.event), given, form)


def binding_cost(question: EventQuestion, categories: int) -> float:
    """The steps that it takes to bind the question and choose a method."""
    leaves = question.leaves()
    sizes = (
        7 * categories if isinstance(leaf, Outcome) else 10 + len(leaf.terms) for leaf in leaves
    )
    return 7_000 + 50 * categories + 300 * sum(sizes)


def join(is_all: bool, parts: Iterable[Condition]) -> Condition:
    """All or any of the parts, with no needless nesting."""
    flat: list[Condition] = []
    for part in parts:
        if isinstance(part, Join) and part.is_all == is_all:
            flat += part.parts
        elif isinstance(part, Join) and not part.parts:
            return part
        else:
            flat.append(part)
    return flat[0] if len(flat) == 1 else Join(is_all, tuple(flat))


def negation(condition: Condition) -> Condition:
    """The complement."""
    if isinstance(condition, Threshold):
        return Threshold(condition.form, condition.level, not condition.is_reached)
    return Join(not condition.is_all, tuple(map(negation, condition.parts)))


def thresholds(condition: Condition) -> Iterator[Threshold]:
    """Every threshold in the condition."""
    if isinstance(condition, Threshold):
        yield condition
    else:
        for part in condition.parts:
            yield from thresholds(part)


def forms_in(*conditions: Condition) -> set[Form]:
    """What the conditions compare."""
    return {each.form for condition in conditions for each in thresholds(condition)}


def substituted(condition: Condition, change: Callable[[Threshold], Condition]) -> Condition:
    """The condition with each threshold changed."""
    if isinstance(condition, Threshold):
        return change(condition)
    return join(condition.is_all, (substituted(part, change) for part in condition.parts))


def scores(form: Form, categories: int) -> list[int]:
    """What one trial in each category adds to the form."""
    coefficients = dict(form)
    return [coefficients.get(j, 0) for j in range(categories)]


def extent(form: Form, n: int) -> tuple[int, int]:
    """Limits on the form's value, from each quantity's lying between 0 and n."""
    return n * sum(min(c, 0) for _, c in form), n * sum(max(c, 0) for _, c in form)


def _at_least(terms: dict[int, int], offset: int, n: int, categories: int) -> Condition:
    """Σ terms + offset ≥ 0, in its simplest form."""
    counts = [value for what, value in terms.items() if what >= 0]
    if 2 * len(counts) > categories:
        # The counts add up to n, so with three categories A + B ≥ 9 is Draw ≤ n − 9.
        common = Counter([0] * (categories - len(counts)) + counts).most_common(1)[0][0]
        terms = terms | {j: terms.get(j, 0) - common for j in range(categories)}
        offset += common * n
    pairs = sorted((what, value) for what, value in terms.items() if value)
    if not pairs:
        return ALWAYS if offset >= 0 else NEVER
    unit = math.gcd(*(value for _, value in pairs))
    is_reached = pairs[0][1] > 0
    form = tuple((what, value // (unit if is_reached else -unit)) for what, value in pairs)
    level = -(offset // unit) if is_reached else offset // unit + 1
    lowest, highest = extent(form, n)
    if lowest < level <= (min(n, categories) if form == SEEN else highest):
        return Threshold(form, level, is_reached)
    return ALWAYS if (level <= lowest) == is_reached else NEVER
