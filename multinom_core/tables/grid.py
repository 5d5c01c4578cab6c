"""The cells between a table's header and its footnotes, parsed by pandas."""

import io
import re
import warnings
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

import numpy as np
import pandas as pd

from multinom_core.errors import InputError, counted, quote
from multinom_core.number_syntax import marks_of, usual_mark, visible
from multinom_core.tables.files import MAX_ROWS, check_size
from multinom_core.tables.header import find_header
from multinom_core.tables.labels import MISSING
from multinom_core.tables.questions import Reading
from multinom_core.tables.rows import FIRST_ROWS, Row, delimited, records, stream, usual_width

_DECIMAL_MARKS = {"point": ".", "comma": ","}
_MOST_CODES = 100
_NOTE = re.compile(r"(sources?|notes?)[:.] |[#*†]+ |\(\d+ rows\)", re.I)

# Columns of mixed types are read again as text, so there is nothing to warn of.
warnings.filterwarnings("ignore", category=pd.errors.DtypeWarning, module=__name__)


def read_grid(written: bytes, reading: Reading, as_text: Collection[str]) -> pd.DataFrame:
    """The cells as text, or as numbers in a column that holds nothing else and is not `as_text`."""
    text, separator = delimited(written, reading)
    first = list(islice(records(stream(text), separator), FIRST_ROWS))
    rows = [row for row, _ in first]
    if not any(map(any, rows)):
        raise InputError(f"{quote(reading.name)} is empty. Give a header and some rows.")
    check_size(0, max(map(len, rows)), reading)
    header, start = find_header(rows, reading)
    names = _named(header, usual_width(rows), reading)
    samples = [set(cells) - MISSING for cells in zip_longest(*rows[start:], fillvalue="")]
    reading.decimal = reading.decimal or reading.chosen("decimal", _DECIMAL_MARKS)
    reading.decimal = reading.decimal or _decimal_mark(samples, separator)
    if reading.decimal == ",":
        reading.notes.append("Numbers were read with a decimal comma.")
    types: dict[int, str] = {}
    padded = _padded_columns(text, separator)
    for j, (name, sample) in enumerate(zip(names, samples, strict=False)):
        if sample and all(cell.endswith("%") for cell in sample) and "%" not in name:
            names[j] = name if f"{name} %" in names else f"{name} %"
        are_plain = all(re.fullmatch(r"[-+]?[\d.,]+([eE][-+]?\d+)?", cell) for cell in sample)
        # As numbers, the codes 01 and 1 could not be told apart, nor the versions 3.1 and 3.10.
        has_twins = j in padded or any("." in cell and cell + "0" in sample for cell in sample)
        if names[j] in as_text or not are_plain or (has_twins and len(sample) <= _MOST_CODES):
            # Categories are the fastest for a few labels, and pandas's own choice for many.
            types[j] = "category" if 4 * len(sample) < len(rows) else "str" if are_plain else ""
    text = _without_footnotes(text, separator, len(names), reading)
    body = _Body(text, separator, first[start - 1][1] if start else 0, len(names), reading)
    return body.parse(rows[start:], types).set_axis(names, axis="columns")


def _named(header: Row, width: int, reading: Reading) -> list[str]:
    names: dict[str, None] = {}
    for position, heading in enumerate(header + [""] * (width - len(header)), start=1):
        name = " ".join(visible(heading).split()) or f"Column {position}"
        while name in names:
            name = f"{name} ({position})"
            reading.notes.append(f"A second column {quote(heading)} was renamed {quote(name)}.")
        names[name] = None
    return list(names)


