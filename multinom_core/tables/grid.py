"""Finding the table in a text: its separator, its header, and where its rows begin and end."""

import csv
import io
import re
import warnings
from collections import Counter
from dataclasses import dataclass
from itertools import islice

import pandas as pd

from multinom_core.errors import InputError, counted, quote
from multinom_core.tables.cells import MISSING, looks_numeric, tidy

MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
_SAMPLE_LINES = 300


@dataclass(frozen=True)
class Grid:
    """`start` and `end` are the data's place in the text; `sample` holds its first rows."""

    separator: str
    names: list[str]
    start: int
    end: int
    sample: list[list[str]]


def find_grid(text: str, name: str, notes: list[str]) -> Grid:
    """Work out the table's shape from its first lines and its last."""
    lines = list(islice(io.StringIO(text[:2_000_000], newline=""), _SAMPLE_LINES))
    try:
        separator = _separator(lines)
        records = _records(lines, separator)
    except csv.Error as error:
        raise InputError(f"{quote(name)} cannot be read as a table: {error}.") from None
    rows = [cells for cells, _ in records]
    if not rows:
        raise InputError(f"{quote(name)} is empty. Choose a file with a header and some rows.")
    width = _usual_width(rows)
    if width > MAX_COLUMNS:
        raise InputError(f"{quote(name)} has {width:,} columns; the limit is {MAX_COLUMNS:,}.")
    top = _header_position(rows, width)
    header = rows[top]
    if top:
        notes.append(f"Skipped {counted(top, 'line')} above the header.")
    if _is_data(header, rows[top + 1 :]):
        notes.append("There is no header, so the columns are named Column 1, Column 2, …")
        header, top = [""] * width, top - 1
    elif len(header) == width - 1 and _are_row_numbers([row[0] for row in rows[top + 1 :]]):
        header = ["", *header]  # R writes no heading over its row names
    start = sum(map(len, lines[: records[top][1]])) if top >= 0 else 0
    names = _distinct_names(header + [""] * (width - len(header)), notes)
    end = _end_of_data(text, start, separator, width, name, notes)
    return Grid(separator, names, start, end, rows[top + 1 :])


def read_grid(
    text: str, grid: Grid, decimal: str | None, name: str, notes: list[str]
) -> pd.DataFrame:
    """The cells, as numbers in columns that are plainly numeric, and otherwise as text."""
    if text.count("\n", grid.start, grid.end) > MAX_ROWS:
        raise InputError(f"{quote(name)} has more rows than the limit of {MAX_ROWS:,}.")
    # Until the decimal mark is known, 1.234 must stay text. So must labels such as "true".
    plain = r"[-+]?\d*" if decimal in (None, grid.separator) else r"[-+\d.,eE]*"
    as_text = {
        column: "category"
        for position, column in enumerate(grid.names)
        if not all(re.fullmatch(plain, row[position]) for row in grid.sample if position < len(row))
    }
    try:
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            frame = pd.read_csv(
                io.BytesIO(text[grid.start : grid.end].encode()),
                sep=r"\s+" if grid.separator == " " else grid.separator,
                names=grid.names,
                index_col=False,
                dtype=as_text,
                decimal="." if decimal is None or decimal == grid.separator else decimal,
                skipinitialspace=True,
                keep_default_na=False,
                na_values=MISSING,
                low_memory=False,
            )
    except (pd.errors.ParserError, pd.errors.ParserWarning):
        raise InputError(_why_unreadable(text, grid, name)) from None
    first = grid.names[0]
    if first == "Column 1" and _are_row_numbers([row[0] for row in grid.sample]):
        notes.append("Skipped the first column, which only numbers the rows.")
        del frame[first]
    return frame


def _records(lines: list[str], separator: str) -> list[tuple[list[str], int]]:
    """Each row that is not blank, with the number of the line on which it ends."""
    if separator == " ":
        lines = [line.strip() for line in lines]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    records = [([tidy(cell) for cell in row], reader.line_num) for row in reader]
    return [(cells, line) for cells, line in records if any(cells)]


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width] * min(width, 4), width), default=0)


