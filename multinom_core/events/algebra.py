"""Exact arithmetic on sums of counts, so that 0.1 + 0.2 ties with 0.3."""

import math
from collections.abc import Sequence
from fractions import Fraction

from multinom_core.errors import InputError
from multinom_core.events.tree import ONE, SUM, Comparison, Sum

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
    return _tidied({(ONE, 0): Fraction(text)})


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


def mirrored(relation: str) -> str:
    """The symbol that says the same with the sides swapped."""
    return relation.translate(str.maketrans("<>", "><"))


def compare(left: Sum, relation: str, right: Sum, values: Sequence[Fraction] = ()) -> Comparison:
    """A comparison, multiplied through by whatever makes its numbers whole."""
    if all(what == ONE for what, _ in (*left, *right)):
        raise InputError(
            "this compares no count. If a category's name is a number, put it in quotes."
        )
    if all(what == ONE for what, _ in left):  # 3 <= A reads better as A >= 3
        left, right, relation = right, left, mirrored(relation)
    difference = in_counts(apply(left, "-", right), values)
    base = next((power for what, power in difference if what != ONE), 0)
    scale = math.lcm(*(value.denominator for value in difference.values()))
    if scale > 10**_MOST_DIGITS:
        raise InputError(_TOO_LONG)
    whole = {
        (what, k - base): v.numerator * scale // v.denominator
        for (what, k), v in difference.items()
    }
    per_trial, fixed = whole.pop((ONE, 1), 0), whole.pop((ONE, 0), 0)
    if any(power for _, power in whole):
        raise InputError(_NOT_LINEAR)
    terms = {what: value for (what, _), value in whole.items()}
    return Comparison(left, relation, right, terms, per_trial, fixed)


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
