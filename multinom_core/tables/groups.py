"""A typed table with a row for each group, told apart from one set of counts in columns."""

import csv
import io
import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from multinom_core.arrays import Ints
from multinom_core.errors import InputError, quote
from multinom_core.inference.homogeneity import checked_table
from multinom_core.number_syntax import is_share
from multinom_core.tables.counts import place_of_total, whole_numbers
from multinom_core.tables.problem import Hypothesis, HypothesisError, Problem, read_problem
from multinom_core.tables.questions import Reading
from multinom_core.tables.rows import Row
from multinom_core.tables.typed import (
    EXPECTED,
    FRACTION,
    Cells,
    counts_up,
    mostly_numbers,
    plain_text,
    read_rows,
)
from multinom_core.theta import MAX_CATEGORIES

_NOT_A_CATEGORY = re.compile(r"(?i)\b(counts?|obs(erved)?|freq\w*|votes|per ?cent\w*|pct)\b|%")
_NESTED_JSON = re.compile(r'exactly \{\s*"(?:[^"\\]|\\.)*+"\s*:\s*\{|(exactly )?\[\s*\[[^]]*+]\s*,')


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
        named = self.by_name()
        for corner in "Group", "":  # only an empty one shows that numbers are names
            plain = self.csv(corner).replace(",", ", ")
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
    if _NESTED_JSON.match(text):
        with suppress(json.JSONDecodeError, RecursionError):
            return GroupCounts(*checked_table(json.loads(text.removeprefix("exactly"))))
    header, rows = _header_and_rows(text, splitting := Reading(reading.answers))
    if not rows:
        return read_problem(text, hypothesis, reading)
    has_names = not all(is_share(row[0]) for row in rows) or header[:1] == [""]
    options = {"groups": "Each row is a group"}
    if not has_names and len(rows[0]) > 2:
        options["named-groups"] = "Each row is a group, named by its first number"
    is_crossed = header and has_names and not _NOT_A_CATEGORY.search(" ".join(header[1:]))
    is_chosen = any(re.fullmatch(r"column\d+|cells", answer) for answer in reading.answers)
    # Any numbers can be read as one long list, but an empty corner among them marks a table.
    is_cornered = is_crossed and all(map(is_share, [*header[1:], rows[0][0]]))
    is_one_set = is_chosen or (not is_cornered and _reads_as_one_set(text, hypothesis, reading))
    usual = "one-set" if is_one_set else "groups" if is_crossed else None
    question = "Several groups, or one set of counts?"
    answer = reading.require(question, options | {"one-set": "One set of counts"}, usual)
    if answer == "one-set":
        return read_problem(text, hypothesis, reading)
    reading.notes += splitting.notes
    reading.questions += splitting.questions
    return _groups(header, rows, has_names or answer == "named-groups", reading)


def _header_and_rows(text: str, reading: Reading) -> tuple[Row, list[Row]]:
    """No rows, unless whole numbers fill two rows and two columns, none of them expected values."""
    try:
        header, rows = read_rows(plain_text(text), reading)
    except InputError:
        return [], []
    if not 1 < len(rows) <= MAX_CATEGORIES:
        return [], []
    columns = list(zip(header or [""] * len(rows[0]), *rows, strict=True))
    wordy = list(takewhile(lambda column: not mostly_numbers(column[1:]), columns))
    numeric = [c for c in columns[len(wordy) :] if not all(y.endswith("%") for y in c[1:])]
    names = [" ".join(filter(None, cells)) for cells in zip(*wordy, strict=True)]
    # A mistyped or empty cell is left for `whole_numbers` to name.
    are_counts = all(
        mostly_numbers(c[1:]) and not FRACTION.search(" ".join(c[1:])) for c in numeric
    )
    is_hypothesis = any(len(name) > 1 and EXPECTED.fullmatch(name) for name in (*names, *header))
    is_list = not (header or wordy or all(map(all, rows)))  # one that runs over several lines
    if len(numeric) < 2 or is_hypothesis or is_list or not are_counts:
        return [], []
    if len(wordy) + len(numeric) < len(columns):
        reading.notes.append("Skipped the percentages.")
    headings, *rows = map(list, zip(*([names, *numeric] if wordy else numeric), strict=True))
    return headings if header else [], rows


def _reads_as_one_set(text: str, hypothesis: str | Hypothesis | None, reading: Reading) -> bool:
    """Whether that reading has nothing to ask."""
    try:
        read_problem(text, hypothesis, Reading(reading.answers))
    except InputError as error:
        return isinstance(error, HypothesisError)
    return True


def _groups(header: Row, rows: list[Row], has_names: bool, reading: Reading) -> GroupCounts:
    may_be_header = counts_up(rows[0][1:]) or not all(map(is_share, rows[0][1:]))
    if not header and len(rows) > 2 and has_names and may_be_header:
        question = f"Does the row {quote(' '.join(rows[0]))} name the columns?"
        options = {"header": "It names them", "no-header": "It is a group"}
        header = rows.pop(0) if reading.require(question, options) == "header" else []
    start = int(has_names)
    cells = [y for row in rows for y in row[start:]]
    places = [
        f"row {i + 1}, column {j + 1}"
        for i, row in enumerate(rows)
        for j in range(len(row) - start)
    ]
    if has_names and header:
        places = [f"{row[0]}: {label}" for row in rows for label in header[1:]]
    counts = np.reshape(whole_numbers(Cells(places, cells), reading), (len(rows), -1))
    if not counts.any():
        raise InputError("Every count is 0, so there is nothing to test. Type the counts.")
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
