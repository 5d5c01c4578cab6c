"""What typed text asks. Text that could ask two things is refused, with both readings.

A label can clash with the grammar in two ways. It may be a word that means something already
("one", "max", "y2"), or it may look like part of an event ("A + B", "not sure"). The text is read
each way, and is accepted if the readings that make sense agree.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise

from lark import Token, Tree

from multinom_core.errors import InputError, quote
from multinom_core.events import algebra, names, tree
from multinom_core.events.outcomes import looks_like_outcome, parse_outcome
from multinom_core.events.syntax import EventError, Node, parse
from multinom_core.events.tree import (
    ONE,
    Event,
    EventQuestion,
    Logic,
    Outcome,
    QuantityQuestion,
    Sum,
)
from multinom_core.events.wording import restate
from multinom_core.urn import Distribution

MAX_LENGTH = 10_000

_EVENTS = ("either", "both", "negation", "chain", "between", "bound", "or_more", "given")
_HOW_MANY = "“at least”, “at most” or “exactly”"
_EXAMPLE = "such as y1 > y2 or max >= 3"
_IN_PHRASE = re.compile(r"(?i)(?<!is )\bno(?= +\w+ +than)|(?<=or )(more|less|fewer)\b(?! +than)")
_SHARE_OF_TRIALS = re.compile(r"\0\s*/|(/|(?<![1-9])\.\d+\s*\*?|/\d+\s*\*)\s*\0")  # \0 is the n


class AmbiguousEventError(InputError):
    """An event with several meanings. `readings` has each in words, and as text that is certain."""

    def __init__(self, text: str, readings: Sequence[tuple[str, str]]) -> None:
        self.question = f"In {quote(text)}, a category's name could mean something else."
        self.readings = tuple(readings)
        choices = (f"If you mean that {words}, write: {event}" for words, event in readings)
        super().__init__("\n".join([self.question, *choices]))


def parse_question(text: str, distribution: Distribution) -> EventQuestion:
    """Read an event about this distribution's counts."""
    question = parse_any(text, distribution)
    if isinstance(question, QuantityQuestion):
        quantity = restate(QuantityQuestion(question.quantity), distribution.labels, False)
        raise InputError(
            f"{quote(quantity)} is a number, not an event. For a chance, compare it, as in "
            f"{quote(f'{quantity} >= 3')}."
        )
    return question


def parse_any(text: str, distribution: Distribution) -> EventQuestion | QuantityQuestion:
    """Read an event, or a quantity by itself."""
    if not isinstance(text, str) or not text.strip():
        raise InputError(f"An event must be some text, {_EXAMPLE}, not {quote(text)}.")
    if looks_like_outcome(text):
        return EventQuestion(Outcome(tuple(parse_outcome(text, distribution).tolist())))
    if len(text) > MAX_LENGTH:
        raise InputError(f"The event has {len(text):,} characters; the limit is {MAX_LENGTH:,}.")
    labels = distribution.labels
    readings: list[EventQuestion | QuantityQuestion] = []
    errors, is_guess = [], False
    for masked in _maskings(text, labels):
        for prefers_labels in (True, False):
            reader = _Reader(text, distribution, prefers_labels)
            try:
                if (reading := reader.question(parse(text, masked, labels))) not in readings:
                    readings.append(reading)
                    is_guess = len(readings) > 1 or not prefers_labels
            except EventError as error:
                errors.append(error)
            if not reader.met_clash:
                break
    if not readings:
        raise max(errors, key=lambda error: error.position)  # the reading that got furthest
    if is_guess:
        pairs = [(restate(each, labels), restate(each, labels, False)) for each in readings]
        raise AmbiguousEventError(text, pairs)
    return readings[0]


def _maskings(text: str, labels: names.Labels) -> list[str]:
    """The text with its awkward labels as words, and again with those that could be syntax left.

    A third has a label such as No as a word where it would open "no more than".
    """

    def unless_syntax(label: str) -> str:
        return label if names.reads_as_syntax(label, labels) else "_" * len(label)

    first = names.replace_awkward(text, labels, lambda label: "_" * len(label))
    second = first if first == text else names.replace_awkward(text, labels, unless_syntax)
    third = _IN_PHRASE.sub(
        lambda m: "_" * len(m[0]) if names.is_label(m[0], labels) else m[0], first
    )
    return list(dict.fromkeys([first, second, third]))


