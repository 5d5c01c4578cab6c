"""Whether a column holds numbers or labels, and which of its cells are missing."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from multinom_core.arrays import Floats, Ints
from multinom_core.errors import quote, quote_all
from multinom_core.levels import label_order, number_text
from multinom_core.number_syntax import (
    EITHER_MARK,
    NUMBER,
    bare,
    digits_of,
    marks_of,
    usual_mark,
    visible,
)
from multinom_core.tables.labels import DASHES, MISSING, is_gap, read_labels
from multinom_core.tables.questions import Reading

_MOST_LEVELS = 10_000
_UNIT = re.compile(
    r"[-+]?[\d.,]+( ?([kcmµμ]?[glm]|mL|kg|km/h|mph|°[CF]?|ms|min|lbs?|ft|ppm|EUR|USD|GBP|CHF|kr)"
    r"| (h|s|(year|yr|month|week|day|hour|minute|mile)s?))"
)
_SIGN = re.compile(r"[$€£¥]|%$")
_CLASS = re.compile(r"[<>≤≥]=? ?\d+|\d+ ?(\+|([-–]|to) ?\d+|(or|and) \w+)|(over|under) \d+", re.I)
_CODES = [-9999, -999, -99, -98, -9, -8, 98, 99, 997, 998, 999, 9998, 9999, 99999, 999999]


def typed(column: pd.Series, reading: Reading) -> pd.Series:
    """Numbers, or labels as a categorical. While a question leaves that open, plain text."""
    name = str(column.name)
    if column.dtype.kind not in "iuf":
        column = _from_text(column, name, reading)
    if column.dtype.kind not in "iuf":
        return column
    given = [digits_of(text, reading.decimal or ".") for text in reading.given("missing")]
    if missing := [float(digits) for digits in given if digits]:
        column = column.mask(column.isin(missing))
    if name not in reading.given("categorical"):
        return _without_codes(column, name, reading)
    codes, distinct = pd.factorize(column)
    return _labelled([number_text(value) for value in distinct.tolist()], codes, column)


def values_of(cells: pd.Series, mark: str) -> Floats:
    """The cells' values, with NaN where one is not a number with this decimal mark."""
    if cells.dtype.kind in "iuf":
        return cells.to_numpy(float)
    if cells.dtype == "category":
        return np.append(values_of(cells.cat.categories.to_series(), mark), np.nan)[cells.cat.codes]
    cells = cells.astype("str")
    is_odd = ~cells.str.fullmatch(r"[-+.,]?[0-9][0-9.,]*").to_numpy() & cells.notna().to_numpy()
    cells.iloc[np.flatnonzero(is_odd)] = [bare(visible(c).strip()) for c in cells[is_odd].tolist()]  # type: ignore[call-overload]
    numbers = cells.where(cells.str.fullmatch(NUMBER[mark].pattern))
    for sign, plain in (",."[mark == ","], ""), ("'", ""), (" ", ""), (",", "."):
        numbers = numbers.str.replace(sign, plain)
    values = np.array(numbers.to_numpy(dtype=object), dtype=float)
    return np.where(np.isinf(values), np.nan, values)


