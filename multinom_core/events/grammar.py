"""From typed text to a question. A mistake gets a message that points at its place."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, pairwise

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from multinom_core.distribution import Multinomial
from multinom_core.errors import InputError, quote
from multinom_core.events import algebra, names
from multinom_core.events.outcomes import looks_like_outcome, parse_outcome
from multinom_core.events.tree import Event, EventQuestion, Logic, Outcome, Sum

MAX_LENGTH = 10_000
MAX_DEPTH = 50

_LONGEST_FIRST = sorted(algebra.RELATIONS, key=len, reverse=True)
_WORDED = "|".join(each.replace(" ", r"\s+") for each in _LONGEST_FIRST if each[0].isalpha())
_SYMBOLS = "|".join(each for each in _LONGEST_FIRST if not each[0].isalpha())

# Numbers and events share one grammar, because a bracket does not say which it opens.
_PARSER = Lark(
    rf"""
    ?given: either (GIVEN either)?
    ?either: both (OR both)*
    ?both: negation (AND negation)*
    ?negation: NOT* chain
    ?chain: sum (RELATION sum)* | between | tally
    between: sum BETWEEN sum AND sum
    tally: RELATION NUMBER name
    ?sum: product (SIGN product)*
    ?product: signed (TIMES signed)*
    ?signed: SIGN* atom
    ?atom: NUMBER | OUTCOME | name | multiple | "(" given ")"
    multiple: NUMBER name
    name: WORD+ | QUOTED

    GIVEN.2: /(given|if)\b|\|(?!\|)/i
    OR.2: /or\b|\|\||∪|∨/i
    AND.2: /and\b|&&?|∩|∧|(?<!\d),|,(?!\d)/i
    NOT.2: /not\b|!(?!=)|¬/i
    OUTCOME.2: /\(\s*\d+(\s*,\s*\d+)+\s*\)/
    BETWEEN.3: /(is\s+)?between\b/i
    RELATION.2: /(is\s+(?!is|equals))?({_WORDED})\b|{_SYMBOLS}/i
    SIGN: /[-+−–]/
    TIMES: /[*×·\/÷]/
    NUMBER: /{names.NUMBER}/
    WORD: /{names.WORD}/
    QUOTED: /{names.QUOTED}/
    %ignore /\s+/
    """,
    start="given",
    parser="lalr",
    lexer="basic",
)
_EXAMPLE = "such as y1 > y2 or max >= 3"
_ADVICE = {
    "%": "Write a share of the trials as a multiple of n, such as y1 > 0.5*n.",
    ",": "Write numbers such as 1000 and 0.5, and an outcome in brackets.",
    **dict.fromkeys("\"'“‘", "This quotation mark is never closed."),
}
Node = Tree[Token] | Token


class EventError(InputError):
    """A mistake at one place in an event. The message marks it with ▸."""

    def __init__(self, text: str, position: int, problem: str) -> None:
        before, after = text[max(position - 20, 0) : position], text[position : position + 20]
        excerpt = "…" * (position > 20) + f"{before}▸{after}" + "…" * (len(text) > position + 20)
        super().__init__(f"In {quote(excerpt)}: {problem}")
        self.position = position


def parse_question(text: str, distribution: Multinomial) -> EventQuestion:
    """Read an event about this distribution's counts."""
    if not isinstance(text, str) or not text.strip():
        raise InputError(f"An event must be some text, {_EXAMPLE}, not {quote(text)}.")
    if looks_like_outcome(text):
        return EventQuestion(Outcome(tuple(parse_outcome(text, distribution).tolist())))
    if len(text) > MAX_LENGTH:
        raise InputError(f"The event has {len(text):,} characters; the limit is {MAX_LENGTH:,}.")
    return _Reader(text, distribution).question(_syntax(text, distribution.labels))


