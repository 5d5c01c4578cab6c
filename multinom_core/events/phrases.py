"""From a syntax tree to an event: logic, comparisons, and plain phrases such as "no aces"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lark import Token, Tree

from multinom_core.errors import InputError, quote
from multinom_core.events import algebra, names, tree
from multinom_core.events.comparisons import compare
from multinom_core.events.outcomes import parse_outcome
from multinom_core.events.quantities import Doubt, QuantityReader
from multinom_core.events.syntax import Node, span
from multinom_core.events.tree import Event, EventQuestion, Logic, Outcome, QuantityQuestion, Sum

EXAMPLE = "such as y1 > y2 or max >= 3"

_HOW_MANY = names.NUMBER_WORDS | {"a": "1", "an": "1"}
_MORE_THAN = re.compile(r"(?i)(more|fewer|less) (.+) than (.+)")
_OF_VALUES = {"max": tree.HIGHEST, "min": tree.LOWEST, "each": tree.EACH_VALUE}


class EventReader(QuantityReader):
    """Gives the syntax its meaning, and checks that numbers and events are where they belong."""

    subject: Node | None = None  # of the last comparison, which "and < 3" goes on with

    def question(self, node: Node) -> EventQuestion | QuantityQuestion:
        """The whole text."""
        asked, given = node, []
        if isinstance(node, Tree) and node.data == "given":
            asked, _, *given = node.children
        with self.pointing_at(asked):
            if event := self.event_or_none(asked):
                return EventQuestion(event, *map(self.event, given))
            quantity = self.number(asked, self.prefers_labels)
            if algebra.is_number(quantity) or any(what in tree.OF_ALL for what, _ in quantity):
                raise InputError(f"this is no count and no event. Write one, {EXAMPLE}.")
        return QuantityQuestion(quantity, *map(self.event, given))

    def event(self, node: Node) -> Event:
        """What must be an event."""
        with self.pointing_at(node):
            if event := self.event_or_none(node):
                return event
            self.number(node, True)  # an unknown name is the more useful complaint
            raise InputError(
                "this is a number, not an event. Give each part its own comparison, as in "
                "y1 = 2 or y1 = 3. To count categories together, write y1 + y2 >= 1."
            )

    def event_or_none(self, node: Node) -> Event | None:
        """None for a quantity."""
        match node:
            case Token(type="OUTCOME"):
                return Outcome(tuple(parse_outcome(node, self.distribution).tolist()))
            case Tree(data="either" | "both" as kind, children=parts):
                return Logic("or" if kind == "either" else "and", (*map(self.event, parts[::2]),))
            case Tree(data="negation", children=[*nots, part]):
                return Logic("not", (self.event(part),)) if len(nots) % 2 else self.event(part)
            case Tree(data="chain", children=parts):
                return self.chain(parts[::2], [str(relation) for relation in parts[1::2]])
            case Tree(data="between", children=[count, _, low, _, high]):
                ends = (
                    self.chain([count, low], ["at least"]),
                    self.chain([count, high], ["at most"]),
                )
                return Logic("and", ends)
            case Tree(data="between", children=[_, low, _, high]):  # between 2 and 4 aces
                upper = self.bound("at most", high)
                return Logic("and", (self.bound("at least", low), upper))
            case Tree(data="bound", children=[relation, rest]):
                return self.bound(str(relation), rest)
            case Tree(data="or_more", children=[number, more, Tree() as count]):
                return self.tally(_inclusive(more), self.number(number, False), count.children)
            case Tree(data="or_more", children=[count, relation, number, more]):
                if algebra.symbol(str(relation)) != "=":
                    raise InputError(f"write “is” in place of {quote(relation)}.")
                return self.chain([count, number], [_inclusive(more)])
            case Tree(data="sum", children=[Token() as number, "+", Tree(data="name") as count]):
                if self.typed(node).startswith(f"{number}+ "):  # 2+ aces
                    return self.tally(">=", self.number(number, False), count.children)
            case Tree(data="name", children=[_, *count]) if opening := self.opening(node):
                if opening in ("no", "all", "only"):
                    every = {} if opening == "no" else algebra.single(tree.ONE, power=1)
                    return self.tally("=", every, count)
                if words := _MORE_THAN.fullmatch(self.typed(node)):
                    left, right = (names.count_of(words[i], self.labels) for i in (2, 3))
                    return compare(left, f"{opening} than", right, self.labels)
            case Tree(data="given"):
                raise InputError("a condition applies to the whole question. Put it last.")
        if counted := self.counted(node):
            return self.tally(">=" if self.takes(Doubt.AT_LEAST) else "=", *counted)
        return None

    def counted(self, node: Node, even_if_joined: bool = False) -> tuple[Sum, list[Node]] | None:
        """The number and the words of "2 aces", "60% heads" or "a king". 2A is a product."""
        match node:
            case Tree(data="multiple", children=[Token() as number, Tree() as count]):
                if even_if_joined or number.end_pos != span(count)[0]:
                    return algebra.count_or_share(number), count.children
            case Tree(children=[_, *words]) if self.opening(node) in _HOW_MANY:
                return algebra.constant(_HOW_MANY[self.opening(node)]), words
        return None

    def bound(self, relation: str, rest: Node) -> Event:
        """What follows a relation with nothing before it: "at least one Six", or "and < 3"."""
        if counted := self.counted(rest, even_if_joined=not self.subject):
            return self.tally(relation, *counted)
        if not self.subject:
            raise InputError("this does not say what is counted. Write it as in “at least 2 y1”.")
        return self.chain([self.subject, rest], [relation])

    def tally(self, relation: str, bound: Sum, words: list[Node]) -> Event:
        """A bound on the count that these words name, as "of each" does too."""
        self.subject = Tree("name", words[self.opening(Tree("name", words)) == "of" :])
        return compare(self.name(self.subject, self.prefers_labels), relation, bound, self.labels)

    def opening(self, node: Node) -> str:
        """The first of several words that are not a label."""
        if not (isinstance(node, Tree) and node.data == "name" and len(node.children) > 1):
            return ""
        is_label = names.is_label(self.typed(node), self.labels)
        return "" if is_label else self.typed(node.children[0]).lower()

    def chain(self, nodes: Sequence[Node], relations: list[str]) -> Event:
        """Sides with a relation between each pair. The subject is the first, or the middle one."""
        subject, typed = (len(nodes) - 1) // 2, [self.typed(node) for node in nodes]
        self.subject = nodes[subject]
        # A numeral is a number, unless nothing else could be the category, as in 6 >= 2 or 6 = max.
        is_bare = typed[subject] in self.labels and all(
            re.fullmatch(f"{names.NUMBER}|max|min", each) for each in typed
        )

        def side(place: int, as_label: bool) -> Sum:
            node, word = nodes[place], typed[place].lower()
            if word in _OF_VALUES and names.numeric_labels(self.labels) and self.takes(Doubt.VALUE):
                return algebra.single(_OF_VALUES[word])
            if isinstance(node, Token) and word.endswith("%"):
                is_share = any(re.search(r"/\s*n\b", each) for each in typed)
                return algebra.count_or_share(node, power=0 if is_share else 1)
            # In "at least One", the capital may be no more than a phone's doing.
            follows_words = place > 0 and relations[place - 1][0].isalpha()
            if is_bare or (follows_words and word in names.NUMBER_WORDS):
                return self.word(typed[place], as_label)
            return self.number(node, as_label)

        sides = [side(place, self.prefers_labels) for place in range(len(nodes))]
        # Something must be a count, so in "six >= one" only "one" can be a number.
        for place in (subject, *range(len(nodes))):
            if all(map(algebra.is_number, sides)):
                sides[place] = side(place, True)
        pairs = zip(pairwise(sides), relations, strict=True)
        links = [compare(left, relation, right, self.labels) for (left, right), relation in pairs]
        return links[0] if len(links) == 1 else Logic("and", tuple(links))


def _inclusive(or_more: Node) -> str:
    return "at least" if str(or_more).lower().endswith(("more", "higher")) else "at most"
