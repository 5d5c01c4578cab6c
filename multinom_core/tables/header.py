"""Which of a table's first rows names its columns."""

import re
from itertools import pairwise, zip_longest

from multinom_core.errors import InputError, counted, quote, whole_number
from multinom_core.number_syntax import is_number
from multinom_core.tables.labels import DASHES, is_gap
from multinom_core.tables.questions import Reading
from multinom_core.tables.rows import FIRST_ROWS, Row, usual_width


def find_header(rows: list[Row], reading: Reading) -> tuple[Row, int]:
    """The columns' headings, if they have any, and how many rows stand above the data."""
    if reading.header_row is None and (given := reading.chosen("header-row")):
        reading.header_row = whole_number(given, "The header row", 0, FIRST_ROWS)
    is_chosen = reading.header_row is not None
    top = _under_titles(rows) if reading.header_row is None else reading.header_row - 1
    if top >= len(rows) or (top >= 0 and not any(rows[top])):
        raise InputError(f"Row {top + 1:,} is empty. Choose another header row.")
    if top > 0 and (titles := sum(map(any, rows[:top]))):
        reading.notes.append(f"Skipped {counted(titles, 'line')} above the table.")
    places = [j for j in range(top + 1, len(rows)) if any(rows[j]) and rows[j] != rows[top]]
    body = [rows[j] for j in places]
    if top < 0 or (not is_chosen and _is_data(rows[top], body, top, reading)):
        reading.header_row = 0
        return [], max(top, 0)
    reading.header_row, header = top + 1, _with_corner(rows[top], body)
    if depth := _further_headings(body, reading):
        lower = _with_corner(body[0], body[depth:])
        names_rows = reading.separator == " " and not lower[-1]  # as pandas and R print them
        is_sure = is_chosen or _are_units(header, body[0], body[depth:])
        if not is_chosen and (names_rows or _names_groups(header, lower)):
            note = f"Rows {top + 1} and {places[0] + 1} were read as one header."
            if reading.tidies(note, "headings"):
                return _joined(header, lower), places[0] + 1
        elif _skips(body, depth, places[depth - 1], is_sure, reading):
            return header, places[depth - 1] + 1
    if len(header) > len(rows[top]) and not _are_row_names([row[0] for row in body]):
        text = f"The header has {counted(len(rows[top]), 'name')} for {len(header)} columns. Which "
        text += "column has none? (A cell that holds the separator needs quotation marks.)"
        options = {"unnamed=first": "The first", "unnamed=last": "The last"}
        header = rows[top] if reading.ask(text, options) == "unnamed=last" else header
    return header, top + 1


def _quoted(row: Row) -> str:
    return quote(", ".join(filter(None, row)))


def _under_titles(rows: list[Row]) -> int:
    """The first row that spans the table. Titles, comments and settings fall short of it."""
    width = usual_width(rows)
    span = max(sum(map(bool, row)) for row in rows if len(row) == width)

    def spans(row: Row, below: Row) -> bool:
        cells = sum(map(bool, row))
        # A heading may lack its corner, or stand over groups of columns.
        is_above = cells > 1 and len(below) == width <= len(row) + 1
        is_wide = 3 * cells > 2 * span or is_above or (span == 2 and any(row[1:width]))
        return is_wide and cells <= width + 1 and not _is_remark(row)

    places = (j for j, two in enumerate(pairwise([*rows, []])) if spans(*two))
    top = next(places, next(j for j, row in enumerate(rows) if any(row)))
    # Where no header follows, a remark as wide as the table is part of it, as is a short row.
    while top and not _is_words(rows[top], rows[top + 1 :]):
        is_wide = sum(cell not in ("", "#") for cell in rows[top - 1]) == span
        if not (is_wide or all(any(map(is_number, row)) for row in rows[top - 1 : top + 1])):
            break
        top -= 1
    return top


def _is_remark(row: Row) -> bool:
    """Whether the row is a comment, or a setting such as "Exported:, 2024"."""
    is_setting = sum(map(bool, row)) == 2 and row[0].endswith(":")
    return is_setting or bool(row and re.match(r"#[\s\w]|sep=", row[0]))


def _with_corner(header: Row, body: list[Row]) -> Row:
    """R writes no heading over its row names, and nor do books over a table's row labels."""
    width = usual_width(body)
    if header[0] == "#" and len(header) == width + 1:
        return header[1:]  # as NumPy saves it
    lacks_corner = len(header) == width - 1 and any(any(row[width - 1 :]) for row in body)
    return ["", *header] if lacks_corner and header[0] else header


def _are_row_names(cells: list[str]) -> bool:
    """Whether the cells all differ and, if they are numbers, go up."""
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 20]
    return len(set(cells)) == len(cells) and numbers == sorted(numbers)


