"""From a file to a table: as it is written, with what is certain tidied, and its open questions."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from multinom_core.errors import InputError, quote, quote_all, whole_number
from multinom_core.tables import files
from multinom_core.tables.columns import typed
from multinom_core.tables.grid import read_grid
from multinom_core.tables.margins import from_percentages, without_margins
from multinom_core.tables.questions import Question, QuestionError, Reading

_MERGING = {"merge": True, "no-merge": False}
_PERCENTAGES = {"percentages": True, "counts": False}


@dataclass(frozen=True)
class Table:
    """Numbers are numeric columns of `frame`, and labels are categoricals of text.

    `rows` numbers the frame's rows as they stand under the header, from 1, which is how questions
    and corrections name them. `reading` tells how the file was read, and holds every tidying.
    """

    frame: pd.DataFrame
    notes: tuple[str, ...]
    reading: Reading = field(repr=False)
    rows: pd.Index = field(repr=False)

    @property
    def questions(self) -> tuple[Question, ...]:
        """The open questions."""
        return tuple(question for question in self.reading.questions if question.answer is None)

    def notes_on(self, columns: Collection[str]) -> tuple[str, ...]:
        """The notes on what was done, but for those that concern only other columns."""
        others = {each.text for each in self.reading.questions if not each.bears_on(columns)}
        return tuple(note for note in dict.fromkeys(self.reading.notes) if note not in others)

    def check(self, columns: Collection[str] = ()) -> None:
        """Raise the first open question that bears on these columns, or on the whole table."""
        for question in self.questions:
            if question.bears_on(columns):
                raise QuestionError(question)


def read_table(
    source: str | os.PathLike[str] | bytes,
    name: str | None = None,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
    merge_case: bool | None = None,
    percentages: bool | None = None,
    missing: Iterable[object] = (),
    categorical: Iterable[str] = (),
    corrections: Mapping[tuple[int, str], str] | None = None,
    answers: Sequence[str] = (),
) -> Table:
    """Read a text table, a workbook, or an SPSS or Stata file, from a path or from bytes.

    `answers` are options of the table's questions, and each other argument up to `categorical` is
    one such answer. `header_row` counts from 1, and 0 means that there is none. `corrections`
    gives the text for a data row and a column.

    >>> table = read_table(b"dose;result\\n0,5;mild\\n1,5;severe\\nnone;mild\\n")
    >>> list(table.questions[0].options)
    ['numeric=dose', 'categorical=dose']
    >>> read_table(b"dose;y\\n0,5;a\\nnone;b\\n", missing=["none"]).frame["dose"].tolist()
    [0.5, nan]
    """
    named = {"separator": separator, "decimal": decimal, "encoding": encoding, "sheet": sheet}
    options = [*named.items(), ("header-row", header_row)]
    answers = [
        *answers,
        *(f"{kind}={value}" for kind, value in options if value is not None),
        *(f"missing={value}" for value in _each(missing)),
        *(f"categorical={column}" for column in _each(categorical)),
        *(answer for answer, meaning in _MERGING.items() if meaning == merge_case),
        *(answer for answer, meaning in _PERCENTAGES.items() if meaning == percentages),
    ]
    name = name or ("The file" if isinstance(source, bytes) else Path(source).name)
    return read_source(source, Reading(answers, name), corrections or {})


def read_source(
    source: str | os.PathLike[str] | bytes,
    reading: Reading,
    corrections: Mapping[tuple[int, str], str],
) -> Table:
    """The same. After a refusal, `reading` still tells how far it got."""
    for answer in reading.answers:
        reading.merge_case = _MERGING.get(answer, reading.merge_case)
        reading.percentages = _PERCENTAGES.get(answer, reading.percentages)
    text, orders = files.as_text(files.load(source, reading), reading)
    as_text = {*reading.given("categorical"), *(column for _, column in corrections)}
    cells = _corrected(read_grid(text, reading, as_text), corrections, reading)
    cells = without_margins(cells, reading)
    if cells.empty:
        raise InputError(f"{quote(reading.name)} has a header but no data. Add rows under it.")
    frame = pd.DataFrame({name: typed(cells[name], reading) for name in cells}, copy=False)
    for name, labels in orders.items():
        if name in frame and frame[name].dtype == "category":
            levels = frame[name].cat.categories
            known = [label for label in map(str.strip, labels) if label in levels]
            frame[name] = frame[name].cat.reorder_categories(list(dict.fromkeys([*known, *levels])))
    if reading.percentages:
        frame = from_percentages(frame, reading)
    reading.questions = [_with_columns(question, frame) for question in reading.questions]
    unsettled = (question.text for question in reading.questions if question.answer is None)
    notes = tuple(dict.fromkeys([*reading.notes, *unsettled]))
    return Table(frame.reset_index(drop=True), notes, reading, frame.index + 1)


def _each(values: Iterable[object]) -> Iterable[object]:
    return [values] if isinstance(values, str | int | float) else values


def _corrected(
    cells: pd.DataFrame, corrections: Mapping[tuple[int, str], str], reading: Reading
) -> pd.DataFrame:
    for (row, name), text in corrections.items():
        if name not in cells or not 1 <= row <= len(cells):
            raise InputError(f"There is no cell in data row {row:,} of {quote(name)} to correct.")
        cells[name] = cells[name].astype("str").mask(cells.index == row - 1, text.strip() or None)
        reading.notes.append(f"Data row {row:,} of {quote(name)} was corrected to {quote(text)}.")
    rows = [whole_number(row, "A row to skip", 1, len(cells)) for row in reading.given("skip-row")]
    if rows:
        reading.notes.append(f"Left out the data rows {quote_all(rows)}, as asked.")
    return cells.drop(index=[row - 1 for row in set(rows)]) if rows else cells


def _with_columns(question: Question, frame: pd.DataFrame) -> Question:
    """The encoding matters only to the columns that have letters beyond ASCII."""
    if not next(iter(question.options)).startswith("encoding="):
        return question
    labels = frame.select_dtypes(exclude="number")
    spelled = [
        name for name in labels.columns if not all(map(str.isascii, labels[name].dropna().unique()))
    ]
    return replace(question, columns=(*spelled, *(n for n in frame.columns if not n.isascii())))
