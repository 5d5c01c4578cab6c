"""New text in the counts box. It may be private, so the link gets only what was understood."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from multinom_core import InputError
from multinom_core.tables.groups import GroupCounts
from multinom_core.tables.problem import HypothesisError
from multinom_core.tables.questions import Question, QuestionError, Reading
from multinom_ui import text
from multinom_ui.counts.link import CountsLink
from multinom_ui.state.controls import Remark, RemediableError

T = TypeVar("T")

EQUAL_SHARES = "Test against equal shares"
_MOST_NOTES = 6


def with_text(link: CountsLink, typed: str) -> CountsLink | Remark:
    """An answer belongs to the text that it was given for, so only the hypothesis keeps its own."""
    answers = tuple(answer for answer in link.read_ if answer == "scale")
    new = link.changed(counts=typed, read_=answers, first=None, second=None)
    bare = new.changed(against=None, ratios=None, truth=None, read_=None)
    if link.hypothesis == "pasted":  # it belongs to its categories, however many each now has
        new = new.changed(against="pasted", ratios=link.ratios or link.pasted, read_=("scale",))
        new = bare if new.labels != link.labels or _outgrows(new, bare) else new
    elif link.open_example and _outgrows(new, bare):
        new = bare
    return _taken(new, link)


def _outgrows(new: CountsLink, bare: CountsLink) -> bool:
    """Whether the counts do not fit the old hypothesis, need none, or bring their own."""
    has_column = any("expected0" in each.options for each in bare.understood.reading.questions)
    return has_column or isinstance(new.understood.problem, HypothesisError | GroupCounts)


def _taken(new: CountsLink, old: CountsLink) -> CountsLink | Remark:
    def answering(answer: str) -> CountsLink | Remark:
        return _taken(new.changed(read_=(*new.read_, answer)), old)

    problem, reading = new.understood.problem, new.understood.reading
    if isinstance(problem, QuestionError):
        raise RemediableError(problem, other_answers([problem.question], answering))
    # Links rely on some tables being one set of counts. Someone at the box can be asked instead.
    for each in reading.questions:
        if each.answer == "one-set" and each.answer not in new.read_:
            raise RemediableError(each.text, other_answers([replace(each, answer=None)], answering))
    # Counts that only lack a fitting hypothesis are taken, since that may be typed next.
    can_wait = new.understood.counts and (new.against or new.ratios)
    if isinstance(problem, HypothesisError) and not can_wait:
        remedy = partial(_taken, new.changed(against="equal"), old)
        raise RemediableError(problem, {EQUAL_SHARES: remedy})
    if not new.understood.counts:
        raise InputError(str(problem))
    link = new.tidied()
    places = {label: j for j, label in enumerate(link.labels)}
    moved: dict[int | None, int | None] = {j: places.get(name) for j, name in enumerate(old.labels)}
    link = link.changed(first=moved.get(old.first), second=moved.get(old.second))
    # The page itself shows what still holds of the tidied text.
    still = link.understood.reading
    message = " ".join(line for line in how_read(reading) if line not in how_read(still))
    settled = [each for each in reading.questions if each not in still.questions]
    return Remark(link, message, other_answers(settled, answering)) if message else link


def how_read(reading: Reading) -> list[str]:
    """What was tidied, and each question with the answer that it was given."""
    answered = [
        f"{each.text} Taken as: {each.options[each.answer]}."
        for each in reading.questions
        if each.answer and each.text not in reading.notes
    ]
    return [*reading.notes[:_MOST_NOTES], *answered]


def other_answers(
    questions: list[Question], answering: Callable[[str], T]
) -> dict[str, Callable[[], T]]:
    """What each answer that was not given leads to, by words that tell it from the others."""
    steps: dict[str, Callable[[], T]] = {}
    for question in questions:
        for answer, words in question.options.items():
            label = text.short(words, 50)
            label = f"{label} ({answer})" if label in steps else label
            if answer != question.answer:
                steps[label] = partial(answering, answer)
    return steps
