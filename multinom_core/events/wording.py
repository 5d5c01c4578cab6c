"""A question written out again: in words for the reader, or as text for the parser."""

from collections.abc import Sequence
from fractions import Fraction

from multinom_core.events.names import written
from multinom_core.events.outcomes import outcome_text
from multinom_core.events.tree import (
    DISTINCT,
    MAX,
    MIN,
    ONE,
    Event,
    EventQuestion,
    Logic,
    Outcome,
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
    MAX: ("max", "the largest count"),
    MIN: ("min", "the smallest count"),
    DISTINCT: ("distinct", "the number of categories seen"),
}


def restate(question: EventQuestion, labels: Sequence[str], in_words: bool = True) -> str:
    """The question as it was understood, with brackets wherever the order could be in doubt."""

    def event(node: Event, is_inner: bool = False) -> str:
        if isinstance(node, Outcome):
            return "the counts are " * in_words + outcome_text(node.counts)
        if not isinstance(node, Logic):
            relation = RELATION_WORDS[node.relation] if in_words else node.relation
            left, right = (sum_text(side, labels, in_words) for side in (node.left, node.right))
            return f"{left} {relation} {right}"
        if node.word == "not":
            return f"not ({event(node.parts[0])})"
        joined = f" {node.word} ".join(event(part, True) for part in node.parts)
        return f"({joined})" if is_inner else joined

    given = f"{', given that' if in_words else ' given'} " if question.condition else ""
    return event(question.event) + (given + event(question.condition) if question.condition else "")


def sum_text(total: Sum, labels: Sequence[str], in_words: bool = True) -> str:
    """One side of a comparison."""
    if in_words and list(total.values()) == [1]:
        ((what, power),) = total
        if power == 0 and what != ONE:
            return f"the count of {labels[what]}" if what >= 0 else QUANTITY_WORDS[what][1]

    def term(what: int, power: int, value: Fraction) -> str:
        factors = [] if abs(value) == 1 else [_number(abs(value))]
        if what != ONE:
            factors.append(written(labels[what]) if what >= 0 else QUANTITY_WORDS[what][0])
        product = (" × " if in_words else "*").join(factors + ["n"] * (power > 0)) or "1"
        sign = " + " if value > 0 else " − " if in_words else " - "
        return sign + product + "/n" * (power < 0)

    terms = [term(what, power, value) for (what, power), value in total.items()]
    return "".join(terms).removeprefix(" + ").strip() or "0"


def _number(value: Fraction) -> str:
    """A short decimal where that is exact, and otherwise a fraction."""
    decimal = f"{float(value):.12g}"
    return decimal if value.denominator > 1 and Fraction(decimal) == value else str(value)
