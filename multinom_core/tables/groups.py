"""A typed table with a row for each group, told apart from one set of counts in columns."""

import csv
import io
import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Ints
from multinom_core.errors import InputError, quote
from multinom_core.inference.homogeneity import checked_table
from multinom_core.number_syntax import is_share
from multinom_core.tables.counts import place_of_total, whole_numbers
from multinom_core.tables.problem import Hypothesis, HypothesisError, Problem, read_problem
from multinom_core.tables.questions import Reading
from multinom_core.tables.rows import Row
from multinom_core.tables.typed import EXPECTED, Cells, counts_up, plain_text, split_rows
from multinom_core.theta import MAX_CATEGORIES

_NOT_A_CATEGORY = re.compile(r"(?i)\b(counts?|obs(erved)?|freq\w*|votes|per ?cent\w*|pct)\b|%")
_FRACTION = re.compile(r"[%/]|[.,](?!\d{3}\b|0+\b)")


@dataclass(frozen=True, eq=False)
class GroupCounts:
    """A row of counts for each of the `groups`, and a column for each of the `labels`."""

    counts: Ints
    groups: tuple[str, ...]
    labels: tuple[str, ...]

    def by_name(self) -> dict[str, dict[str, int]]:
        """The table as `homogeneity_test` takes it."""
        rows = (dict(zip(self.labels, row, strict=True)) for row in self.counts.tolist())
        return dict(zip(self.groups, rows, strict=True))

    def csv(self, corner: str) -> str:
        """The table under its header, which begins with `corner`."""
        rows = ([name, *row.values()] for name, row in self.by_name().items())
        csv.writer(text := io.StringIO(), lineterminator="\n").writerows(
            [[corner, *self.labels], *rows]
        )
        return text.getvalue().rstrip("\n")

    def text(self) -> str:
        """Only the names and counts, in a form that reads back as them."""
        plain, named = self.csv("Group").replace(",", ", "), self.by_name()
        with suppress(InputError):
            back = read_typed(plain, None, Reading())
            if isinstance(back, GroupCounts) and back.by_name() == named:
                return plain
        return f"exactly {json.dumps(named, ensure_ascii=False)}"


def read_typed(
    text: str, hypothesis: str | Hypothesis | None, reading: Reading
) -> Problem | GroupCounts:
    """Several groups, which need no hypothesis, or else what `read_problem` makes of the text.

    >>> read_typed("Arm, Well, Ill\\nDrug, 9, 1\\nPlacebo, 4, 6", None, Reading()).groups
    ('Drug', 'Placebo')
    """
    if re.match(r'exactly \{\s*"(?:[^"\\]|\\.)*+"\s*:\s*\{', text):
        with suppress(json.JSONDecodeError, RecursionError):
            return GroupCounts(*checked_table(json.loads(text.removeprefix("exactly"))))
    header, rows = _header_and_rows(text, splitting := Reading(reading.answers))
    if not rows:
        return read_problem(text, hypothesis, reading)
    has_names = not all(is_share(row[0]) for row in rows) or header[:1] == [""]
    options = {"groups": "Each row is a group"}
    if not has_names and len(rows[0]) > 2:
        options["named-groups"] = "Each row is a group, named by its first number"
    usual = (
        "groups"
        if header and has_names and not any(map(_NOT_A_CATEGORY.search, header[1:]))
        else None
    )
    usual = "one-set" if _is_one_set(text, hypothesis, reading) else usual
    question = "Several groups, or one set of counts?"
    answer = reading.require(question, options | {"one-set": "One set of counts"}, usual)
    if answer == "one-set":
        return read_problem(text, hypothesis, reading)
    reading.notes += splitting.notes
    reading.questions += splitting.questions
    return _groups(header, rows, has_names or answer == "named-groups", reading)


def _header_and_rows(text: str, reading: Reading) -> tuple[Row, list[Row]]:
    """No rows, unless whole numbers fill two rows and two columns, none of them expected values."""
    lines = [line for line in plain_text(text).split("\n") if line.strip(" \t,;|")]
    try:
        rows = split_rows(lines, reading) if 1 < len(lines) <= MAX_CATEGORIES else []
    except InputError:
        rows = []
    if len(rows) < 2:
        return [], []
    header = rows.pop(0) if not rows[0][0] or not all(map(is_share, rows[0][1:])) else []
    width, start = len(rows[0]), int(not all(is_share(row[0]) for row in rows))
    header = ["", *header] if header and len(header) == width - 1 else header
    is_even = all(len(row) == width for row in (header or rows[0], *rows))
    are_counts = all(is_share(y) and not _FRACTION.search(y) for row in rows for y in row[start:])
    names = [*header[1:], *(row[0] for row in rows)]
    is_hypothesis = any(len(name) > 1 and EXPECTED.fullmatch(name) for name in names)
    is_table = is_even and are_counts and min(len(rows), width - start) > 1 and not is_hypothesis
    return (header, rows) if is_table else ([], [])


def _is_one_set(text: str, hypothesis: str | Hypothesis | None, reading: Reading) -> bool:
    """Whether a column was chosen, or the text reads as one set of counts with nothing to ask."""
    try:
        read_problem(text, hypothesis, Reading(reading.answers))
    except InputError as error:
        is_chosen = any(answer.startswith(("column", "cells")) for answer in reading.answers)
        return is_chosen or isinstance(error, HypothesisError)
    return True


def _groups(header: Row, rows: list[Row], has_names: bool, reading: Reading) -> GroupCounts:
    if not header and len(rows) > 2 and has_names and counts_up(rows[0][1:]):
        question = f"Does the row {quote(' '.join(rows[0]))} name the columns?"
        options = {"header": "It names them", "no-header": "It is a group"}
        header = rows.pop(0) if reading.require(question, options) == "header" else []
    start = int(has_names)
    cells = [y for row in rows for y in row[start:]]
    counts = np.reshape(whole_numbers(Cells([""] * len(cells), cells), reading), (len(rows), -1))
    groups = [row[0] if has_names else "" for row in rows]
    counts, groups = _without_total(counts, groups, reading)
    counts, labels = _without_total(counts.T, header[start:] or [""] * counts.shape[1], reading)
    if (counts.sum(axis=0) == 100).all():
        question = (
            "Every row adds up to 100. A test needs counts, not percentages. Are they counts?"
        )
        reading.require(question, {"counts": "Yes, each group has 100 cases"})
    counts, usual_groups, usual_labels = checked_table(counts.T)
    groups = [name or usual for name, usual in zip(groups, usual_groups, strict=True)]
    labels = [name or usual for name, usual in zip(labels, usual_labels, strict=True)]
    for names, kind in (groups, "rows"), (labels, "columns"):
        if len(set(names)) < len(names):
            repeated = quote(Counter(names).most_common(1)[0][0])
            raise InputError(f"Two {kind} are named {repeated}. Give each its own name.")
    return GroupCounts(counts, tuple(groups), tuple(labels))


def _without_total(counts: Ints, names: list[str], reading: Reading) -> tuple[Ints, list[str]]:
    """The rows, less one that totals the others. With no name, it must do so in every column."""
    if not any(names) and (2 * counts[-1] != counts.sum(axis=0)).any():
        return counts, names
    place = place_of_total(
        Cells(names, [], True), [sum(row) for row in counts.tolist()], reading, 0
    )
    if place is None:
        return counts, names
    reading.notes.append(f"Skipped the totals, {quote(', '.join(map(str, counts[place])))}.")
    return np.delete(counts, place, axis=0), names[:place] + names[place + 1 :]
