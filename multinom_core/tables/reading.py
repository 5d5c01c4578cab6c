"""From a file to a clean table, with a note on everything that was skipped, merged or guessed."""

import os
from dataclasses import dataclass
from pathlib import Path

import chardet
import pandas as pd

from multinom_core.errors import InputError, counted, quote, quote_all
from multinom_core.tables.cells import clean_column, decimal_mark, stray_text
from multinom_core.tables.grid import find_grid, read_grid
from multinom_core.tables.totals import without_totals

MAX_FILE_BYTES = 100 * 2**20


@dataclass(frozen=True)
class Table:
    """Numbers are numeric columns of `frame`; everything else is a categorical of text."""

    frame: pd.DataFrame
    notes: tuple[str, ...]


def read_table(
    source: str | os.PathLike[str] | bytes,
    name: str | None = None,
    *,
    encoding: str | None = None,
    decimal: str | None = None,
    merge_case: bool = True,
) -> Table:
    """Read a CSV file or one of its kin, from a path or from bytes.

    `encoding` and `decimal` ("." or ",") replace the guesses. With `merge_case`, labels that
    differ only in letter case are one category.

    >>> read_table(b"dose;result\\n0,5;mild\\n1,5;severe\\n").frame["dose"].tolist()
    [0.5, 1.5]
    """
    name = name or ("The file" if isinstance(source, bytes) else Path(source).name)
    if decimal not in (None, ".", ","):
        raise InputError(f"The decimal mark is “.” or “,”, not {quote(decimal)}.")
    notes: list[str] = []
    text = _decode(_load(source, name), name, encoding, notes)
    grid = find_grid(text, name, notes)
    mark = decimal or decimal_mark(grid.sample, grid.separator)
    raw = read_grid(text, grid, mark, name, notes)
    if mark == ",":
        notes.append("Numbers were read with a decimal comma.")
    frame = pd.DataFrame(
        {column: clean_column(raw[column], mark, merge_case, notes) for column in raw}, copy=False
    )
    frame = without_totals(_without_blanks(frame, notes), notes).reset_index(drop=True)
    if frame.empty:
        raise InputError(f"{quote(name)} has a header but no data. Add rows under the header.")
    notes.extend(filter(None, (stray_text(frame[column]) for column in frame)))
    return Table(frame, tuple(notes))


def _load(source: str | os.PathLike[str] | bytes, name: str) -> bytes:
    if not isinstance(source, bytes):
        try:
            with Path(source).open("rb") as file:
                source = file.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise InputError(f"{quote(name)} cannot be opened: {error.strerror}.") from None
    if len(source) > MAX_FILE_BYTES:
        raise InputError(f"{quote(name)} is over the limit of 100 MB. Keep fewer rows or columns.")
    return source


def _decode(data: bytes, name: str, encoding: str | None, notes: list[str]) -> str:
    guess = encoding or chardet.detect(data, max_bytes=len(data) + 1)["encoding"]
    if guess is None:
        raise InputError(
            f"{quote(name)} is not a text file. If it is a workbook or an SPSS or Stata file, "
            "save it as CSV first."
        )
    try:
        text = data.decode(guess)
    except (UnicodeError, LookupError):
        raise InputError(
            f"{quote(name)} cannot be read as {quote(guess)} text. Choose another encoding, "
            "or save it as CSV in UTF-8."
        ) from None
    if not encoding and not guess.lower().startswith(("ascii", "utf")):
        notes.append(f"The encoding was guessed as {guess}. If letters look wrong, choose another.")
    return text.removeprefix("\ufeff")


def _without_blanks(frame: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    filled = frame.notna()
    rows, columns = filled.any(axis="columns"), filled.any()
    if not rows.all():
        notes.append(f"Skipped {counted(int((~rows).sum()), 'empty row')}.")
        frame = frame[rows]
    if not columns.all():
        notes.append(f"Skipped empty columns: {quote_all(frame.columns[~columns])}.")
    return frame.loc[:, columns]