def _separator(lines: list[str]) -> str:
    """The separator that puts the most cells into rows of one width."""

    def cells_in_line(separator: str) -> int:
        rows = [cells for cells, _ in _records(lines, separator)]
        width = _usual_width(rows)
        even = sum(len(row) == width for row in rows)
        return even * width if width > 1 and 3 * even >= len(rows) else 0

    best = max("\t;|,", key=cells_in_line)
    return best if cells_in_line(best) else " " if cells_in_line(" ") else ","


def _header_position(rows: list[list[str]], width: int) -> int:
    """The first row that spans the table. Titles and "key, value" lines fall short of it."""
    filled = Counter(j for row in rows for j, cell in enumerate(row[:width]) if cell)
    used = [j for j in sorted(filled) if 2 * filled[j] > len(rows)]
    for position, row in enumerate(rows):
        cells = [cell for cell in row if cell]
        if not used or (width > 1 and len(cells) == 1 and row[0]):
            continue
        if len(cells) <= 2 and (cells[0].endswith(":") or cells[0].startswith("# ")):
            continue
        spans = any(row[used[-1] :]) or 3 * len(cells) > 2 * len(used)
        row_names = len(row) == width - 1 and _are_row_numbers([r[0] for r in rows[position + 1 :]])
        if (spans and len(row) <= width + 1) or row_names:
            return position
    return 0


def _is_data(row: list[str], below: list[list[str]]) -> bool:
    """Whether each cell of a would-be header is a number, or a label that its column repeats."""
    others = [other for other in below if other != row]  # joined files repeat their header
    return bool(others and row[0]) and all(
        looks_numeric(cell) or any(other[j : j + 1] == [cell] for other in others)
        for j, cell in enumerate(row)
    )


def _are_row_numbers(cells: list[str]) -> bool:
    """0, 1, 2, … or 1, 2, 3, …, with gaps where rows were filtered out."""
    if len(cells) < 3 or not all(cell.isascii() and cell.isdigit() for cell in cells):
        return False
    numbers = [float(cell) for cell in cells]
    return numbers == sorted(set(numbers)) and numbers[0] < 100


def _distinct_names(header: list[str], notes: list[str]) -> list[str]:
    names: list[str] = []
    for position, heading in enumerate(header, start=1):
        name = heading or f"Column {position}"
        while name in names:
            name = f"{name} ({position})"
            notes.append(f"A second column named {quote(heading)} was renamed {quote(name)}.")
        names.append(name)
    return names


def _end_of_data(
    text: str, start: int, separator: str, width: int, name: str, notes: list[str]
) -> int:
    """Where the rows stop: before any footnotes, which are prose in the first cell alone."""
    end = len(text)
    for line in reversed(text[max(start, end - 20_000) :].splitlines(keepends=True)[1:]):
        cells = next((cells for cells, _ in _records([line], separator)), [])
        is_prose = cells and re.search(r"\w:? \w+ |: |^[#*`=_]", cells[0] + " ")
        if cells and not (is_prose and width > 1 and not any(cells[1:])):
            if end == len(text) and len(cells) < width and not line.endswith(("\n", "\r")):
                raise InputError(
                    f"{quote(name)} seems cut short: its last line, {quote(line)}, has "
                    f"{len(cells)} of {width} cells. Complete that line, or remove it."
                )
            break
        if cells:
            notes.append(f"Skipped the footnote {quote(cells[0])}.")
        end -= len(line)
    return end


def _why_unreadable(text: str, grid: Grid, name: str) -> str:
    lines = text[: grid.end].splitlines()
    for number in range(len(text[: grid.start].splitlines()), len(lines)):
        line = lines[number][:100_000]
        cells = next((cells for cells, _ in _records([line], grid.separator)), [])
        if len(cells) > len(grid.names):
            return (
                f"Line {number + 1:,} of {quote(name)} has {len(cells)} cells where the header "
                f"has {len(grid.names)}: {quote(line)}. Put quotation marks around a cell that "
                "holds the separator."
            )
    return f"{quote(name)} has a quotation mark that is never closed. Close it, or remove it."
