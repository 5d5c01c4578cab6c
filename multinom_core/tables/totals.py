"""Totals under and beside a table, which must not be taken for data."""

import re

import numpy as np
import pandas as pd

from multinom_core.errors import counted, quote
from multinom_core.tables.cells import clean_column

_TOTAL = re.compile(
    r"((grand|sub|row|column)[ -]?)?(totals?|totale|totaal|sum|summe|suma|gesamt|all|overall):?"
    r"|.+ total|total .+",
    re.IGNORECASE,
)


def without_totals(frame: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """The frame without rows and a last column that are named as totals and behave as totals."""
    return _without_total_column(_without_total_rows(frame, notes), notes)


def _without_total_rows(frame: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    labels = frame.select_dtypes("category")
    marked = np.zeros(len(frame), dtype=bool)
    for _, column in labels.items():
        if names := [level for level in column.cat.categories if _TOTAL.fullmatch(level)]:
            marked |= column.isin(names).to_numpy()
    if not marked.any() or marked.all():
        return frame
    numbers = frame.select_dtypes("number")
    # Subtotals and a grand total count each row again, once for each margin.
    times = numbers[marked].sum() / numbers[~marked].sum()
    adds_up = any(np.isclose(times, margins, rtol=1e-9).any() for margins in (1, 2, 3))
    only_last = marked[-1] and marked.sum() == 1 and frame.iloc[-1].isna().any()
    if not (adds_up or only_last):
        return frame
    notes.append(f"Skipped {counted(int(marked.sum()), 'row')} of totals.")
    frame = frame[~marked].reset_index(drop=True)
    for name in labels:
        # With the word "Total" gone, a column may be all numbers.
        frame[name] = clean_column(frame[name], ".", merge_case=False, notes=[])
    return frame


def _without_total_column(frame: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    if frame.empty or not (_TOTAL.fullmatch(last := frame.columns[-1]) or last.lower() == "n"):
        return frame
    numbers = frame.select_dtypes("number")
    if last not in numbers:
        return frame
    # Sums of the two, three, … columns to its left.
    sums = numbers.iloc[:, -2::-1].fillna(0).cumsum(axis="columns").iloc[:, 1:]
    if not sums.eq(frame[last], axis="index").all().any():
        return frame
    notes.append(f"Skipped the column {quote(last)}, which adds up the columns before it.")
    return frame.drop(columns=last)