def _over_numbers(row: Row, body: list[Row]) -> list[str]:
    """The row's cells that stand over columns of numbers."""
    columns = zip_longest(*filter(any, body[:10]), fillvalue="")
    filled = ([cell for cell in column if not is_gap(cell)] for column in columns)
    pairs = zip(_with_corner(row, body), filled, strict=False)
    return [cell for cell, under in pairs if 2 * sum(map(is_number, under)) > len(under)]


def _recurring(row: Row, body: list[Row]) -> list[str]:
    """The row's labels that come again under it."""
    labels = [(j, cell) for j, cell in enumerate(row) if cell and not is_number(cell)]
    return [cell for j, cell in labels if any(other[j : j + 1] == [cell] for other in body)]


def _is_words(row: Row, body: list[Row]) -> bool:
    """Whether the row has words over the numbers, and none of the table's labels."""
    over = [cell for cell in _over_numbers(row, body) if not is_gap(cell)]
    has_digits = any(is_number(cell) or re.search(r"(^|\s)[~<>]?\d", cell) for cell in over)
    return bool(over) and not has_digits and not _recurring(row, [r for r in body if r != row])


def _is_data(row: Row, body: list[Row], top: int, reading: Reading) -> bool:
    """Whether the would-be header is a row like the others. 1, 2, 3 or years are headings."""
    over = [cell for cell in _over_numbers(row, body) if not is_gap(cell)]
    recurring = _recurring(row, body)
    if not row[0] or not (all(map(is_number, over)) if over else recurring):
        return False
    whole = [int(cell) for cell in over if cell.isdecimal() and len(cell) < 5]
    steps = {later - earlier for earlier, later in pairwise(whole)}
    are_headings = (len(whole) > 2 and steps in ({1}, {-1})) or all(1900 < n < 2100 for n in whole)
    if len(whole) == len(over) > 1 and are_headings and not recurring:
        return False
    if over and recurring:
        reading.notes.append("The first row is data, so the columns are numbered.")
        return True
    options = {"header-row=0": "Data", f"header-row={top + 1}": "The header"}
    reading.ask(f"Is row {top + 1} ({_quoted(row)}) data, or the header?", options)
    return True


def _further_headings(body: list[Row], reading: Reading) -> int:
    """How many rows under the header are unlike the data: units, questions or more names."""
    if len(body) > 2 and body[1][0].startswith('{"ImportId"'):
        return 2
    depth = int(len(body) > 1 and DASHES.issuperset(filter(None, body[0])))
    while depth < min(len(body) - 1, 4) and _is_words(body[depth], body[depth + 1 :]):
        depth += 1
    if depth or len(body) < 3:
        return depth
    first, *rest = body
    over = _over_numbers(first, rest)
    if over or _recurring(first, rest):
        # pandas and R print the names of the row labels on a line of their own.
        return int(reading.separator == " " and not any(over) and not _recurring(first, rest))
    columns = zip(first, zip_longest(*rest, fillvalue=""), strict=False)
    few = [(cell, under) for cell, under in columns if 0 < 3 * len(set(under)) <= len(under)]
    return int(bool(few) and all(len(cell) > max(map(len, under)) for cell, under in few))


def _are_units(header: Row, row: Row, body: list[Row]) -> bool:
    """Units are in brackets, or stand over the numbers alone. An empty corner is a header's."""
    if header[0] and "" in row and list(filter(None, row)) == _over_numbers(row, body):
        return True
    return all(re.fullmatch(r"[(\[].*[)\]]|[-–—]*", cell) for cell in row)


def _skips(body: list[Row], depth: int, place: int, is_sure: bool, reading: Reading) -> bool:
    """Whether the rows under the header are left out. A survey's codes surely are."""
    first, last = body[0], body[depth - 1]
    if is_sure or last[0].startswith('{"ImportId"'):
        note = f"Skipped {counted(depth, 'row')} under the header, from {_quoted(first)}."
        return reading.tidies(note, "headings")
    options = {
        f"header-row={reading.header_row}": "Leave it out",
        f"header-row={place + 1}": "It is the header",
        "keep=headings": "It is data",
    }
    reading.ask(
        f"Row {place + 1} ({_quoted(last)}) is unlike the rows under it. What is it?", options
    )
    return False


def _names_groups(upper: Row, lower: Row) -> bool:
    """Whether the upper row leaves some column to be named by the lower."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    has_holes = any(low and not high for high, low in pairs[1:])
    is_spread = any(left[0] == right[0] and left[1] != right[1] for left, right in pairwise(pairs))
    return has_holes or is_spread


def _joined(upper: Row, lower: Row) -> Row:
    """The lower names. One that repeats, as n and % do under Yes and No, also takes its group's."""
    names, group = [], ""
    for high, low in zip_longest(upper, lower, fillvalue=""):
        group = high or group
        names.append(f"{group} {low}" if low and lower.count(low) > 1 else low or high)
    return names
