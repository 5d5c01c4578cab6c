"""What the cells of a column mean: numbers in any notation, missing values, or labels."""

import re
import unicodedata
from collections import defaultdict

import numpy as np
import pandas as pd

from multinom_core.arrays import Floats
from multinom_core.errors import InputError, quote, quote_all

# "None" is absent on purpose: in a survey it is an answer.
MISSING = (
    *(
        "",
        "NA",
        "N/A",
        "n/a",
        "n.a.",
        "N.A.",
        "NaN",
        "nan",
        "NULL",
        "null",
        "<NA>",
        "\\N",
        ".",
        "?",
    ),
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"),
)
# These are labels among labels (Na is sodium, − a test result), but gaps among numbers.
_MISSING_NUMBER = re.compile(r"-+|[–—]|\.+|n[./]?[ad]\.?|nan|null|none|missing|unknown", re.I)

_INVISIBLE = re.compile("[\x00\x1a\u200b\u200e\u200f\ufeff]")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_PLAIN_SIGNS = _FULL_WIDTH | str.maketrans("−’", "-'")
_WITH_UNIT = re.compile(r"([-+]?[\d.,]+) ([^\W\d][^\s\d]{0,9})")
_NUMERIC = re.compile(r"[-+]?[.,]?\d[\d.,' ]*(?:[eE][-+]?\d+)?")
_EITHER_MARK = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_UNIT = re.compile(r"^[$€£¥] ?|(?<=^-)[$€£¥]| ?[%$€£¥]$")
_NOTATION = {
    mark: re.compile(
        rf"[-+]?(?:(?:[1-9]\d{{0,2}}(?:[{group}' ]\d{{2,3}})*[{group}' ]\d{{3}}|\d+)"
        rf"(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}


def tidy(cell: str) -> str:
    """The cell without stray spaces or invisible marks, its accents in one form."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())


def looks_numeric(cell: str) -> bool:
    """Whether the cell is a number in some notation."""
    return _NUMERIC.fullmatch(_bare(cell)) is not None


def decimal_mark(rows: list[list[str]], separator: str) -> str | None:
    """The mark that most of the clear cases use, or None if the cells leave it open."""
    cells = [_bare(cell) for row in rows for cell in row]
    votes = {mark: sum(_shows_mark(cell, mark) for cell in cells) for mark in ".,"}
    if any(votes.values()):
        return max(votes, key=votes.__getitem__)
    # A comma-separated file with no comma in its numbers comes from a decimal-point locale.
    return (
        "." if separator == "," and not any("," in c and looks_numeric(c) for c in cells) else None
    )


def clean_column(
    column: pd.Series, mark: str | None, merge_case: bool, notes: list[str]
) -> pd.Series:
    """Numbers if every cell is a number or missing; otherwise a categorical of tidy labels."""
    if column.dtype.kind in "iuf":
        return column
    codes, distinct = pd.factorize(column)
    cells = _without_unit([tidy(str(cell)) for cell in distinct], str(column.name), notes)
    counts = np.bincount(codes + 1, minlength=len(cells) + 1)[1:]
    numeric = np.array([looks_numeric(cell) for cell in cells], dtype=bool)
    gaps = np.array(
        [cell in MISSING or bool(_MISSING_NUMBER.fullmatch(cell)) for cell in cells], bool
    )
    if counts[numeric].sum() > counts[~numeric & ~gaps].sum():
        values = _numbers(cells, mark, str(column.name))
        if words := [c for c, gap in zip(cells, gaps, strict=True) if gap and c not in MISSING]:
            notes.append(f"In {quote(column.name)}, {quote_all(words)} counted as missing.")
        if not np.isnan(values[~gaps]).any():
            return pd.Series(np.append(values, np.nan)[codes], name=column.name)
        labels = [
            None if gap else cell if np.isnan(value) else number_text(value)
            for cell, value, gap in zip(cells, values, gaps, strict=True)
        ]
    else:
        spelling = _one_spelling(cells, counts.tolist(), merge_case, str(column.name), notes)
        labels = [None if cell in MISSING else spelling.get(cell, cell) for cell in cells]
    levels = sorted({label for label in labels if label is not None}, key=label_order)
    position = {level: code for code, level in enumerate(levels)}
    recode = np.array([-1 if label is None else position[label] for label in labels] + [-1])
    return pd.Series(pd.Categorical.from_codes(recode[codes], pd.Index(levels)), name=column.name)


def stray_text(column: pd.Series) -> str | None:
    """A message about the first cell that is not a number, in a column that is mostly numbers."""
    if column.dtype.kind in "iufb":
        return None
    codes, distinct = pd.factorize(column)
    is_text = np.array([not _NOTATION["."].fullmatch(str(cell)) for cell in distinct] + [False])
    strays = np.flatnonzero(is_text[codes])
    if not 0 < 2 * len(strays) < np.count_nonzero(codes >= 0):
        return None
    return (
        f"{quote(column.name)} holds numbers, but {quote(column.iloc[strays[0]])} in data row "
        f"{strays[0] + 1:,} is not one. Correct that cell, or treat the column as categories."
    )


def number_text(value: float) -> str:
    """A number as a label: a whole number has no point."""
    return repr(float(value) + 0.0).removesuffix(".0")


def label_order(label: str) -> tuple[bool, float, str, str]:
    """The sort key for labels: numbers by value, then text alphabetically."""
    is_text = not re.fullmatch(r"[-+]?\d+\.?\d*(e[-+]?\d+)?", label)
    letters = unicodedata.normalize("NFD", label.casefold())
    return is_text, 0.0 if is_text else float(label), letters, label


def _without_unit(cells: list[str], column: str, notes: list[str]) -> list[str]:
    """39.1 mm, 40.3 mm, … as bare numbers, if every cell has the same unit."""
    matches = [_WITH_UNIT.fullmatch(cell) for cell in cells]
    units = {match and match[2] for match, cell in zip(matches, cells, strict=True) if cell}
    if len(units) != 1 or None in units:
        return cells
    notes.append(f"{quote(column)} was read as numbers, without the unit {quote(units.pop())}.")
    return [match[1] if match else "" for match in matches]


def _bare(cell: str) -> str:
    return _UNIT.sub("", cell.translate(_PLAIN_SIGNS))


def _shows_mark(cell: str, mark: str) -> bool:
    """Whether the cell is a number only when `mark` is the decimal mark."""
    other = "," if mark == "." else "."
    return bool(_NOTATION[mark].fullmatch(cell)) and not _NOTATION[other].fullmatch(cell)


def _numbers(cells: list[str], mark: str | None, column: str) -> Floats:
    """The cells' values, with NaN where a cell is not a number."""
    bare = [_bare(cell) for cell in cells]
    mark = mark or decimal_mark([bare], "")
    if mark is None:
        if unclear := next(filter(_EITHER_MARK.fullmatch, bare), None):
            raise InputError(
                f"{quote(unclear)} in column {quote(column)} could be a decimal or a number in the "
                "thousands. Choose the decimal mark to settle it."
            )
        mark = "."
    return np.array(
        [
            float(re.sub(rf"[^-+\deE{mark}]", "", cell).replace(",", "."))
            if _NOTATION[mark].fullmatch(cell)
            else np.nan
            for cell in bare
        ]
    )


def _one_spelling(
    cells: list[str], counts: list[int], merge: bool, column: str, notes: list[str]
) -> dict[str, str]:
    """For labels that differ only in case, width or a final full stop, the commonest spelling."""
    spellings: defaultdict[str, defaultdict[str, int]] = defaultdict(lambda: defaultdict(int))
    for cell, count in zip(cells, counts, strict=True):
        spellings[cell.translate(_FULL_WIDTH).casefold().removesuffix(".")][cell] += count
    chosen: dict[str, str] = {}
    kept_apart: list[str] = []
    for folded, uses in spellings.items():
        if len(uses) == 1:
            continue
        # In AA, Aa and aa, or AaBb, the letter case is the information.
        if not merge or re.fullmatch(r"(?!no$).{1,2}|((.)\2)+", folded):
            kept_apart += sorted(uses)
        else:
            chosen |= dict.fromkeys(uses, max(sorted(uses), key=uses.__getitem__))
    if chosen:
        merged = quote_all(sorted(chosen, key=label_order))
        notes.append(f"In {quote(column)}, spellings of the same label were merged: {merged}.")
    if kept_apart:
        notes.append(
            f"In {quote(column)}, {quote_all(kept_apart)} differ only in case and were kept apart. "
            "If they mean the same, spell them alike."
        )
    return chosen
