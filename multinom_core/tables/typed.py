"""Typed or pasted text as labels and values: a list, pairs, or a table that runs down or across."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from multinom_core.errors import InputError, quote, quote_all
from multinom_core.number_syntax import FULL_WIDTH, is_share, split_list, visible, without_brackets
from multinom_core.tables.header import find_header
from multinom_core.tables.labels import MAYBE_TOTAL
from multinom_core.tables.questions import Reading
from multinom_core.tables.rows import FIRST_ROWS, Row, delimited, records, stream, usual_width

MAX_CHARACTERS = 1_000_000
EXPECTED = re.compile(r"(?!obs).*\b(exp|expected|theor\w+|predicted|hypothe\w+)\b.*|[eθ]", re.I)
FRACTION = re.compile(r"[%/]|[.,](?!\d{3}\b|0+\b)")

_OBSERVED = re.compile(r"counts?|obs(erved)?\b.*|freq(uency)?\.?|n|y|o|number|votes", re.I)
# What R, pandas and Markdown print around values, and a percentage in brackets after a count.
_DECORATION = re.compile(
    r"^```\w*$|^ ?\[\d+\] |^(Name: [^\n,]*, )?dtype: \w+$|(?<=\d) ?\([\d.,]++ ?%\)", re.M
)
_COMMA = re.compile(r"(?<!\d),|,(?!\d{3}(?!\d))")  # but not that of 1,469
_VALUE = r"[-+]?\.?\d++(?:[.,/']\d++(?! *{0})| \d{{3}}(?!\d| *{0})){{0,6}}(?:e[-+]?\d+)?(?: ?%)?"


@dataclass(frozen=True)
class Cells:
    """Values, each with a label that may be empty. `is_column` if they stood one to a line.

    `beside` has the table's other columns of numbers, by name.
    """

    labels: list[str]
    values: list[str]
    is_column: bool = False
    beside: dict[str, list[str]] = field(default_factory=dict)


def plain_text(text: str) -> str:
    """The text without invisible marks, decorations or enclosing brackets."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"The text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}. "
            "Count the categories first, and paste the counts."
        )
    text = re.sub(r"(?<=\d)[’\xa0\u2009\u202f](?=\d{3}(?!\d))", "", visible(text))
    text = _DECORATION.sub("", "\n".join(text.translate(FULL_WIDTH).splitlines()))
    return without_brackets(text.encode(errors="replace").decode().strip("\n"))


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are consecutive whole numbers, as a die's faces are."""
    is_whole = all(cell.isdecimal() and len(cell) < 10 for cell in cells)
    return is_whole and all(int(b) - int(a) == 1 for a, b in pairwise(cells))


def mostly_numbers(cells: Sequence[str]) -> bool:
    """Whether half the cells are numbers, or more. The others are then slips."""
    return 2 * sum(map(is_share, cells)) >= len(cells)


def read_cells(text: str, reading: Reading) -> Cells:
    """The labels and values in a plain text."""
    if (pairs := _pairs(text)) and not _names_both(pairs.labels):
        return pairs
    header, rows = read_rows(text, reading)
    cells = [cell for row in rows for cell in row if cell]
    if not cells:
        raise InputError("There is nothing to read. Type a number for each category.")
    if not header and _is_list(rows, cells):
        return _list(rows[0] if len(rows) == 1 else cells, reading, len(rows[0]) == 1)
    whole = [header, *rows] if header else rows
    columns = [list(column) for column in zip(*whole, strict=True)]
    is_across = len(rows) == 1 or _names_both(columns[0])
    is_across |= len(whole) == 2 < len(columns) and all(map(is_share, cells))
    is_across |= len(whole) <= 3 < len(columns) and all(map(is_share, filter(None, rows[-1][1:])))
    if is_across and not _names_both(header):
        header, rows = _under_header(columns, Reading())
    return _table(header, rows, reading)