def sample_of(column: pd.Series) -> Counter[str]:
    """How often each text comes up, in up to 1,000 cells from all over the column."""
    cells = column.array if column.head(1_000).count() >= 500 else column.dropna().array
    # Ten runs of cells, since picking single ones from a long column of text copies it all.
    starts = range(0, len(cells), max(100, -(-len(cells) // 10)))
    return Counter(str(c).strip() for at in starts for c in cells[at : at + 100].dropna().tolist())


def are_numbers(sample: Counter[str]) -> bool:
    """Whether numbers outweigh text, in cells or in variety. 0, 1, 2, 3+ are classes instead."""
    numbers = Counter({cell: count for cell, count in sample.items() if marks_of(cell)})
    if not numbers:
        return False
    words = Counter({c: n for c, n in sample.items() if c not in numbers and not is_gap(c)})
    if words and len(numbers) <= 12 and all(map(_CLASS.fullmatch, words)):
        ends = {end for cell in words if cell[0].isdigit() for end in re.findall(r"\d+", cell)}
        written = set(map(float, re.findall(r"\d+", " ".join(sample))))
        # Classes follow one another. Beside 7 and 9, "<5" is a number that was withheld.
        if all(n.isdecimal() and {float(n) - 1, float(n) + 1} & written for n in numbers):
            return not ends.isdisjoint(numbers)
    return numbers.total() > words.total() or len(numbers) >= len(words)


def _from_text(column: pd.Series, name: str, reading: Reading) -> pd.Series:
    sample = sample_of(column)
    unit = _unit(sample, name, reading)
    is_numeric = bool(unit) or name in reading.given("numeric") or are_numbers(sample)
    if not is_numeric and len(sample) > 0.98 * sample.total() > 100 and len(column) > _MOST_LEVELS:
        return column.astype("str")  # too many to be categories, so not worth tidying
    codes, found = pd.factorize(column)
    distinct = pd.Series(found.astype("str"))
    if is_numeric:
        cells = distinct.str.strip().str.removesuffix(unit)
        values = _values(cells, name, reading)
        kind = "open" if values is None else _settle(cells, values, codes, column, reading)
        if kind == "numeric" and values is not None:
            numbers = pd.Series(np.append(values, np.nan)[codes], column.index, name=name)
            is_whole = (values % 1 == 0).all() and (abs(values) < 2**53).all() and codes.min() >= 0
            return numbers.astype(int) if is_whole else numbers
        if kind != "categorical":
            return column.astype("str").mask(column.isin(MISSING))
    uses = np.bincount(codes + 1, minlength=len(distinct) + 1)[1:]
    labels = read_labels(dict(zip(distinct.tolist(), uses.tolist(), strict=True)), name, reading)
    return _labelled(list(labels.values()), codes, column)


def _unit(sample: Counter[str], name: str, reading: Reading) -> str:
    """The " mm" of 39.1 mm, 40.3 mm, …, if every cell has it. The WD of 2WD is no unit."""
    units = {match[1] if (match := _UNIT.fullmatch(c)) else "" for c in sample if not is_gap(c)}
    if len(units) != 1 or not (unit := units.pop()):
        return ""
    note = f"{quote(name)} was read as numbers, without the unit {quote(unit.strip())}."
    return unit if reading.tidies(note, f"units of {name}", [name]) else ""


def _values(cells: pd.Series, name: str, reading: Reading) -> Floats | None:
    """A column follows the file's decimal mark, unless it can only be read with the other."""
    values = values_of(cells, reading.decimal or ".")
    if reading.decimal and not any(map(marks_of, cells[np.isnan(values)].head(1_000))):
        return values
    unclear = cells.str.fullmatch(rf"\D{{0,2}}{EITHER_MARK.pattern}\D{{0,2}}")
    own = usual_mark(cells[~unclear & cells.str.contains("[.,]")].head(1_000))
    if unclear.any() and not (reading.decimal or own):
        text = f"Is {quote(cells[unclear].iloc[0])} in {quote(name)} a decimal, or over a thousand?"
        options = {"decimal=point": "The point is decimal", "decimal=comma": "The comma is decimal"}
        reading.ask(text, options, None, [name])
        return None
    mark = (reading.decimal or own if unclear.any() else own or reading.decimal) or "."
    if mark == "," != reading.decimal:
        reading.notes.append(f"{quote(name)} was read with a decimal comma.")
    return values_of(cells, mark)


def _settle(
    cells: pd.Series, values: Floats, codes: Ints, column: pd.Series, reading: Reading
) -> str:
    """Whether mostly numeric cells are "numeric", "categorical", or left "open" by a question."""
    name = str(column.name)
    options = {f"numeric={name}": "Numbers", f"categorical={name}": "Categories"}
    words = {j: visible(cells[j]).strip() for j in np.flatnonzero(np.isnan(values)).tolist()}
    known = MISSING.union(reading.given("missing"))
    words = {j: word for j, word in words.items() if word not in known}
    dashes = [j for j, word in words.items() if word in DASHES]
    strays = [j for j, word in words.items() if not is_gap(word)]
    text, certain, cell = "", None, None
    if strays:
        rows = column.index[np.isin(codes, strays)]
        more = f" (nor are {len(rows) - 1:,} more)" if len(rows) > 2 else ""
        cell = int(rows[0]) + 1, name
        text = f"{quote(name)} holds numbers, but {quote(words[strays[0]])} in data row "
        text += f"{cell[0]:,} is not one{more}. Correct that cell, or say what it is."
        options = dict(zip(options, ["Count as missing", "The column is categories"], strict=True))
    elif dashes and not np.nan_to_num(values % 1).any():
        options = {"dashes=zero": "0", "dashes=missing": "Missing"}
        answer = reading.ask(f"Is a dash in {quote(name)} 0, or missing?", options, None, [name])
        values[dashes] = 0 if answer == "dashes=zero" else np.nan
        return "numeric" if answer else "open"
    elif signs := _mixed_signs(cells[~np.isnan(values)]):
        text = (
            f"In {quote(name)}, are {quote_all(signs)} numbers on one scale? If not, correct them."
        )
    elif twins := _twins(cells[~np.isnan(values)]):
        text = f"In {quote(name)}, are {quote_all(twins)} one number, or different labels?"
    elif words:
        text = f"In {quote(name)}, {quote_all(words.values())} counted as missing."
        certain = f"numeric={name}"
    if not text:
        return "numeric"
    return (reading.ask(text, options, certain, [name], cell) or "open").partition("=")[0]


def _twins(numbers: pd.Series) -> list[str]:
    """Two spellings of one value, where they may be codes: 01 and 1, or versions 3.1 and 3.10.

    Measurements such as 3.1 and 3.10 have more values than versions do, or a 3.05 among them.
    """
    are_versions = len(numbers) <= 50 and numbers.str.fullmatch(r"\d+\.(0+|[1-9]\d?)").all()
    if not (are_versions or numbers.str.match(r"0\d").any()):
        return []
    codes = numbers.drop_duplicates()
    values = codes.astype(float) if are_versions else codes.str.lstrip("0")
    twice = values[values.duplicated()]
    return list(codes[values.isin(twice[:1])])


def _mixed_signs(numbers: pd.Series) -> list[str]:
    """A cell for each scale, if there are several: $5 and £5, or 40% and 0.4."""
    by_sign = {"".join(_SIGN.findall(cell)): cell for cell in numbers[:1_000] if cell != "0"}
    if "%" not in by_sign:  # a currency is often written only once
        by_sign.pop("", None)
    return list(by_sign.values()) if len(by_sign) > 1 else []


def _without_codes(column: pd.Series, name: str, reading: Reading) -> pd.Series:
    """Ask about 999 or -9, where it stands far from all the other values."""
    values = column.to_numpy()
    if np.fmin.reduce(values) not in _CODES and np.fmax.reduce(values) not in _CODES:
        return column
    coded = column.isin(_CODES)
    low, high = column[~coded].min(), column[~coded].max()
    # In a short table, 99 is too ordinary a count to ask about.
    ceiling = max(high + (high - low) / 2, 1.25 * high, 0 if len(column) >= 20 else 100)
    floor = 0 if low >= 0 else 2 * low - (high - low)
    if not len(far := column[coded & ((column > ceiling) | (column < floor))]):
        return column
    text = (
        f"{quote(name)} runs from {low:g} to {high:g}, but has "
        f"{quote_all(map(number_text, sorted(set(far))))} in {len(far):,} of its cells. "
        "Does that stand for missing?"
    )
    options = {f"codes={name}": "Missing", f"values={name}": "A real value"}
    is_missing = reading.ask(text, options, None, [name]) == f"codes={name}"
    return column.mask(column.isin(far)) if is_missing else column


def _labelled(labels: list[str | None] | list[str], codes: Ints, like: pd.Series) -> pd.Series:
    """The column in which each code stands for the label at that position."""
    texts = pd.Index(labels, dtype="str")
    if len(levels := texts.dropna().unique()) > _MOST_LEVELS:
        return pd.Series(texts.array.take(codes, allow_fill=True), like.index, name=like.name)
    ordered = pd.Index(sorted(levels.tolist(), key=label_order), dtype="str")
    recode = np.append(ordered.get_indexer(texts), -1).astype(np.int16)
    return pd.Series(pd.Categorical.from_codes(recode[codes], ordered), like.index, name=like.name)
