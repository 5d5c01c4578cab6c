"""What a printed table has beside its data, or in place of it: blanks, totals and percentages.

Each step takes the cells as they are written. A name alone removes nothing: the sums must agree.
"""

import math
import re

import numpy as np
import pandas as pd

from multinom_core.arrays import Bools
from multinom_core.errors import InputError, counted, quote, quote_all
from multinom_core.tables.columns import are_numbers, sample_of, values_of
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
    if len(cells) > 1:
        cells = _without_total_rows(cells, reading)
    for name in list(filter(MAYBE_TOTAL.fullmatch, cells.columns))[-4:]:
        cells = _without_total_column(cells, name, reading)
    return _filled_down(cells, reading) if 3 < len(cells) <= _MOST_PRINTED_ROWS else cells


def from_percentages(frame: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Columns of percentages as the nearest counts, out of each row's base."""
    numbers = frame.select_dtypes("number")
    bases = [name for name in numbers if re.fullmatch(r"(?i)(.* )?base|n|total( %)?", str(name))]
    shares = numbers.drop(columns=bases)
    marked = [name for name in shares if SHARE.search(str(name))]
    # Otherwise they are the last columns, as many as add up to no more than 100.
    is_within = shares.iloc[:, ::-1].cumsum(axis="columns").max().le(100 + shares.shape[1] // 2)
    parts = marked or [
        name for name in shares.columns if is_within[name] and name != frame.columns[0]
    ]
    if not (bases and parts):
        raise InputError(
            "Percentages need a row for each group, with its number of cases in a column “Base”."
        )
    whole = 1 if shares[parts].max(axis=None) <= 1 else 100  # type: ignore[operator]
    reading.notes.append(f"{quote_all(parts)} were turned into counts out of {quote(bases[-1])}.")
    counts = shares[parts].mul(numbers[bases[-1]] / whole, axis="index").round()
    frame = frame.assign(**{str(name): counts[name] for name in parts})
    is_full = (shares[parts].dropna().sum(axis="columns") >= 0.97 * whole).all()
    plain = {name: SHARE.sub("", str(name)).strip(" _()") for name in marked}
    frame = frame.drop(columns=bases if is_full else bases[:-1])
    renamed = frame.rename(columns=plain)
    return renamed if renamed.columns.is_unique and all(plain.values()) else frame


def _whole_numbers(cells: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """The columns that may hold counts, with NaN for a cell that is no number."""
    names = [n for n, c in cells.items() if c.dtype.kind in "iuf" or are_numbers(sample_of(c))]
    found = {name: values_of(cells[name], reading.decimal or ".") for name in names}
    values = pd.DataFrame(found, cells.index)
    return values.loc[:, ~(values % 1 > 0).any()]


def _without_blanks(cells: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    """Also without the further headers of files that were joined end to end."""
    unnamed = [name for name in cells.columns if UNNAMED.fullmatch(name)]
    cells = cells.drop(columns=[name for name in unnamed if not cells[name].count()])
    named = [name for name in cells.columns if name not in unnamed]
    if len(named) > 1 and all(cells[name].dtype.kind not in "iuf" for name in named):
        matches = np.array([cells[name].eq(name).to_numpy() for name in named])
        again = matches.all(axis=0) & (matches == matches[0]).all()  # else the names are labels too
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
    """Rows are certainly totals if their name and their sums both say so. Either one is asked."""
    marked, name = _would_be_totals(cells)
    is_total = bool(TOTAL.fullmatch(name))
    if not 0 < marked.sum() <= len(cells) - (1 if is_total else 2):
        return cells
    numbers = _whole_numbers(cells, reading)
    stated = numbers[marked].sum(min_count=1).dropna()
    summed = numbers[~marked].sum()[stated.index]
    # Subtotals and a grand total each count every row again.
    agrees = (stated / summed).dropna().isin(range(1, int(marked.sum()) + 1))
    row, options = cells.index[marked][-1] + 1, {"total": "A total", "no-total": "Data"}
    # One sum may agree by chance, and so may a few in a row that has a label of its own.
    is_named = bool(MAYBE_TOTAL.fullmatch(name)) or not name
    is_sure = is_total or (is_named and len(agrees) + cells.iloc[-1].isna().sum() // 2 > 1)
    if agrees.empty:
        return cells
    if agrees.all() and is_sure:
        note = f"Skipped {counted(int(marked.sum()), 'row')} of totals."
        answer = reading.ask(note, options, "total")
    elif is_total and not agrees.all() and (agrees.any() or marked.sum() == 1):
        wrong = str(agrees.idxmin())
        text = f"The total of {quote(wrong)} in data row {row:,} is {stated[wrong]:,.0f}, but the "
        text += f"column adds up to {summed[wrong]:,.0f}. Correct a cell, or say what that row is."
        answer = reading.ask(text, options, cell=(0, wrong))
    elif (agrees.all() and len(agrees) > 1) or (name and is_named and agrees.iloc[-1]):
        answer = reading.ask(f"Is data row {row:,} a total of other rows, or data?", options)
    else:
        return cells
    return cells[~marked] if answer == "total" else cells


def _would_be_totals(cells: pd.DataFrame) -> tuple[Bools, str]:
    """The rows that are named like totals, or else those like the last row; and their name."""
    labels = [column for _, column in cells.iloc[:, :8].items() if column.dtype.kind not in "iuf"]
    ends = [str(end).strip() for column in labels for end in column.iloc[[-1, 0, -2]]]
    marked = np.zeros(len(cells), dtype=bool)
    if names := sorted(filter(MAYBE_TOTAL.fullmatch, ends), key=lambda n: not TOTAL.fullmatch(n)):
        for column in labels:
            is_short = column.dtype == "category" or len(column) <= _MOST_PRINTED_ROWS
            distinct = column.dropna().unique() if is_short else names
            found = [cell for cell in distinct if MAYBE_TOTAL.fullmatch(cell.strip())]
            # Beside one other label, as in partial and total, it is a label too.
            if len(distinct) - len(found) != 1 or column.isin(found).sum() == 1:
                marked |= column.isin(found).to_numpy()
        return marked, names[0]
    if len(cells) > _MOST_PRINTED_ROWS:
        return marked, ""
    marked[-1] = True
    for column in reversed(labels):
        if column.nunique() > 2 and pd.notna(last := column.iloc[-1]):
            return column.eq(last).to_numpy(), last
    return marked, "" if cells.iloc[-1].hasnans else str(cells.iloc[-1, 0])


def _without_total_column(cells: pd.DataFrame, name: str, reading: Reading) -> pd.DataFrame:
    """A total is the sum of the two, three, … columns on one side of it."""
    numbers = _whole_numbers(cells, reading)
    if name not in numbers:
        return cells
    place = list(numbers).index(name)
    for side in numbers.iloc[:, :place].iloc[:, ::-1], numbers.iloc[:, place + 1 :]:
        sums = side.fillna(0).cumsum(axis="columns").iloc[:, 1:]
        if sums.empty:
            continue
        last = sums.eq(numbers[name], axis="index").sum().iloc[::-1].idxmax()
        parts, wrong = side.loc[:, :last], sums.index[sums[last] != numbers[name]]
        if wrong.empty:
            if not reading.tidies(f"Skipped the column {quote(name)}, which adds up others.", name):
                return cells
            note = "Blank counts were read as 0, as the totals show them to be."
            if parts.isna().any(axis=None) and reading.tidies(note, "blanks"):
                cells = cells.assign(**{part: parts[part].fillna(0) for part in parts.columns})
            return cells.drop(columns=name)
        if 2 * len(wrong) <= len(sums) and TOTAL.fullmatch(name):
            at = wrong[0]
            text = f"{quote(name)} is {numbers[name][at]:,.0f} in data row {at + 1:,}, but that "
            text += f"row adds up to {sums[last][at]:,.0f}. Correct a cell, or drop the column."
            options = {f"tidy={name}": "Drop it", f"keep={name}": "Keep it"}
            answer = reading.ask(text, options, None, parts.columns, (int(at) + 1, name))
            return cells.drop(columns=name) if answer == f"tidy={name}" else cells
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