def read_rows(text: str, reading: Reading) -> tuple[Row, list[Row]]:
    """Any header and the rows under it, all of one length. They are found as a file's are."""
    lines = [line for line in text.split("\n") if line.strip(" \t,;|")]
    if len(lines) < 2:
        return [], [_items(line) for line in lines]
    if re.fullmatch(r"[\s,;|]*+(?:[^\W\d]\b[\s,;|]*+)++", text):  # observations such as H and T
        return [], [[letter] for letter in re.findall(r"\w", text)]
    how = Reading(reading.answers)
    rows = [row for row in _split(lines, reading, how) if any(row)]
    if len(rows) * max(map(len, rows), default=0) > MAX_CHARACTERS:
        raise InputError("The table has too many cells. Paste only the counts and their labels.")
    if usual_width(rows) < 2:
        return [], [[cell] for row in rows for cell in row if cell]
    header, body = _under_header(rows, how)
    above = rows[len(rows) - len(body) - 1]
    if not header and len(body) < len(rows) and above[1:2] == [""] and "\t" in text:
        question = f"{quote(above[0])} has an empty cell beside it. Is it a heading?"
        options = {"header": "A heading", "no-header": "A count of 0"}
        if reading.require(question, options) == "no-header":
            return [], [[above[0], "0", *[""] * (len(body[0]) - 2)], *body]
    reading.notes += how.notes
    # Unlike a file, a typed table often has no header.
    for asked in (each for each in how.questions if "header-row=0" not in each.options):
        reading.require(asked.text, asked.options, asked.answer)
    return header, body


def _under_header(rows: list[Row], reading: Reading) -> tuple[Row, list[Row]]:
    """The header and the rows under it, without empty columns."""
    is_bare = all(is_share(row[0]) for row in rows)
    header, start = ([], 0) if is_bare else find_header(rows[:FIRST_ROWS], reading)
    if header and header[0] and mostly_numbers(header[1:]):  # these may be counts
        header, start = [], start - 1
    width = max(map(len, rows))
    # A lone number under a table is in its last column.
    body = [[""] * (width - 1) + r if len(r) == 1 and is_share(r[0]) else r for r in rows[start:]]
    columns = (column for column in zip_longest(header, *body, fillvalue="") if any(column))
    names, *body = map(list, zip(*columns, strict=True))
    return names if header else [], body


def _is_list(rows: list[Row], cells: list[str]) -> bool:
    """Whether this is one row or column, or a list of numbers that ran over several lines."""
    size = min(len(rows), len(rows[0]))
    is_block = size > 3 or len({sum(map(bool, row)) for row in rows}) > 1
    first = [row[0] for row in rows if row[0]]
    is_numbered = len(first) > 1 and counts_up(first)
    return size < 2 or (is_block and all(map(is_share, set(cells))) and not is_numbered)


def _pairs(text: str) -> Cells | None:
    """The cells of "A: 5, B: 8" or "A = 5", if the text is such a list."""
    sign = ":" if ":" in text else "="
    pair = rf"{sign} *+({_VALUE.format(sign)})(?: *[,;]\s*|\s+|\.?$)"
    *parts, rest = re.split(pair, text.replace("\t", " "))
    if len(parts) < 4 or rest or re.fullmatch(r"[\d.:/% ]+", text):  # 9:3 3:1 are ratios
        return None
    parts[0] = parts[0].split("\n")[-1]  # under a title
    for label in parts[::2]:
        if lacking := re.match(rf"[^\n{sign}]*+(?:\n|{sign}[^,;]*+[,;])", label):
            name = lacking[0].strip(",; \n")
            raise InputError(f"{quote(name)} has no number. Give it one.")
    return Cells([_label(label) for label in parts[::2]], parts[1::2], True)


def _label(text: str) -> str:
    label = " ".join(text.split()).strip(" :=")
    return label[1:-1] if len(label) > 1 and label[0] == label[-1] in "\"'" else label