@dataclass(frozen=True)
class _Body:
    """The rows of `width` cells that follow the first `skipped` lines of a text."""

    text: bytes
    separator: str
    skipped: int
    width: int
    reading: Reading

    def parse(self, rows: list[Row], types: dict[int, str]) -> pd.DataFrame:
        """All the cells. `rows` are the first of them, and `types` are the columns of text."""
        width = max([self.width, *(len(row) for row in rows if not any(row[self.width :]))])
        try:
            if len(next(filter(None, rows), [])) > width:
                raise pd.errors.ParserError  # pandas would take the extra cells for an index
            gaps = {j: [""] if j in types else list(MISSING) for j in range(width)}
            frame = self._read_csv(
                width, dtype={j: t for j, t in types.items() if t}, na_values=gaps
            )
            if mixed := [j for j in range(width) if _is_spoilt(frame[j])]:
                frame[mixed] = self._read_csv(width, dtype="str", na_values=[""], usecols=mixed)
        except pd.errors.ParserError:
            self._check_lines(lambda row: len(row) <= width)
            raise InputError(
                f"{quote(self.reading.name)} has a quotation mark that is never closed. "
                "Close or remove it."
            ) from None
        if frame.iloc[:, self.width :].notna().any(axis=None):
            self._check_lines(lambda row: not any(row[self.width :]))
        # With spaces between cells, nothing shows which cell a short line lacks.
        if self.separator == " " and frame.iloc[:, -1].hasnans:
            self._check_lines(lambda row: len(row) == width or not any(row))
        # A short last line with no line end was cut off, unless others are short too.
        is_open = not self.text.endswith(b"\n") and frame.iloc[-1:, self.width - 1].hasnans
        if is_open and all(len(row) >= self.width for row in rows[:-1] if any(row)):
            self._check_lines(lambda row: len(row) >= self.width, " The file seems cut short.")
        return frame.iloc[:, : self.width]

    def _read_csv(self, width: int, **options: Any) -> pd.DataFrame:
        file, mark = io.BytesIO(self.text), self.reading.decimal
        for _ in range(self.skipped):
            file.readline()
        # Short lines are padded, so a small file could fill the memory with empty cells.
        most = min(MAX_ROWS, max(len(self.text), 10_000_000) // width)
        frame: pd.DataFrame = pd.read_csv(
            file,
            sep=r"\s+" if self.separator == " " else self.separator,
            names=range(width),
            nrows=most + 1,
            # Until the decimal mark is known, 1.234 must stay text.
            decimal=mark if mark and mark != self.separator else "\x01",
            skipinitialspace=f"{self.separator} ".encode() in self.text[:100_000],  # it is slow
            keep_default_na=False,
            **options,
        )
        check_size(len(frame), 0, self.reading)
        if len(frame) > most:
            self._check_lines(lambda row: len(row) >= width)
        return frame

    def _check_lines(self, is_sound: Callable[[Row], bool], cause: str = "") -> None:
        """Refuse the first line that has the wrong number of cells."""
        rest = islice(stream(self.text), self.skipped, None)
        for row, number in records(rest, self.separator):
            if any(row) and not is_sound(row):
                raise InputError(
                    f"Line {self.skipped + number:,} of {quote(self.reading.name)} has "
                    f"{counted(len(row), 'cell')} where the table has {self.width}: "
                    f"{quote(self.separator.join(row))}.{cause} Correct that line (a cell that "
                    "holds the separator needs quotation marks), or choose another separator."
                )


def _padded_columns(text: bytes, separator: str) -> set[int]:
    """The columns in which a number of the first megabyte has a leading zero."""
    padded = re.compile(rf'[\n{separator}] ?"?0\d[\d.]*+(?![^\s"{separator}])'.encode())
    ends = (match.end() for match in islice(padded.finditer(text, 0, 2**20), 1_000))
    lines = (text[text.rfind(b"\n", 0, end) + 1 : end].decode(errors="replace") for end in ends)
    return {len(next(records([line], separator))[0]) - 1 for line in lines}


def _is_spoilt(column: pd.Series) -> bool:
    """Whether pandas found mixed types, or took a word for true or infinity."""
    if column.dtype == "category":
        return column.cat.categories.dtype != "str"
    return column.dtype in (object, bool) or (column.dtype == float and np.isinf(column).any())


def _decimal_mark(samples: list[set[str]], separator: str) -> str | None:
    """What most clear cases show. Failing that, commas between cells suggest a point."""
    marked = (sorted(cell for cell in sample if "." in cell or "," in cell) for sample in samples)
    cells = [cell for column in marked for cell in column[:: 1 + len(column) // 20]]
    # Dollars and pounds are written with a point, so $70,472 is no decimal.
    unclear = [cell for cell in cells if "," in cell and marks_of(cell)]
    is_plain = (separator == "," or unclear) and all(re.match(r"-?[$£¥]", c) for c in unclear)
    return usual_mark(cells) or ("." if is_plain else None)


def _without_footnotes(text: bytes, separator: str, width: int, reading: Reading) -> bytes:
    """A footnote begins as notes do, or is a sentence that stands alone on its line."""
    end, notes = len(text), []
    for raw in reversed(text[-20_000:].splitlines(keepends=True)[1:]):
        line = raw.decode(errors="replace")
        if line.count('"') % 2:  # the end of a cell that takes several lines
            break
        row = next(records([line], separator))[0]
        if cells := [cell for cell in row if cell]:
            above = text[max(0, end - len(raw) - 200) : end - len(raw)].splitlines()[-1]
            is_set_off = len(row) != width or not above.strip(b",;\t ")
            is_alone = len(cells) == 1 or (separator == " " and not any(map(marks_of, row[-2:])))
            is_prose = width > 1 and is_alone and is_set_off and line.strip().count(" ") > 1
            is_short = len(row) != width or len(cells) == 1 < width or separator == " "
            if not (is_prose or (is_short and _NOTE.match(line.lstrip('",; \t')))):
                break
            notes.append(" ".join(cells))
        end -= len(raw)
    if notes and reading.tidies(f"Skipped the footnote {quote(' '.join(notes[::-1]))}.", "notes"):
        return text[:end]
    return text
