"""The reader's options and questions on the command line."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from shlex import quote

import click

from multinom_core import InputError
from multinom_core.tables.questions import QuestionError, Reading

_OPTIONS = (
    click.option("--sheet", help="The name of a workbook's sheet."),
    click.option("--separator", help="comma, semicolon, tab, bar or space."),
    click.option("--decimal", help="The decimal mark: point or comma."),
    click.option("--encoding", help="The file's encoding, such as cp1252."),
    click.option("--header-row", type=int, help="The header's row, from 1; 0 if there is none."),
    click.option(
        "--merge-case/--keep-case",
        default=None,
        help="Merge even Aa and aa, or keep even Bus and bus apart.",
    ),
    click.option("--percentages/--counts", default=None, help="What rows that add up to 100 hold."),
    click.option("--missing", multiple=True, metavar="VALUE", help="A value that means missing."),
    click.option(
        "--only", nargs=2, multiple=True, metavar="COLUMN VALUE", help="Keep only such rows."
    ),
    click.option(
        "--correct",
        type=(int, str, str),
        multiple=True,
        metavar="ROW COLUMN TEXT",
        help="Read this in place of a cell. Data rows count from 1.",
    ),
    click.option("--read", "answers", multiple=True, help="The answer to a question."),
)
# The answers that `fit` has an option of their own for.
_OWN = "sheet", "separator", "decimal", "encoding", "header-row", "categorical", "trials", "weights"


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options for reading a file."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def _as_option(answer: str, own: tuple[str, ...] = _OWN) -> str:
    """What to type to give this answer."""
    kind, _, value = answer.partition("=")
    return f"--{kind} {quote(value)}" if kind in own else f"--read {quote(answer)}"


@contextmanager
def questions_with_options(own: tuple[str, ...] = _OWN) -> Iterator[None]:
    """Turn a question into a message that names the option for each answer."""
    try:
        yield
    except QuestionError as error:
        question = error.question
        choices = [f"{_as_option(key, own)} ({name})" for key, name in question.options.items()]
        if question.cell:
            choices.append(f"--correct {question.cell[0] or 'ROW'} {quote(question.cell[1])} VALUE")
        raise InputError(f"{error} Add {' or '.join(choices)}.") from None


def with_undoing(notes: tuple[str, ...] | list[str], reading: Reading) -> list[str]:
    """The notes and the questions that were settled, each with the options for other answers."""
    lines = {note: note for note in notes}
    for asked in reading.questions:
        others = " or ".join(_as_option(key) for key in asked.options if key != asked.answer)
        if asked.answer:
            taken = "" if asked.text in lines else f" Taken as: {asked.options[asked.answer]}."
            lines[asked.text] = f"{asked.text}{taken}" + (f" (Or: {others}.)" if others else "")
    return list(lines.values())