def _items(line: str) -> list[str]:
    """One line's items. Numbers divide as in every box, and labels keep their spaces."""
    line = re.sub(r"^[^\d:=,;\t]++[:=] *(?=[^:=]*$)", "", line)  # as in "Counts: 5, 8"
    if not re.search(r'[^\W\deE]|"|(?<!\d)[eE]', line):
        return split_list(line)
    separator = next((mark for mark in "\t;|," if mark in line), " ")
    if separator == "," and ", " in line and '"' not in line:
        return [item.strip() for item in _COMMA.split(line.rstrip(", "))]
    return next(records([line.strip(" ,;|\t")], separator))[0]


def _split(lines: list[str], reading: Reading, how: Reading) -> list[Row]:
    """Bare numbers divide as in every box, and other lines as in a file."""
    has_tabs = any("\t" in line for line in lines)
    are_phrases = any(len(word) > 1 and not is_share(word) for word in lines[-1].split())
    is_wide = any(all(mark in line for line in lines) for mark in ",;")
    if are_phrases and len(set(lines)) < len(lines) and not (has_tabs or is_wide):
        return [[line.strip()] for line in lines]  # observations such as "Group 1"
    if all(re.fullmatch(r"[^:,;\t]++: *[\d.%/]++,[\d.%/, ]++", line) for line in lines):
        lines = [re.sub(": *", ", ", line) for line in lines]  # "Observed: 5, 8"
    if not any(re.search(r"[\t;|]", line) for line in lines):
        lines = _without_thousands(_without_thousands(lines, ",", reading), " ", reading)
    are_numbers = all(is_share(item) for line in lines for item in split_list(line))
    if are_numbers and not has_tabs and not lines[0].startswith(","):
        return [split_list(line) for line in lines]
    how.separator = "\t" if has_tabs else None
    # Labels beside counts need no names, so their heading may have any number of words.
    text, separator = delimited("\n".join(lines).encode(), how, least_named=3)
    return [row for row, _ in records(stream(text), separator)]


def _without_thousands(lines: list[str], mark: str, reading: Reading) -> list[str]:
    """The lines with 1,469 or 1 469 as 1469, if that is what the mark is for."""
    text = "\n".join(lines)
    grouped = re.compile(rf"(?<![\d.\"])(?<!\d{mark})[1-9]\d{{0,2}}(?:{mark}\d{{3}})++(?![\d\"])")
    joined = grouped.sub(lambda match: match[0].replace(mark, ""), text)
    if not (found := grouped.search(text)) or re.search(rf"\d{mark}\d", joined):
        return lines
    usual: str | None = "thousands"
    if len({line.count(mark) for line in lines}) == 1:
        if not re.search(r"\d", lines[0]):
            usual = "columns"
        elif counts_up([line.split(mark)[0] for line in lines]) or re.search(rf"\D{mark}\d", text):
            usual = None
    elif mark == " " and re.search(r"[^\d\s] ", text):
        usual = None
    options = {"thousands": "One number", "columns": "Separate numbers"}
    question = f"Is {quote(found[0])} one number, or separate numbers?"
    return joined.split("\n") if reading.require(question, options, usual) == "thousands" else lines


def _names_both(cells: Iterable[str]) -> bool:
    """Whether these are the headers of observed and expected values. E alone may be a category."""
    words = [cell for cell in cells if len(cell) > 1]
    return any(map(_OBSERVED.fullmatch, words)) and any(map(EXPECTED.fullmatch, words))


