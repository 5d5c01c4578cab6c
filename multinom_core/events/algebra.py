"""Exact arithmetic on sums of counts, so that 0.1 + 0.2 ties with 0.3."""

import math
from collections.abc import Sequence
from fractions import Fraction

from multinom_core.errors import InputError
from multinom_core.events.tree import ONE, SUM, Sum

RELATIONS = {
    **dict.fromkeys(["=", "=="], "="),
    **dict.fromkeys(["!=", "<>", "≠"], "!="),
    **dict.fromkeys(["<=", "=<", "≤", "⩽"], "<="),
    **dict.fromkeys([">=", "=>", "≥", "⩾"], ">="),
    **dict.fromkeys(["<", "less than", "fewer than"], "<"),
    **dict.fromkeys([">", "more than", "greater than"], ">"),
    **{"is": "=", "equals": "=", "exactly": "=", "equal to": "="},
    **{"is not": "!=", "not equal to": "!=", "at least": ">=", "at most": "<="},
}
for _words, _symbol in list(RELATIONS.items()):
    if _words.endswith("than"):
        RELATIONS[f"{_words} or equal to"] = f"{_symbol}="
        RELATIONS[f"no {_words}"] = RELATIONS[f"not {_words}"] = "<=" if _symbol == ">" else ">="
_MOST_DIGITS = 40
_TOO_LONG = f"a number here needs more than {_MOST_DIGITS} digits. Round it."
_NOT_LINEAR = "counts can be added, multiplied by a number or divided by n, and no more."


def constant(text: str) -> Sum:
    """A typed number."""
    if len(text) > _MOST_DIGITS:
        raise InputError(_TOO_LONG)
    if text.endswith("%"):
        raise InputError("a percentage stands alone, as in y1 > 50%. In a sum, write 0.5*n.")
    return _tidied({(ONE, 0): Fraction(text)})


def count_or_share(text: str, power: int = 1) -> Sum:
    """A typed number, or a percentage of n to this power."""
    unit = {(ONE, power): Fraction(1, 100)} if text.endswith("%") else single(ONE)
    return apply(constant(text.removesuffix("%")), "*", unit)


def is_number(total: Sum) -> bool:
    """Whether it depends on no count."""
    return all(what == ONE for what, _ in total)


def single(quantity: int, power: int = 0) -> Sum:
    """One quantity, times n to this power."""
    return {(quantity, power): Fraction(1)}


def apply(left: Sum, operator: str, right: Sum) -> Sum:
    """The sum, difference, product or quotient."""
    if operator in "+-−–":
        added = right if operator == "+" else {key: -value for key, value in right.items()}
        return _tidied(added | {key: left[key] + added[key] for key in added if key in left}, left)
    if operator in "/÷":
        if not right:
            raise InputError("this divides by zero.")
        power, factor = _factor(right)
        right = {(ONE, -power): 1 / factor}
    if not (left and right):
        return {}
    if len(right) > 1 or next(iter(right))[0] != ONE:
        left, right = right, left
    power, factor = _factor(right)
    return _tidied({(what, k + power): value * factor for (what, k), value in left.items()})


def in_counts(total: Sum, values: Sequence[Fraction]) -> Sum:
    """With `sum` spelt out: each count, times the value of a trial in its category."""
    for power in [power for what, power in total if what == SUM]:
        spelt = {(j, power): value for j, value in enumerate(values)} | {(SUM, power): Fraction(-1)}
        total = apply(total, "+", {key: value * total[SUM, power] for key, value in spelt.items()})
    return total


def symbol(relation: str) -> str:
    """One of =, !=, <, <=, > and >=, for any way of writing it."""
    relation = " ".join(relation.lower().split())
    return RELATIONS.get(relation) or RELATIONS[relation.removeprefix("is ")]


def whole(left: Sum, right: Sum, values: Sequence[Fraction]) -> tuple[dict[int, int], int, int]:
    """left − right, scaled to whole numbers: each quantity's, that of n, and the constant."""
    difference = in_counts(apply(left, "-", right), values)
    base = next((power for what, power in difference if what != ONE), 0)
    scale = math.lcm(*(value.denominator for value in difference.values()))
    if scale > 10**_MOST_DIGITS:
        raise InputError(_TOO_LONG)
    scaled = {
        (what, k - base): v.numerator * scale // v.denominator
        for (what, k), v in difference.items()
    }
    per_trial, fixed = scaled.pop((ONE, 1), 0), scaled.pop((ONE, 0), 0)
    if any(power for _, power in scaled):
        raise InputError(_NOT_LINEAR)
    return {what: value for (what, _), value in scaled.items()}, per_trial, fixed


def _factor(total: Sum) -> tuple[int, Fraction]:
    """The power of n and the number, in a sum that is no more than their product."""
    ((what, power), value), *others = total.items()
    if others or what != ONE:
        raise InputError(_NOT_LINEAR)
    return power, value


def _tidied(changed: Sum, rest: Sum | None = None) -> Sum:
    if any(max(map(abs, v.as_integer_ratio())) > 10**_MOST_DIGITS for v in changed.values()):
        raise InputError(_TOO_LONG)
    if any(abs(power) > 1 for _, power in changed):
        raise InputError(_NOT_LINEAR)
    return {key: value for key, value in {**(rest or {}), **changed}.items() if value}
