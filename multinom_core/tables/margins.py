"""What a printed table has beside its data, or in place of it: blanks, totals and percentages.

Each step takes the cells as they are written. A name alone removes nothing: the sums must agree.
"""

import math
import re

import numpy as np
import pandas as pd

from multinom_core.arrays import Bools
from multinom_core.errors import InputError, counted, quote, quote_all
from multinom_core.tables.columns import values_of
from multinom_core.tables.labels import MAYBE_TOTAL, TOTAL
from multinom_core.tables.questions import Reading

SHARE = re.compile(r"\(?%\)?|(?<![a-z])(per ?cent(age)?|pct|prop(ortion)?)(?![a-z])", re.I)
UNNAMED = re.compile(r"Column \d+|Unnamed: 0")
_MOST_PRINTED_ROWS = 2_000


def without_margins(cells: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """The rows and columns that hold data. Rows keep their index."""
    cells = _without_row_numbers(_without_blanks(cells, reading), reading)
    if 0 < len(cells) <= _MOST_PRINTED_ROWS:
        cells = _count_rows(cells, reading)
    if len(cells) > 2:
        cells = _without_total_rows(cells, reading)
    cells = _without_total_columns(cells, reading)
    return _filled_down(cells, reading) if 3 < len(cells) <= _MOST_PRINTED_ROWS else cells


def from_percentages(frame: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Columns of percentages as the nearest counts, out of each row's base."""
    numbers = frame.select_dtypes("number")
    bases = [name for name in numbers if re.fullmatch(r"(?i)(.* )?base|n|total( %)?", str(name))]
    if not bases:
        raise InputError(
            "Percentages cannot be fitted alone. Give each group a row, with its number of cases "
            "in a column “Base”."
        )
    shares = numbers.drop(columns=bases)
    marked = [name for name in shares if SHARE.search(str(name))]
    # Otherwise they are the last columns, as many as add up to no more than 100.
    is_within = shares.iloc[:, ::-1].cumsum(axis="columns").max().le(100 + shares.shape[1] // 2)
    parts = marked or [
        name for name in shares.columns if is_within[name] and name != frame.columns[0]
    ]
    whole = 1 if shares[parts].max(axis=None) <= 1 else 100  # type: ignore[operator]
    reading.notes.append(f"{quote_all(parts)} were turned into counts out of {quote(bases[-1])}.")
    counts = shares[parts].mul(numbers[bases[-1]] / whole, axis="index").round()
    frame = frame.assign(**{str(name): counts[name] for name in parts})
    is_full = (shares[parts].dropna().sum(axis="columns") >= 0.97 * whole).all()
    plain = {name: SHARE.sub("", str(name)).strip(" _()") for name in marked}
    frame = frame.drop(columns=bases if is_full else bases[:-1])
    renamed = frame.rename(columns=plain)
    return renamed if renamed.columns.is_unique and all(plain.values()) else frame


def _numbers(cells: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """The columns that are mostly whole numbers."""
    found = {name: values_of(cells[name], reading.decimal or ".") for name in cells}
    values = pd.DataFrame(found, cells.index)
    return values.loc[:, (2 * values.count() > cells.count()) & ~(values % 1 > 0).any()]


def _without_blanks(cells: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Also without the further headers of files that were joined end to end."""
    unnamed = [name for name in cells.columns if UNNAMED.fullmatch(name)]
    cells = cells.drop(columns=[name for name in unnamed if not cells[name].count()])
    named = [name for name in cells.columns if name not in unnamed]
    if len(named) > 1 and all(cells[name].dtype.kind not in "iuf" for name in named):
        again = np.logical_and.reduce([cells[name].eq(name).to_numpy() for name in named])
        note = f"Skipped {counted(int(again.sum()), 'repeat')} of the header."
        cells = cells[~again] if again.any() and reading.tidies(note, "repeats") else cells
    if all(column.hasnans for _, column in cells.items()):
        empty = cells.isna().all(axis="columns")
        note = f"Skipped {counted(int(empty.sum()), 'empty row')}."
        cells = cells[~empty] if empty.any() and reading.tidies(note, "empty rows") else cells
    return cells


def _without_row_numbers(cells: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    if min(cells.shape) < 2 or not reading.header_row or not UNNAMED.fullmatch(cells.columns[0]):
        return cells
    steps = values_of(cells.iloc[:, 0], ".") - np.arange(len(cells))
    note = "Skipped the first column, which only numbers the rows."
    are_numbers = steps[0] in (0, 1) and (steps == steps[0]).all()
    return cells.iloc[:, 1:] if are_numbers and reading.tidies(note, "row numbers") else cells


def _count_rows(cells: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """SPSS follows each row of counts with rows such as "% within", and names them in a column."""
    for name, column in cells.iloc[:, :-1].iloc[:, :8].items():
        if column.iloc[0] == "Count" and UNNAMED.fullmatch(str(name)):
            is_derived = column.astype("str").str.contains("(?i)^Count$|%|expected|residual")
            if is_derived.all() and reading.tidies("Only the rows “Count” were read.", "shares"):
                return cells[column == "Count"].drop(columns=name)
    return cells


def _without_total_rows(cells: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    labels = [column for _, column in cells.iloc[:, :8].items() if column.dtype.kind not in "iuf"]
    # A table with totals has one in its first or last row.
    ends = {str(end).strip() for column in labels for end in (column.iloc[0], column.iloc[-1])}
    names = sorted(filter(MAYBE_TOTAL.fullmatch, ends))
    if not names and len(cells) > _MOST_PRINTED_ROWS:
        return cells
    marked = np.arange(len(cells)) == len(cells) - 1
    if names:
        marked = np.logical_or.reduce([_is_total(column) for column in labels])
    elif subtotals := [c.eq(c.iloc[-1]).to_numpy() for c in labels if c.nunique() > 2]:
        marked = subtotals[-1] if subtotals[-1].any() else marked
    if not 0 < marked.sum() <= len(cells) - 2:
        return cells
    numbers = _numbers(cells, reading)
    stated, summed = numbers[marked].sum(min_count=1).dropna(), numbers[~marked].sum()
    stated = stated[(stated != 0) | (summed[stated.index] != 0)]
    # Subtotals and a grand total each count every row again.
    times = stated / summed[stated.index]
    agrees = times.isin(range(1, int(marked.sum()) + 1) if names else [1])
    if is_sure := any(map(TOTAL.fullmatch, names)):
        agrees |= (stated == 100 * marked.sum()) & (abs(summed[stated.index] - 100) < 4)
    row, blanks = int(cells.index[marked][-1]) + 1, int(cells.iloc[-1].isna().sum())
    options = {"total": "A total: leave it out", "no-total": "Data: keep it"}
    is_loose = names and not is_sure
    evidence = len(agrees) + (2 * is_sure or bool(names) or 2 * blanks - 1)
    if len(agrees) and agrees.all() and evidence > 2 and (names or blanks):
        answer = reading.ask(
            f"Skipped {counted(int(marked.sum()), 'row')} of totals.", options, "total"
        )
    elif len(agrees) and ((agrees.all() and evidence > 0) or (is_loose and agrees.iloc[-1])):
        answer = reading.ask(f"Data row {row:,} is the sum of other rows. Is it a total?", options)
    elif is_sure and len(agrees) and (agrees.any() or marked.sum() == 1):
        name = str(agrees.index[~agrees][0])
        text = f"The total of {quote(name)} in data row {row:,} is {stated[name]:,.0f}, but the "
        text += f"column adds up to {summed[name]:,.0f}. Correct a cell, or say what that row is."
        answer = reading.ask(text, options, cell=(0, name))
    else:
        return cells
    # While the question is open the row is set aside, so that its label spoils no column.
    return cells if answer == "no-total" or not (answer or names) else cells[~marked]


def _is_total(column: pd.Series) -> Bools:
    found = [label for label in column.dropna().unique() if MAYBE_TOTAL.fullmatch(label.strip())]
    # Beside one other label, as in partial and total, it is a label too.
    marked = column.isin(found).to_numpy()
    return marked & (column.nunique() - len(found) != 1 or marked.sum() == 1)


def _without_total_columns(cells: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """A total is the sum of the two, three, … columns on one side of it."""
    for name in filter(MAYBE_TOTAL.fullmatch, cells.columns):
        numbers = _numbers(cells.head(_MOST_PRINTED_ROWS), reading)
        place = list(numbers).index(name) if name in numbers else None
        sides = (
            []
            if place is None
            else [numbers.iloc[:, :place].iloc[:, ::-1], numbers.iloc[:, place + 1 :]]
        )
        for side in (side for side in sides if side.shape[1] > 1):
            sums = side.fillna(0).cumsum(axis="columns").iloc[:, 1:]
            last = sums.eq(numbers[name], axis="index").sum().iloc[::-1].idxmax()
            parts, wrong = list(side.loc[:, :last].columns), sums.index[sums[last] != numbers[name]]
            if wrong.empty:
                note = f"Skipped the column {quote(name)}, which adds up others."
                if reading.tidies(note, f"column {name}", parts):
                    cells = _with_zeros(cells.drop(columns=name), side[parts], reading)
                break
            if 2 * len(wrong) <= len(sums) and TOTAL.fullmatch(name):
                row, at = int(wrong[0]) + 1, wrong[0]
                text = f"{quote(name)} is {numbers[name][at]:,.0f} in data row {row:,}, but that "
                text += f"row adds up to {sums[last][at]:,.0f}. Correct a cell, or drop the column."
                options = {f"tidy=column {name}": "Drop it", f"keep=column {name}": "Keep it"}
                answer = reading.ask(text, options, None, parts, (row, name))
                cells = cells if answer == f"keep=column {name}" else cells.drop(columns=name)
                break
    return cells


def _with_zeros(cells: pd.DataFrame, parts: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    note = "Blank counts were read as 0, as the totals show them to be."
    if len(parts) == len(cells) and parts.isna().any(axis=None) and reading.tidies(note, "blanks"):
        return cells.assign(**{str(name): parts[name].fillna(0) for name in parts})
    return cells


def _filled_down(cells: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Books and merged cells give a label once, above blanks. Then the labels cross evenly."""
    first = cells.iloc[:, 0]
    if pd.isna(first.iloc[0]) or 2 * first.count() > len(first) + 1 or not first.dropna().is_unique:
        return cells
    for inner in range(1, min(cells.shape[1] - 1, 5)):
        outer = list(cells.columns[:inner])
        filled = cells.assign(**{name: cells[name].ffill() for name in outer})
        keys = filled.iloc[:, : inner + 1]
        if cells.iloc[:, inner].hasnans or keys.duplicated().any():
            continue
        if first.count() > 1 and math.prod(keys.nunique()) == len(keys):
            note = f"Blanks in {quote_all(outer)} took the label above them."
            return filled if reading.tidies(note, "labels", outer) else cells
        options = {"tidy=labels": "The label above", "keep=labels": "Missing"}
        text = f"Does a blank in {quote_all(outer)} stand for the label above it?"
        return filled if reading.ask(text, options, None, outer) == "tidy=labels" else cells
    return cells
