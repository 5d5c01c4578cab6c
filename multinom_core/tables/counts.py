"""Counts as people type or paste them: bare, with labels, or as raw observations."""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from multinom_core.arrays import Ints
from multinom_core.checks import MAX_TRIALS, check_labels
from multinom_core.errors import InputError, counted, quote, quote_all, whole_number
from multinom_core.inference.statistics import check_observed
from multinom_core.levels import label_order
from multinom_core.number_syntax import is_share
from multinom_core.tables.labels import MAYBE_TOTAL, TOTAL, read_labels
from multinom_core.tables.questions import QuestionError, Reading
from multinom_core.tables.typed import Cells, plain_text, read_cells
from multinom_core.theta import MAX_CATEGORIES

_DOTTED = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")


@dataclass(frozen=True, eq=False)
class Tally:
    """Counts, with labels if they had any. `is_raw` if they were counted from observations.

    `beside` has the other columns of numbers that were pasted with them, by name. Labels that
    `are_lent` came from the hypothesis, and not with the counts.
    """

    counts: Ints
    labels: tuple[str, ...] | None = None
    is_raw: bool = False
    beside: dict[str, list[str]] = field(default_factory=dict, repr=False)
    are_lent: bool = field(default=False, repr=False)

    def text(self) -> str:
        """Only the counts and their own labels, in a form that reads back as them."""
        counts, labels = self.counts.tolist(), None if self.are_lent else self.labels
        named = dict(zip(labels or (), counts, strict=False))
        plain = ", ".join([f"{label}: {y}" for label, y in named.items()] or map(str, counts))
        with suppress(InputError):
            back = read_counts(plain, Reading())
            if (back.labels, back.counts.tolist()) == (labels, counts):
                return plain
        return f"exactly {json.dumps(named or counts, ensure_ascii=False)}"


def read_counts(text: str, reading: Reading, categories: int = 0) -> Tally:
    """The counts in the text. `categories` is how many the hypothesis has, if that is known.

    >>> read_counts("MM: 1,469  MN: 138  NN: 5  Total: 1,612", Reading())
    Tally(counts=array([1469,  138,    5]), labels=('MM', 'MN', 'NN'), is_raw=False)
    """
    if text.startswith(("exactly [", "exactly {")):
        return _from_json(text.removeprefix("exactly"))
    text = plain_text(text)
    if re.fullmatch(r"[^\W_]{5,}", word := text.strip()) and len(set(word)) < len(word):
        question = f"{quote(word)} has no separators. Is each character an observation?"
        reading.require(question, {"digits": "Yes, count them"})
        return _tallied(list(word), reading, categories)
    cells = read_cells(text, reading)
    if not any(cells.labels) and _are_observations(cells.values, reading, categories):
        return _tallied(list(filter(None, cells.values)), reading, categories)
    _check_size(len(cells.values) - 1)
    counts, labels, beside = whole_numbers(cells, reading), cells.labels, cells.beside
    if (total := place_of_total(cells, counts, reading, categories)) is not None:
        reading.notes.append(f"Skipped the total, {counts[total]:,}.")
        del counts[total]
        for column in labels, *beside.values():
            del column[total]
    if not any(counts):
        raise InputError("Every count is 0, so there is nothing to test. Type the counts.")
    names = check_labels(labels, len(counts)) if any(labels) else None
    return Tally(check_observed(counts), names, beside=beside)


def _from_json(text: str) -> Tally:
    try:
        given = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError('After “exactly”, write [7, 3] or {"Heads": 7, "Tails": 3}.') from None
    if isinstance(given, list):
        return Tally(check_observed(given))
    return Tally(check_observed([*given.values()]), check_labels(given, len(given)))


def _check_size(size: int) -> None:
    if size > MAX_CATEGORIES:
        raise InputError(f"There are more categories than the limit of {MAX_CATEGORIES:,}.")


def _are_observations(values: list[str], reading: Reading, categories: int) -> bool:
    distinct = Counter(filter(None, values))
    repeats = distinct.total() - len(distinct)
    if 2 * sum(times for value, times in distinct.items() if is_share(value)) < distinct.total():
        if not repeats:
            raise InputError(
                f"There are no counts in {quote(', '.join(distinct))}, and nothing repeats as "
                "observations do. Write, for example, Heads: 7, Tails: 3."
            )
        return True
    is_digits = all(len(value) == 1 for value in distinct)
    if not repeats or len(values) == categories or (2 * repeats < len(values) and not is_digits):
        return False
    options = {"counts": "Counts", "observations": "Observations"}
    question = (
        f"Are these {len(values):,} numbers counts, one for each category, or observations, such "
        "as rolls of a die?"
    )
    return reading.require(question, options, "counts" if len(values) <= 6 else None) != "counts"