def _syntax(text: str, labels: Sequence[str]) -> Node:
    plain = re.sub(
        r"(?i)^\s*pr?(?=\s*\()|\?\s*$", lambda m: " " * len(m[0]), names.masked(text, labels)
    )
    brackets = re.findall(r"[()]", re.sub(names.QUOTED, "", plain))
    depths = [0, *accumulate(1 if bracket == "(" else -1 for bracket in brackets)]
    if max(depths) > MAX_DEPTH:
        raise InputError(f"The event is {max(depths):,} brackets deep; the limit is {MAX_DEPTH}.")
    try:
        return _PARSER.parse(plain)
    except UnexpectedCharacters as error:
        advice = _ADVICE.get(error.char, "If it is part of a category's name, put that in quotes.")
        problem = f"{quote(error.char)} cannot be read. {advice}"
        raise EventError(text, error.pos_in_stream or 0, problem) from None
    except UnexpectedToken as error:
        token, wants_value = error.token, "NUMBER" in error.expected
        if token.type == "$END":
            missing = "a count or a number" if wants_value else "a closing bracket"
            raise EventError(text, len(text), f"{missing} is missing at the end.") from None
        wanted = "a count or a number" if wants_value else "a comparison, “and” or “or”"
        problem = f"{quote(text[token.start_pos : token.end_pos])} stands where {wanted} should be."
        if token == ")" and min(depths) < 0:
            problem = "this bracket was never opened."
        elif (token == "(" and not wants_value) or (token == "|" and wants_value):
            problem = (
                "there are no functions. Write a gap as -1 <= y1 - y2 <= 1, a lead as y1 = max."
            )
        elif token.type == "GIVEN" and not wants_value:
            problem = "there can be one condition only. Join its parts with “and”."
        raise EventError(text, token.start_pos, problem) from None


class _Reader:
    """Gives the syntax its meaning, and checks that numbers and events are where they belong."""

    def __init__(self, text: str, distribution: Multinomial) -> None:
        self.text, self.distribution = text, distribution

    def question(self, node: Node) -> EventQuestion:
        if isinstance(node, Tree) and node.data == "given":
            return EventQuestion(self.event(node.children[0]), self.event(node.children[2]))
        return EventQuestion(self.event(node))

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
                    sides = pairwise(map(self.number, parts[::2]))
                    links = tuple(
                        algebra.compare(left, str(relation), right)
                        for (left, right), relation in zip(sides, parts[1::2], strict=True)
                    )
                    return links[0] if len(links) == 1 else Logic("and", links)
                case Tree(data="between", children=[middle, _, low, _, high]):
                    ends = ((">=", self.number(low)), ("<=", self.number(high)))
                    return Logic(
                        "and", tuple(algebra.compare(self.number(middle), *end) for end in ends)
                    )
                case Tree(data="tally", children=[relation, bound, count]):
                    return algebra.compare(self.number(count), str(relation), self.number(bound))
                case Tree(data="given"):
                    raise InputError("a condition applies to the whole question. Put it last.")
            self.number(node)  # an unknown name is the more useful complaint
            raise InputError(f"this is a number, not an event. Compare it, {_EXAMPLE}.")

    def number(self, node: Node) -> Sum:
        with self.pointing_at(node):
            match node:
                case Token(type="NUMBER"):
                    return algebra.constant(node)
                case Tree(data="name", children=[Token(type="QUOTED") as token]):
                    name = self.text[token.start_pos : token.end_pos][1:-1].replace('""', '"')
                    return algebra.single(names.look_up(name, self.distribution.labels, True))
                case Tree(data="name", children=[*words]):
                    name = self.text[_first(node).start_pos : _first(words[-1]).end_pos]
                    return algebra.single(names.look_up(name, self.distribution.labels, False))
                case Tree(data="multiple", children=[Token() as factor, count]):
                    if factor.end_pos != _first(count).start_pos:  # a link turns + into a space
                        raise InputError(f"put * or + between {factor} and what follows it.")
                    return algebra.apply(self.number(factor), "*", self.number(count))
                case Tree(data="signed", children=[*signs, part]):
                    is_negative = sum(sign != "+" for sign in signs) % 2
                    return algebra.apply({}, "-" if is_negative else "+", self.number(part))
                case Tree(data="sum" | "product", children=parts):
                    total = self.number(parts[0])
                    for operator, part in zip(parts[1::2], parts[2::2], strict=True):
                        total = algebra.apply(total, str(operator), self.number(part))
                    return total
            raise InputError("this is an event, where a count or a number should be.")

    @contextmanager
    def pointing_at(self, node: Node) -> Iterator[None]:
        try:
            yield
        except EventError:
            raise
        except InputError as error:
            raise EventError(self.text, _first(node).start_pos or 0, str(error)) from None


def _first(node: Node) -> Token:
    while isinstance(node, Tree):
        node = node.children[0]
    return node
