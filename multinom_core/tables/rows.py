"""How a text divides into rows of cells. A CSV parser does the dividing wherever it can."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from multinom_core.errors import InputError, quote
from multinom_core.number_syntax import marks_of
from multinom_core.tables import aligned
from multinom_core.tables.questions import Reading

SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
FIRST_ROWS = 200
Row = list[str]

# The lines that Markdown, databases and terminals draw in and around a table.
_RULE = re.compile(r"(?=.*[-=_─═━]{3})[-=_+|:\s─-╿]+|\s*```\w*\s*|\|(\s*:?-+:?\s*\|)+\s*")


def stream(text: bytes) -> io.TextIOWrapper:
    """The text's lines. Nothing is copied."""
    return io.TextIOWrapper(io.BytesIO(text), "utf-8", "replace")


def records(lines: Iterable[str], separator: str) -> Iterator[tuple[Row, int]]:
    """Each row's cells, with the number of the line on which it ends."""
    if separator == " ":
        lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        yield from (([cell.strip() for cell in row], reader.line_num) for row in reader)
    except csv.Error:
        raise InputError(
            "A cell has over 131,072 characters, or a quotation mark is never closed. "
            "Shorten the cell, or close the mark."
        ) from None


def first_rows(text: bytes, separator: str) -> list[Row]:
    """Enough whole rows, however many lines they take, to show the table's shape."""
    return [row for row, _ in islice(records(stream(text), separator), FIRST_ROWS)]


def usual_width(rows: Iterable[Row]) -> int:
    """The number of cells in the table's rows, as against its titles and notes."""
    widths = Counter(len(row) for row in rows if any(row))
    return max(widths, key=lambda width: (widths[width] * min(width, 4), width), default=0)


def delimited(text: bytes, reading: Reading, least_named: int = 2) -> tuple[bytes, str]:
    """The text in a form that one separator divides, and that separator.

    The heading must fit the rows if there are `least_named` columns or more.
    """
    if not reading.separator:
        declared = re.match(rb'"?sep=([,;|\t])', text)
        reading.separator = reading.chosen("separator", SEPARATORS)
        reading.separator = reading.separator or (declared[1].decode() if declared else None)
    marks = reading.separator or "\t;|,"
    found = _dividing(text, marks.strip(" "))
    # What a parser finds to be a whole rectangle is a table as it stands.
    if not any(share == 1 and mark != "|" for mark, share in found.items()):
        plain = _undrawn(text)
        text, found = plain, found if plain == text else _dividing(plain, marks.strip(" "))
    separator = reading.separator or _best(text, found, reading)
    # Any mark but a tab is also found in labels, so spaces may make more rows alike.
    is_doubtful = found.get(separator or "", 0) < (0.6 if separator == "\t" else 1)
    if separator == " " or (is_doubtful and not reading.separator):
        lines = [line.rstrip() for line in islice(stream(text), FIRST_ROWS)]
        split, share = aligned.splitter(lines, reading)
        if separator == " " or share > found.get(separator or "", 0):
            if not reading.separator:
                aligned.check_cells(lines, split, reading, least_named)
            reading.separator = " "
            if split is aligned.words:
                return text, " "
            output = io.StringIO()
            csv.writer(output, delimiter="\t").writerows(map(split, stream(text)))
            return output.getvalue().encode(), "\t"
    reading.separator = separator or ","
    return text, reading.separator


def _dividing(text: bytes, marks: str) -> dict[str, float]:
    """For each mark that makes a table, the share of rows that have its usual width."""
    shares = {}
    for mark in (mark for mark in marks if mark.encode() in text[:100_000]):
        try:
            rows = [row for row in first_rows(text, mark) if any(row)]
        except InputError:  # with the wrong mark, a quotation can run on to the end
            continue
        if (width := usual_width(rows)) > 1:
            shares[mark] = sum(len(row) == width for row in rows) / len(rows)
    return shares


def _best(text: bytes, shares: dict[str, float], reading: Reading) -> str | None:
    """The mark that makes the most rows alike. Commas that are all inside numbers are none."""
    rivals = [mark for mark in shares if mark != ","]
    if "," in shares:
        for mark in rivals or " ":
            last = [cell for row in first_rows(text, mark)[-6:] if len(row) > 1 for cell in row]
            with_commas = [marks_of(cell) for cell in last if "," in cell]
            if with_commas and all(with_commas) and (rivals or shares[","] < 1):
                del shares[","]
                break
    best = [mark for mark in shares if shares[mark] == max(shares.values())]
    if len(best) > 1 and best[0] != "\t":
        options = {f"separator={name}": name.title() for name, s in SEPARATORS.items() if s in best}
        reading.ask(f"Which mark divides the cells of {quote(reading.name)}?", options)
    return best[0] if best else None


def _undrawn(text: bytes) -> bytes:
    """The text without drawn lines, or the quotation marks of a whole CSV row in one cell."""
    lines = [line for line in islice(stream(text), FIRST_ROWS) if line.strip()]
    if lines and all(re.fullmatch(r'"(?=.*[,;\t])([^"]|"")*"\s*', line) for line in lines):
        return "".join(",".join(row) + "\n" for row, _ in records(stream(text), ",")).encode()
    if not any(map(_RULE.fullmatch, lines)):
        return text
    # Stata's bars stand between groups of columns that spaces divide.
    bar = " " if any(re.search(r"\| +\d+ +\d+ ", line) for line in lines) else "|"
    plain = "".join("\n" if _RULE.fullmatch(line) else line for line in stream(text))
    return plain.replace("│", "|").replace("|", bar).encode()
