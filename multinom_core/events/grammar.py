"""What typed text asks. Text that could ask two things is refused, with each reading.

A label may look like part of an event ("A + B", "not sure"), and a word or phrase may have two
meanings (see `Doubt`). The text is read each way, and is accepted if the readings that make sense
agree.
"""

import re
from collections.abc import Sequence

from multinom_core.errors import InputError, quote
from multinom_core.events import names
from multinom_core.events.outcomes import looks_like_outcome, parse_outcome
from multinom_core.events.phrases import EXAMPLE, EventReader
from multinom_core.events.quantities import Doubt
from multinom_core.events.syntax import OR_MORE, EventError, parse
from multinom_core.events.tree import EventQuestion, Outcome, QuantityQuestion
from multinom_core.events.wording import restate
from multinom_core.urn import Distribution

MAX_LENGTH = 10_000

_IN_PHRASE = re.compile(rf"(?i)(?<!is )\bno(?= +\w+ +than)|(?<=or ){OR_MORE}")
_COUNTED = re.compile(
    rf"(?i)\b(no|an?|all|only|more|\d+|{'|'.join(names.NUMBER_WORDS)}) (\d+)(?![.\d])"
)


class AmbiguousEventError(InputError):
    """An event with several meanings. `readings` has each in words, and as text that is certain."""

    def __init__(self, text: str, readings: Sequence[tuple[str, str]]) -> None:
        self.readings = tuple(readings)
        choices = (f"If you mean that {words}, write: {event}" for words, event in readings)
        super().__init__("\n".join([f"{quote(text)} could mean more than one thing.", *choices]))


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
        raise InputError(f"An event must be some text, {EXAMPLE}, not {quote(text)}.")
    if looks_like_outcome(text):
        return EventQuestion(Outcome(tuple(parse_outcome(text, distribution).tolist())))
    if len(text) > MAX_LENGTH:
        raise InputError(f"The event has {len(text):,} characters; the limit is {MAX_LENGTH:,}.")
    labels = distribution.labels
    readings: list[EventQuestion | QuantityQuestion] = []
    errors, is_guess = [], False
    for masked in _maskings(text, labels):
        ways = [Doubt(0)]
        for way in ways:  # which grows, by each doubt that a reading meets
            reader = EventReader(text, distribution, way)
            try:
                if (reading := reader.question(parse(text, masked, labels))) not in readings:
                    readings.append(reading)
                    is_guess = len(readings) > 1 or bool(way)
            except EventError as error:
                errors.append(error)
            ways += [way | doubt for doubt in reader.doubts if way | doubt not in ways]
    if not readings:
        raise max(errors, key=lambda error: error.position)  # the reading that got furthest
    if is_guess:
        pairs = [(restate(each, labels), restate(each, labels, False)) for each in readings]
        raise AmbiguousEventError(text, pairs)
    return readings[0]


def _maskings(text: str, labels: names.Labels) -> list[str]:
    """The text with its awkward labels as words, and again with those that could be syntax left.

    A third has a label such as No as a word where it would open "no more than". In all of them, a
    numeral that is a label and is counted, as in "at least one 6", is a word.
    """

    def unless_syntax(label: str) -> str:
        return label if names.reads_as_syntax(label, labels) else "_" * len(label)

    def if_label(name: str) -> str:
        return "_" * len(name) if names.is_label(name, labels) else name

    first = names.replace_awkward(text, labels, lambda label: "_" * len(label))
    second = first if first == text else names.replace_awkward(text, labels, unless_syntax)
    third = _IN_PHRASE.sub(lambda match: if_label(match[0]), first)
    return [
        _COUNTED.sub(lambda match: f"{match[1]} {if_label(match[2])}", masked)
        for masked in dict.fromkeys([first, second, third])
    ]