def _tallied(values: list[str], reading: Reading, categories: int) -> Tally:
    """Observations, whose missing values and spellings are treated as a file's are."""
    first = values[0].casefold()
    if not is_share(first) and sum(value.casefold() == first for value in values) == 1:
        question = f"{quote(values[0])} appears only once, at the start. Is it a heading?"
        is_like_the_rest = len(first) <= min(2, max(map(len, values[1:])))
        options = {"header": "A heading", "no-header": "An observation"}
        answer = reading.require(question, options, "no-header" if is_like_the_rest else None)
        values = values[1:] if answer == "header" else values
    uses, tally = Counter(re.sub(r"^(-?\d+)\.0+$", r"\1", v) for v in values), Counter[str]()
    _check_size(len(uses))
    for value, label in read_labels(uses, "the observations", reading).items():
        tally[label or ""] += uses[value]
    if reading.questions and reading.questions[-1].answer is None:
        raise QuestionError(reading.questions[-1])
    if missing := tally.pop("", 0):
        reading.notes.append(f"Skipped {counted(missing, 'missing value')}.")
    if not tally:
        raise InputError("Every observation is missing, so there is nothing to test.")
    if all(re.fullmatch(r"0|-?[1-9]\d{0,8}", label) for label in tally):
        tally.update(dict.fromkeys(_unseen_faces(set(map(int, tally)), reading, categories), 0))
    labels = sorted(tally, key=label_order)
    return Tally(np.array([tally[label] for label in labels]), tuple(labels), is_raw=True)


def _unseen_faces(seen: set[int], reading: Reading, categories: int) -> list[str]:
    """A face that was never rolled is still a category, and at a die's ends nothing shows one."""
    faces = range(min(seen), max(seen) + 1)
    is_die = seen < set(range(1, 7)) and 3 < len(seen) <= len(faces) < 6 and categories in (0, 6)
    if not is_die and not 0 < len(faces) - len(seen) <= len(seen):
        return []
    unseen = [str(face) for face in (range(1, 7) if is_die else faces) if face not in seen]
    question = f"Never observed: {quote_all(unseen)}."
    question += " Was that possible, as with a die?" if is_die else ""
    options = {"zeros": "Count as 0", "no-zeros": "Leave out"}
    answer = reading.require(question, options, None if is_die and not categories else "zeros")
    return unseen if answer == "zeros" else []


def whole_numbers(cells: Cells, reading: Reading) -> list[int]:
    """The cells' values as counts."""
    values = cells.values
    if dotted := next(filter(_DOTTED.fullmatch, values), None):
        options = {"point-groups": "Thousands", "point-decimal": "A decimal point"}
        question = f"Does the point in {quote(dotted)} mark thousands, or decimals?"
        are_groups = reading.require(question, options) == "point-groups"
        plain = {
            v: v.replace(".", "") if are_groups else v + "0"
            for v in filter(_DOTTED.fullmatch, values)
        }
        values = [plain.get(value, value) for value in values]
    counts = []
    for j, (label, value) in enumerate(zip(cells.labels, values, strict=True)):
        name = f"The count of {quote(label)}" if label else f"Count {j + 1:,}"
        if not value:
            raise InputError(f"{name} is empty. Write 0 there, or close the gap.")
        if value.endswith("%"):
            raise InputError(
                f"{name} is {quote(value)}. A test needs the counts, not their shares."
            )
        if re.fullmatch(r"0\d\d", value):
            raise InputError(
                f"{name} is {quote(value)}, which looks like the end of a longer number. Leave out "
                "the thousands separators, or put a space after each count's comma."
            )
        counts.append(whole_number(value, name, 0, MAX_TRIALS))
    return counts


def place_of_total(
    cells: Cells, counts: list[int], reading: Reading, categories: int
) -> int | None:
    """Where the total of the other counts stands, if one of them is that."""
    labels, last, total = cells.labels, len(counts) - 1, sum(counts)
    named = [j for j in (last, 0) if MAYBE_TOTAL.fullmatch(labels[j]) or labels[j] in ("n", "N")]
    place = named[0] if named else last
    label, adds_up = labels[place], len(counts) > 2 and 2 * counts[place] == total > 0
    if TOTAL.fullmatch(label) and not adds_up:
        raise InputError(
            f"{quote(label)} is {counts[place]:,}, but the other counts add up to "
            f"{total - counts[place]:,}. Correct a count, or remove the total."
        )
    is_sure = TOTAL.fullmatch(label) or label.lower() == "sum" or (not any(labels[:-1]) and label)
    if not adds_up or (label and not named) or (len(counts) == categories and not is_sure):
        return None
    # All and N may be answers. On one line, 5, 5, 10 is three counts.
    usual = "total" if is_sure or (any(labels) and not label) else None
    usual = usual or (None if label or cells.is_column else "no-total")
    question = f"{counts[place]:,} is the sum of the other counts. Is it their total?"
    answer = reading.require(question, {"total": "A total", "no-total": "A category"}, usual)
    return place if answer == "total" else None
