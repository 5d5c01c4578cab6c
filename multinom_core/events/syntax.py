"""From typed text to a syntax tree. A mistake gets a message that points at its place."""

import re
from itertools import accumulate

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from multinom_core.errors import InputError, quote
from multinom_core.events import algebra, names

MAX_DEPTH = 50
OR_MORE = r"(more|higher|less|fewer|lower)\b(?!(\s+\w+)?\s+than)"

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
    ?chain: sum (RELATION sum)* | between | bound | or_more
    between: sum? BETWEEN sum AND sum
    bound: RELATION sum
    or_more: sum RELATION sum OR_MORE | sum OR_MORE name
    ?sum: product (SIGN product)*
    ?product: signed (TIMES signed)*
    ?signed: SIGN* atom
    ?atom: NUMBER | OUTCOME | EXPLICIT | name | multiple | "(" given ")"
    multiple: NUMBER name
    name: WORD+ | WORD* QUOTED

    GIVEN.2: /(given(\s+that(?=\s+\w))?|if)\b|\|(?!\|)/i
    OR.2: /or\b|\|\||∪|∨/i
    AND.2: /and\b|&&?|∩|∧|(?<!\d),|,(?!\d)/i
    NOT.2: /not\b|!(?!=)|¬/i
    OUTCOME.2: /{names.OUTCOME}/
    EXPLICIT.2: /{names.EXPLICIT}/
    OR_MORE.3: /or\s+{OR_MORE}/i
    BETWEEN.3: /(is\s+)?between\b/i
    RELATION.2: /(is\s+(?!is|equals))?({_WORDED})\b|{_SYMBOLS}/i
    SIGN: /[-+−–]/
    TIMES: /[*×·\/÷]/
    NUMBER: /{names.NUMBER}%?/
    WORD: /{names.WORD}/
    QUOTED: /{names.QUOTED}/
    %ignore /\s+/
    """,
    start="given",
    parser="lalr",
    lexer="basic",
)
_ASKING = re.compile(
    r"(?i)^\s*(pr?(?=\s*\()|what \w+ the (probability|chances?) (of|that) )|\?\s*$"
)
_ADVICE = {
    "%": "Write a share of the trials with no space, as in y1 > 50%.",
    ",": "Write numbers such as 1000 and 0.5, and an outcome in brackets.",
    **dict.fromkeys("\"'“‘", "This quotation mark is never closed."),
}
Node = Tree[Token] | Token


class EventError(InputError):
    """A mistake at one place in an event. The message marks it with ▸."""

    def __init__(self, text: str, position: int, problem: str) -> None:
        before, after = text[max(position - 20, 0) : position], text[position : position + 20]
        before = f"…{before}" if position > 20 else before
        after = f"{after}…" if len(text) > position + 20 else after
        super().__init__(f"In {quote(f'{before}▸{after}')}: {problem}")
        self.position = position


def parse(text: str, masked: str, labels: names.Labels) -> Node:
    """The syntax of `masked`: the text with each awkward label as one word of the same length."""
    plain = _ASKING.sub(lambda match: " " * len(match[0]), masked)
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
            other = "a closing bracket" if depths[-1] > 0 else "“and” with a second bound"
            missing = "a count or a number" if wants_value or "WORD" in error.expected else other
            raise EventError(text, len(text), f"{missing} is missing at the end.") from None
        wanted = "a count or a number" if wants_value else "“and”, “or” or a sign such as >="
        problem = f"{quote(text[token.start_pos : token.end_pos])} stands where {wanted} should be."
        if token == ")" and min(depths) < 0:
            problem = "this bracket was never opened."
        elif (token == "(" and not wants_value) or (token == "|" and wants_value):
            problem = (
                "there are no functions. Write a gap as -1 <= y1 - y2 <= 1, a lead as y1 = max."
            )
        elif (wants_value or token.type == "NUMBER") and names.is_label(token, labels):
            problem = f"to mean the category {quote(token)}, put its name in quotes."
        elif token.type == "GIVEN" and not wants_value:
            problem = "there can be one condition only. Join its parts with “and”."
        raise EventError(text, token.start_pos, problem) from None


def span(node: Node) -> tuple[int, int]:
    """Where the node's first token starts, and its last one ends."""
    first = last = node
    while isinstance(first, Tree):
        first = first.children[0]
    while isinstance(last, Tree):
        last = last.children[-1]
    return first.start_pos or 0, last.end_pos or 0