@dataclass
class _Reader:
    """Gives the syntax its meaning, and checks that numbers and events are where they belong."""

    text: str
    distribution: Distribution
    prefers_labels: bool
    met_clash: bool = False
    subject: Node | None = None  # of the last comparison, which "and < 3" goes on with

    def question(self, node: Node) -> EventQuestion | QuantityQuestion:
        asked, given = node, []
        if isinstance(node, Tree) and node.data == "given":
            asked, _, *given = node.children
        if _kind(asked) in (*_EVENTS, "OUTCOME") or self.opening(asked) == "no":
            return EventQuestion(self.event(asked), *map(self.event, given))
        quantity = self.number(asked, self.prefers_labels)
        with self.pointing_at(asked):
            if (tree.EACH, 0) in quantity or all(what == ONE for what, _ in quantity):
                raise InputError(f"this is no count and no event. Write one, {_EXAMPLE}.")
        return QuantityQuestion(quantity, *map(self.event, given))

    def event(self, node: Node) -> Event:
        with self.pointing_at(node):
            match node:
                case Token(type="OUTCOME"):
                    return Outcome(tuple(parse_outcome(node, self.distribution).tolist()))
                case Tree(data="either" | "both" as kind, children=parts):
                    word = "or" if kind == "either" else "and"
                    return Logic(word, tuple(map(self.event, parts[::2])))
                case Tree(data="negation", children=[*nots, part]):
                    return Logic("not", (self.event(part),)) if len(nots) % 2 else self.event(part)
                case Tree(data="chain", children=parts):
                    return self.chain(parts[::2], [str(relation) for relation in parts[1::2]])
                case Tree(data="between", children=[middle, _, low, _, high]):
                    ends = (("at least", low), ("at most", high))
                    return Logic(
                        "and", tuple(self.chain([middle, end], [is_]) for is_, end in ends)
                    )
                case Tree(data="bound", children=[relation, rest]):
                    return self.bound(str(relation), rest)
                case Tree(data="or_more", children=[number, more, Tree() as count]):
                    return self.tally(_inclusive(more), self.number(number, False), count.children)
                case Tree(data="or_more", children=[count, relation, number, more]):
                    if algebra.symbol(str(relation)) != "=":
                        raise InputError(f"write “is” in place of {quote(relation)}.")
                    return self.chain([count, number], [_inclusive(more)])
                case Tree(data="name", children=[_, *count]) if self.opening(node) == "no":
                    return self.tally("=", {}, count)
                case Tree(data="given"):
                    raise InputError("a condition applies to the whole question. Put it last.")
            self.number(node, True)  # an unknown name is the more useful complaint
            raise InputError(f"this is a number, not an event. Compare it, {_EXAMPLE}.")

    def bound(self, relation: str, rest: Node) -> Event:
        """What follows a relation with nothing before it: "at least one Six", or "and < 3"."""
        match rest:
            case Tree(data="multiple", children=[Token() as number, Tree() as count]):
                if not self.subject or number.end_pos != _span(count)[0]:
                    return self.tally(relation, algebra.constant(number), count.children)
            case Tree(children=[_, *words]) if self.opening(rest) in names.NUMBER_WORDS:
                bound = algebra.constant(names.NUMBER_WORDS[self.opening(rest)])
                return self.tally(relation, bound, words)
        if not self.subject:
            raise InputError("this does not say what is counted. Write it as in “at least 2 y1”.")
        return self.chain([self.subject, rest], [relation])

    def tally(self, relation: str, bound: Sum, words: list[Node]) -> Event:
        """A bound on the count that these words name, as "of each" and "Sixes" do too."""
        labels = self.distribution.labels
        count = Tree("name", words[1:] if self.opening(Tree("name", words)) == "of" else words)
        name, self.subject = self.typed(count), count
        for singular in (name.removesuffix("s"), name.removesuffix("es")):
            if names.is_label(singular, labels) and not names.is_label(name, labels):
                return self.compare(names.count_of(singular, labels), relation, bound)
        return self.compare(self.name(count, self.prefers_labels), relation, bound)

    def opening(self, node: Node) -> str:
        """The first of several words that are not a label."""
        if not (isinstance(node, Tree) and node.data == "name" and len(node.children) > 1):
            return ""
        is_label = names.is_label(self.typed(node), self.distribution.labels)
        return "" if is_label else self.typed(node.children[0]).lower()

    def compare(self, left: Sum, relation: str, right: Sum) -> Event:
        """Each count is above a bound if the smallest is, and below it if the largest is."""
        relation, each = algebra.symbol(relation), algebra.single(tree.EACH)
        if right == each:
            left, right, relation = right, left, algebra.mirrored(relation)
        if left == each and relation == "=":
            return Logic("and", tuple(self.compare(each, end, right) for end in (">=", "<=")))
        if left == each and relation != "!=":
            left = algebra.single(tree.MIN if ">" in relation else tree.MAX)
        if any(what == tree.EACH for what, _ in (*left, *right)):
            raise InputError("“each” stands alone before <, <=, =, >= or >, as in each >= 1.")
        return algebra.compare(left, relation, right, names.trial_values(self.distribution.labels))

    def chain(self, nodes: Sequence[Node], relations: list[str]) -> Event:
        """Sides with a relation between each pair. The subject is the first, or the middle one."""
        subject, typed = (len(nodes) - 1) // 2, [self.typed(node) for node in nodes]
        self.subject = nodes[subject]
        # A numeral is a number, unless nothing else could be the category, as in 6 >= 2 or 6 = max.
        is_bare = typed[subject] in self.distribution.labels and all(
            re.fullmatch(f"{names.NUMBER}|max|min", each) for each in typed
        )

        def side(place: int, as_label: bool) -> Sum:
            # In "at least One", the capital may be no more than a phone's doing.
            follows_words = place > 0 and relations[place - 1][0].isalpha()
            if is_bare or (follows_words and typed[place].lower() in names.NUMBER_WORDS):
                return self.word(typed[place], as_label)
            return self.number(nodes[place], as_label)

        sides = [side(place, self.prefers_labels) for place in range(len(nodes))]
        # Something must be a count, so in "six >= one" only "one" can be a number.
        for place in (subject, *range(len(nodes))):
            if all(what == ONE for each in sides for what, _ in each):
                sides[place] = side(place, True)
        pairs = zip(pairwise(sides), relations, strict=True)
        links = tuple(self.compare(left, relation, right) for (left, right), relation in pairs)
        return links[0] if len(links) == 1 else Logic("and", links)

    def number(self, node: Node, as_label: bool) -> Sum:
        with self.pointing_at(node):
            match node:
                case Token(type="NUMBER"):
                    return algebra.constant(node)
                case Token(type="EXPLICIT"):
                    return algebra.single(*names.BUILT_IN[node.removesuffix("(y)")])
                case Tree(data="name"):
                    if self.opening(node) in names.NUMBER_WORDS:
                        raise InputError(f"put {_HOW_MANY} before this.")
                    return self.name(node, as_label)
                case Tree(data="multiple", children=[Token() as factor, count]):
                    named = self.name(count, as_label)
                    if factor.end_pos != _span(count)[0]:  # a link turns + into a space
                        advice = f"* or + between {factor} and what follows it, or {_HOW_MANY}"
                        raise InputError(f"put {advice} before it.")
                    return algebra.apply(algebra.constant(factor), "*", named)
                case Tree(data="signed", children=[*signs, part]):
                    sign = "-" if sum(sign != "+" for sign in signs) % 2 else "+"
                    return algebra.apply({}, sign, self.number(part, as_label))
                case Tree(data="sum" | "product", children=parts):
                    total = self.number(parts[0], as_label)
                    for operator, part in zip(parts[1::2], parts[2::2], strict=True):
                        total = algebra.apply(total, str(operator), self.number(part, as_label))
                    return total
            raise InputError("this is an event, where a count or a number should be.")

    def name(self, node: Node, as_label: bool) -> Sum:
        """Quotes or a label's own capitals make it a label. In n/2 or 0.5*n, n is not a label N."""
        name, labels = self.typed(node), self.distribution.labels
        if re.fullmatch(names.QUOTED, name):
            return names.count_of(name[1:-1].replace('""', '"'), labels)
        is_label = name in labels
        if is_label and name != name.lower():
            return names.count_of(name, labels)
        start, end = _span(node)
        nearby = f"{self.text[max(start - 20, 0) : start]}\0{self.text[end : end + 20]}"
        if name == "n" and not is_label and _SHARE_OF_TRIALS.search(nearby):
            return algebra.single(ONE, power=1)
        return self.word(name, as_label)

    def word(self, name: str, as_label: bool) -> Sum:
        """The label or the word's own meaning. If it has both, that is a clash."""
        labels = self.distribution.labels
        own = names.own_meaning(name, len(labels))
        if own is not None and not names.is_label(name, labels):
            return own
        count = names.count_of(name, labels)
        own = None if name.lower() in names.YIELDING else own
        self.met_clash |= own not in (None, count)
        return count if as_label or own is None else own

    def typed(self, node: Node) -> str:
        return self.text[slice(*_span(node))]

    @contextmanager
    def pointing_at(self, node: Node) -> Iterator[None]:
        try:
            yield
        except EventError:
            raise
        except InputError as error:
            raise EventError(self.text, _span(node)[0], str(error)) from None


def _kind(node: Node) -> str:
    return node.data if isinstance(node, Tree) else node.type


def _inclusive(or_more: Node) -> str:
    return "at least" if str(or_more).lower().endswith("more") else "at most"


def _span(node: Node) -> tuple[int, int]:
    """Where the node's first token starts, and its last one ends."""
    first = last = node
    while isinstance(first, Tree):
        first = first.children[0]
    while isinstance(last, Tree):
        last = last.children[-1]
    return first.start_pos or 0, last.end_pos or 0
