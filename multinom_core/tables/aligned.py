"""Printed tables, in which spaces stand between the cells and also inside labels."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise, takewhile

from multinom_core.errors import InputError, quote
from multinom_core.number_syntax import is_number, marks_of
from multinom_core.tables.labels import DASHES
from multinom_core.tables.questions import Reading

Splitter = Callable[[str], list[str]]

_BOUND = re.compile(r"to|over|under|[<>≤≥]=?", re.I)
_ADVICE = "Put two spaces or a comma between the cells, or quotation marks around a cell's words."


def words(line: str) -> list[str]:
    """Cut at every space outside quotation marks."""
    if '"' not in line or len(line) > csv.field_size_limit():
        return line.split()
    return next(csv.reader([" ".join(line.split())], delimiter=" "))


def splitter(lines: list[str], reading: Reading) -> tuple[Splitter, float]:
    """The way to cut lines that makes the most rows alike, and the share that are then alike."""
    lines = [line for line in lines if line.strip()]

    def merit(split: Splitter) -> float:
        widths = [len(split(line)) for line in lines]
        width, alike = max(Counter(widths).items(), key=lambda pair: (pair[0] > 1, *pair[::-1]))
        lacks_corner = widths[: widths.index(width)][-1:] == [width - 1] != [1]
        return (
            alike + lacks_corner / 2
            if width > 1 and (alike + lacks_corner > 1 or len(lines) < 3)
            else 0
        )

    # One column of phrases is not a table. Numbers or wide gaps show one.
    is_table = any("  " in line or any(map(marks_of, line.split())) for line in lines)
    if not lines or not (is_table or reading.separator or merit(words) == len(lines)):
        return words, 0
    split = max(filter(None, [words, _phrases, _by_place(lines), _by_numbers(lines)]), key=merit)
    return split, merit(split) / len(lines)


def check_cells(lines: list[str], split: Splitter, reading: Reading, least_named: int) -> None:
    """Stop at a table whose heading does not fit its rows, since a space is in some cell."""
    tails = [_last_numbers(line) for line in lines]
    top = next((j for j, tail in enumerate(tails) if tail), 0)
    if not top or "  " in lines[top] or not (names := len(words(lines[top - 1].lstrip("#")))):
        return
    if names > (width := len(split(lines[top]))) >= least_named:
        raise InputError(
            f"The heading {quote(lines[top - 1].strip())} has {names} words for "
            f"{width} columns, so a name may have two words. {_ADVICE}"
        )
    is_uneven = len(set(tails[top:]) - {0}) > 1
    for line, tail in zip(lines[top:], tails[top:], strict=True):
        pair = re.search(r"(?:(?<= )\d\d?|(?<=^\d{4} )\d{3}) \d{3}(?!\S)", line)
        if pair and tail + is_uneven > names < len(words(line)):
            text = f"{quote(line.strip())} has more cells than the heading. Is {quote(pair[0])}"
            text += " two numbers? If it is one, take out its space."
            reading.require(text, {"separator=space": "Two numbers"})


def _phrases(line: str) -> list[str]:
    return re.split(r"\s{2,}|\t", line.strip())


def _last_numbers(line: str) -> int:
    """How many numbers end the line. The 24 of "18 to 24" or "over 24" is part of a label."""
    backwards = words(line)[::-1]
    count = len(list(takewhile(lambda word: is_number(word) or word in DASHES, backwards)))
    return count - (1 < count < len(backwards) and bool(_BOUND.fullmatch(backwards[count])))


def _by_numbers(lines: list[str]) -> Splitter | None:
    """For a table copied from a PDF: the numbers that end a line are cells, and the rest is one."""
    numbers = min(filter(None, map(_last_numbers, lines)), default=0)

    def split(line: str) -> list[str]:
        is_row = _last_numbers(line) or len(words(line)) <= numbers + 1
        return line.replace('"', "").strip().rsplit(None, numbers if is_row else 0)

    return split if numbers else None


def _by_place(lines: list[str]) -> Splitter | None:
    """Cuts where every line of the table has a space."""
    padded = [j for j, line in enumerate(lines) if "  " in line]
    if len(padded) < 2 or max(map(len, lines)) > 1_000:
        return None
    while padded[0] and len(lines[padded[0] - 1]) == len(lines[padded[0]]):
        padded[0] -= 1  # a header can fill its columns, and so have no padding
    block = lines[padded[0] : padded[-1] + 1]
    inked = [any(line[j : j + 1].strip() for line in block) for j in range(max(map(len, block)))]
    spans = [match.span() for match in re.finditer(b"\1+", bytes(inked))]
    # Other spans are words of a heading or of a label, and go with the nearer column.
    columns = []
    for place, (start, end) in enumerate(spans):
        heading, *cells = (line[start:end].strip() for line in block)
        if any(cells) if heading else all(cells) or (cells[0] and not _last_numbers(block[1])):
            columns.append(place)
    cuts = [
        max(pairwise(spans[left : right + 1]), key=lambda two: two[1][0] - two[0][1])[1][0]
        for left, right in pairwise(columns)
    ]

    def split(line: str) -> list[str]:
        if any(line[cut - 1 : cut].strip() for cut in cuts):
            return _phrases(line)
        return [line[start:end].strip() for start, end in pairwise([0, *cuts, len(line)])]

    return split
