"""A question written out again: in words for the reader, or as text for the parser."""

import re
from fractions import Fraction

from multinom_core.events import names, tree
from multinom_core.events.names import Labels, written
from multinom_core.events.outcomes import outcome_text
from multinom_core.events.tree import (
    ONE,
    Event,
    EventQuestion,
    Logic,
    Outcome,
    QuantityQuestion,
    Sum,
)

RELATION_WORDS = {
    ">=": "is at least",
    ">": "is more than",
    "=": "equals",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
}
QUANTITY_WORDS = {
    tree.MAX: "the largest count",
    tree.MIN: "the smallest count",
    tree.DISTINCT: "the number of categories seen",
    tree.SUM: "the sum of the trials’ values",
}
_VALUE = re.compile(rf"(?i)\b(?!({'|'.join(names.KEYWORDS)})\b){names.WORD}|{names.NUMBER}")


def restate(
    question: EventQuestion | QuantityQuestion, labels: Labels, in_words: bool = True
) -> str:
    """The question as it was understood, with brackets wherever the order could be in doubt.

    As text for the parser, it reads back as the same question, whatever the labels are.
    """

    used: set[int] = set()

    def side(total: Sum) -> str:
        used.update(what for what, _ in total)
        return sum_text(total, labels, in_words)

    def event(node: Event, is_inner: bool = False) -> str:
        if isinstance(node, Outcome):
            counts = outcome_text(node.counts)
            return f"the counts are {counts}" if in_words else counts
        if not isinstance(node, Logic):
            relation = RELATION_WORDS[node.relation] if in_words else node.relation
            return f"{side(node.left)} {relation} {side(node.right)}"
        if node.word == "not":
            return f"not ({event(node.parts[0])})"
        joined = f" {node.word} ".join(event(part, True) for part in node.parts)
        return f"({joined})" if is_inner else joined

    asked = (
        event(question.event) if isinstance(question, EventQuestion) else side(question.quantity)
    )
    parts = [asked, event(question.condition)] if question.condition else [asked]
    if in_words:
        value = "label" if names.numeric_labels(labels) else "position: 1, 2, …"
        note = f" (a trial’s value is its category’s {value})" if tree.SUM in used else ""
        return ", given that ".join(parts) + note
    # Where there is a label "A + B", the sum of A and B is written (A) + (B).
    text = " given ".join(parts)
    return names.replace_awkward(text, labels, lambda label: _VALUE.sub(r"(\g<0>)", label))


def sum_text(total: Sum, labels: Labels, in_words: bool = True) -> str:
    """One side of a comparison."""
    if in_words and list(total.values()) == [1]:
        ((what, power),) = total
        if power == 0 and what != ONE:
            return f"the count of {labels[what]}" if what >= 0 else QUANTITY_WORDS[what]
        if (what, power) == (ONE, 1):
            return "the number of trials"
    are_counts = all(what >= 0 and not k and value == 1 for (what, k), value in total.items())
    if in_words and total and are_counts and names.numeric_labels(labels):  # not "5" + "6"
        return f"the count of {' or '.join(labels[j] for j, _ in total)}"
    times, minus = (" × ", " − ") if in_words else ("*", " - ")

    def term(what: int, power: int, value: Fraction) -> str:
        factors = [] if abs(value) == 1 else [_number(abs(value))]
        if what != ONE:
            factors.append(written(what, labels))
        if power > 0:
            factors.append(written(ONE, labels))
        divisor = f"/{written(ONE, labels)}" if power < 0 else ""
        return (" + " if value > 0 else minus) + (times.join(factors) or "1") + divisor

    terms = [term(what, power, value) for (what, power), value in total.items()]
    return "".join(terms).removeprefix(" + ").strip() or "0"


def _number(value: Fraction) -> str:
    """A short decimal where that is exact, and otherwise a fraction."""
    decimal = f"{float(value):.12g}"
    return decimal if value.denominator > 1 and Fraction(decimal) == value else str(value)
