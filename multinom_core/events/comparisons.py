"""Two sides and a relation, as an event on the counts in whole numbers."""

import math
from fractions import Fraction

from multinom_core.errors import InputError
from multinom_core.events import algebra, names, tree
from multinom_core.events.names import Labels
from multinom_core.events.tree import ONE, Comparison, Event, Logic, Sum

_MIRRORED = str.maketrans("<>", "><")


def compare(left: Sum, relation: str, right: Sum, labels: Labels) -> Event:
    """The relation may be written in any way."""
    relation = algebra.symbol(relation)
    if algebra.is_number(left) or _of_all(right):  # 3 <= A reads better as A >= 3
        left, right, relation = right, left, relation.translate(_MIRRORED)
    if algebra.is_number(left):
        raise InputError(
            "this compares no count. If a category's name is a number, put it in quotes."
        )
    word = _of_all(left) if relation != "!=" else None
    if word and word != tree.EACH and right.keys() <= {(ONE, 0)}:
        return _on_values(word, relation, right.get((ONE, 0), Fraction(0)), labels)
    if word == tree.EACH and relation == "=":
        return Logic("and", tuple(compare(left, end, right, labels) for end in (">=", "<=")))
    if word == tree.EACH:  # each is above a bound if the smallest is, and below if the largest is
        left = algebra.single(tree.MIN if ">" in relation else tree.MAX)
    if any(what in tree.OF_ALL for what, _ in (*left, *right)):
        raise InputError("each, highest and lowest stand alone before a bound, as in each >= 1.")
    share = right[ONE, 0] if right.keys() == {(ONE, 0)} else 0
    if 0 < share < 1 and all(w >= 0 and not k and abs(v) == 1 for (w, k), v in left.items()):
        raise InputError(
            f"a count is a whole number. For a share of the trials, write {float(100 * share):g}%."
        )
    in_whole_numbers = algebra.whole(left, right, names.trial_values(labels))
    return Comparison(left, relation, right, *in_whole_numbers)


def _of_all(side: Sum) -> int | None:
    """Each, highest or lowest, if that is the whole side."""
    return next((word for word, _ in side if word in tree.OF_ALL and side == {(word, 0): 1}), None)


def _on_values(word: int, relation: str, bound: Fraction, labels: Labels) -> Event:
    """The highest value is 5 or more if some trial's is 5 or more, and below 5 if none is."""
    values = names.trial_values(labels)
    fits = [("=" if v == bound else ">" if v > bound else "<") in relation for v in values]
    if all(fits) or not any(fits):
        raise InputError(f"this is true of {'every' if all(fits) else 'no'} value of a trial.")
    # Some trial must fit, unless that follows from no trial's going beyond the bound.
    fitting = [value for value, fit in zip(values, fits, strict=True) if fit]
    low = -math.inf if word == tree.HIGHEST else min(fitting)
    high = math.inf if word == tree.LOWEST else max(fitting)
    needed = {(j, 0): Fraction(1) for j, fit in enumerate(fits) if fit}
    barred = {(j, 0): Fraction(1) for j, value in enumerate(values) if not low <= value <= high}
    parts = [compare(barred, "=", {}, labels)] if barred else []
    if len(needed) + len(barred) < len(values):
        parts.append(compare(needed, ">=", algebra.single(ONE), labels))
    return parts[0] if len(parts) == 1 else Logic("and", tuple(parts))