def _list(cells: list[str], reading: Reading, is_column: bool = False) -> Cells:
    """Bare values, unless each has its label beside it."""
    known = {cell: is_share(cell) for cell in set(cells)}
    marks = [known[cell] for cell in cells]
    if len(cells) > 3 and marks == [False, True] * (len(cells) // 2):
        return Cells([_label(cell) for cell in cells[::2]], cells[1::2])
    # "Red car 12" and "12 Red car".
    for cut in r"(?P<label>.*\S)[ :=]+(?P<value>\S+)", r"(?P<value>\S+) +(?P<label>.+)":
        found = [re.fullmatch(cut, cell) for cell in cells] if len(known) == len(cells) else []
        if len(found) > 1 and all(f and is_share(f["value"]) for f in found) and not all(marks):
            return Cells([_label(f["label"]) for f in found if f], [f["value"] for f in found if f])
    is_word = re.match(r"\D{2}|\D$", cells[0]) and cells.count(cells[0]) == 1
    if is_word and not marks[0] and 2 * sum(marks) > len(cells):
        reading.notes.append(f"Skipped the heading {quote(cells[0])}.")
        cells = cells[1:]
    # Bare values may end in "Total: 20".
    if len(cells) > 3 and not is_share(cells[-2]) and is_share(cells[-1]):
        name, value, rest = cells[-2], cells[-1], cells[:-2]
    else:
        (name, _, value), rest = cells[-1].replace(":", ": ").rpartition(" "), cells[:-1]
    if is_share(value) and (MAYBE_TOTAL.fullmatch(name := _label(name)) or name.lower() == "n"):
        return Cells([""] * len(rest) + [name], [*rest, value], is_column)
    return Cells([""] * len(cells), cells, is_column)


def _table(header: Row, rows: list[Row], reading: Reading) -> Cells:
    """A row for each category."""
    names = [name or f"Column {j + 1}" for j, name in enumerate(header or [""] * len(rows[0]))]
    if header:
        reading.notes.append(f"Skipped the header {quote_all(filter(None, header))}.")
    columns = {j: list(cells) for j, cells in enumerate(zip(*rows, strict=True)) if any(cells)}
    numeric = [j for j, cells in columns.items() if mostly_numbers(cells)]
    if not numeric:
        raise InputError(
            "None of these columns holds numbers. Paste labels beside counts, or one column of "
            "observations."
        )
    wordy = [j for j in columns if j not in numeric]
    if len(wordy) > 1 and len(set(columns[wordy[0]])) == len(rows):
        reading.notes.append(f"Skipped {quote_all(names[j] for j in wordy[1:])}.")
        del wordy[1:]
    are_named = len({tuple(columns[j][i] for j in wordy) for i in range(len(rows))}) == len(rows)
    first = [cell for cell in columns[numeric[0]] if is_share(cell)]
    may_number_rows = numeric[0] == min(columns) and not re.match("(?i)observed|expected", names[0])
    if wordy and not header and (not are_named or wordy[0] > numeric[0]):  # "Day 1 20"
        wordy, numeric = sorted(wordy + numeric[:-1]), numeric[-1:]
    elif len(numeric) > 1 and may_number_rows and counts_up(first):
        wordy, numeric = wordy or numeric[:1], numeric[1:]
    seen = [j for j in numeric if not EXPECTED.fullmatch(names[j])] or numeric
    whole = [j for j in seen if not FRACTION.search(" ".join(columns[j]))]
    chosen = (whole or seen)[0]
    if len(whole or seen) > 1:
        options = {f"column{j + 1}": names[j] for j in (whole or seen)[:8]}
        named = next((key for key, name in options.items() if _OBSERVED.fullmatch(name)), None)
        options |= {"cells": "Every cell"} if all(map(mostly_numbers, columns.values())) else {}
        answer = reading.require("Which column holds the values to use?", options, named)
        if answer == "cells":
            return _list([cell for row in rows for cell in row if cell], reading)
        chosen = int(answer.removeprefix("column")) - 1
    if not wordy and chosen != seen[0] and len(set(columns[seen[0]])) == len(rows):
        wordy = seen[:1]
    beside = {names[j]: columns[j] for j in numeric if j != chosen and j not in wordy}
    labels = [_label(" ".join(columns[j][i] for j in wordy)) for i in range(len(rows))]
    return Cells(labels, columns[chosen], True, beside)
