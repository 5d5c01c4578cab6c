"""From a syntax tree to a quantity: what its names, numbers and arithmetic mean."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Flag, auto

from lark import Token, Tree

from multinom_core.errors import InputError
from multinom_core.events import algebra, names
from multinom_core.events.syntax import EventError, Node, span
from multinom_core.events.tree import ONE, Sum
from multinom_core.urn import Distribution

_SHARE_OF_TRIALS = re.compile(r"\0\s*/|(/|(?<![1-9])\.\d+\s*\*?|/\d+\s*\*)\s*\0")  # \0 is the n


class Doubt(Flag):
    """The ways in which text can have a second meaning."""

    WORD = auto()  # "one" or "max" as the word, where it is also a label
    VALUE = auto()  # max as the highest roll, where the labels are numbers
    AT_LEAST = auto()  # "two aces" as two or more


class QuantityReader:
    """Takes the second meaning of each doubt in `way`, and notes the `doubts` that it meets."""

    def __init__(self, text: str, distribution: Distribution, way: Doubt) -> None:
        self.text, self.distribution, self.labels = text, distribution, distribution.labels
        self.way, self.doubts = way, Doubt(0)
        self.prefers_labels = Doubt.WORD not in way

    def takes(self, doubt: Doubt) -> bool:
        """Note the doubt, and say whether this reading takes its second meaning."""
        self.doubts |= doubt
        return doubt in self.way

    def number(self, node: Node, as_label: bool) -> Sum:
        """Any arithmetic on counts and numbers."""
        with self.pointing_at(node):
            match node:
                case Token(type="NUMBER"):
                    return algebra.constant(node)
                case Token(type="EXPLICIT"):
                    return algebra.single(*names.BUILT_IN[node.removesuffix("(y)")])
                case Tree(data="name"):
                    return self.name(node, as_label)
                case Tree(data="multiple", children=[Token() as factor, count]):
                    named = self.name(count, as_label)
                    if factor.end_pos != span(count)[0]:  # a link turns + into a space
                        raise InputError(f"put * or + between {factor} and what follows it.")
                    return algebra.apply(algebra.constant(factor), "*", named)
                case Tree(data="signed", children=[*signs, part]):
                    sign = "-" if sum(sign != "+" for sign in signs) % 2 else "+"
                    return algebra.apply({}, sign, self.number(part, as_label))
                case Tree(data="sum" | "product", children=parts):
                    ends = re.fullmatch(r"(\d+)[-–](\d+)", self.typed(node))
                    if ends and float(ends[1]) < float(ends[2]):
                        raise InputError(f"for a range, write “between {ends[1]} and {ends[2]}”.")
                    total = self.number(parts[0], as_label)
                    for operator, part in zip(parts[1::2], parts[2::2], strict=True):
                        total = algebra.apply(total, str(operator), self.number(part, as_label))
                    return total
            raise InputError("this is an event, where a count or a number should be.")

    def name(self, node: Node, as_label: bool) -> Sum:
        """Quotes or a label's own capitals make it a label. In n/2 or 0.5*n, n is not a label N."""
        name, labels = self.typed(node), self.labels
        if re.fullmatch(names.QUOTED, name):
            return names.count_of(name[1:-1].replace('""', '"'), labels)
        is_label = name in labels
        if is_label and name != name.lower():
            return names.count_of(name, labels)
        start, end = span(node)
        nearby = f"{self.text[max(start - 20, 0) : start]}\0{self.text[end : end + 20]}"
        if name == "n" and not is_label and _SHARE_OF_TRIALS.search(nearby):
            return algebra.single(ONE, power=1)
        return self.word(name, as_label)

    def word(self, name: str, as_label: bool) -> Sum:
        """The label or the word's own meaning. If it has both, that is a clash."""
        labels = self.labels
        own = names.own_meaning(name, len(labels))
        if own is not None and not names.is_label(name, labels):
            return own
        count = names.count_of(name, labels)
        own = None if name.lower() in names.YIELDING else own
        if own not in (None, count):
            self.doubts |= Doubt.WORD
        return count if as_label or own is None else own

    def typed(self, node: Node) -> str:
        """The node as it was typed."""
        return self.text[slice(*span(node))]

    @contextmanager
    def pointing_at(self, node: Node) -> Iterator[None]:
        """Give a mistake this place, unless it has one."""
        try:
            yield
        except EventError:
            raise
        except InputError as error:
            raise EventError(self.text, span(node)[0], str(error)) from None
