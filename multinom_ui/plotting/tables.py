"""Ways to put together the table that a chart downloads."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from multinom_core.arrays import Ints
from multinom_ui.text import Columns


def side_by_side(*tables: Columns) -> Columns:
    """The tables' columns, the shorter ones filled out with empty cells."""
    columns = [(name, list(values)) for table in tables for name, values in table]
    rows = max(len(values) for _, values in columns)
    return [(name, values + [""] * (rows - len(values))) for name, values in columns]


def thinning_note(step: int) -> str:
    """What a column's name must add where its rows skip counts."""
    return f" (counts up to {step:,} apart: those between are left out)" if step > 1 else ""


def stacked(names: Sequence[str], parts: Mapping[str, Sequence[Any]]) -> Columns:
    """The parts of a chart, one below another in one table. Each has a column, or None, by name."""
    rows = [
        (part, *cells)
        for part, columns in parts.items()
        for cells in zip_longest(*([] if each is None else each for each in columns), fillvalue="")
    ]
    return zip(["part", *names], zip(*rows, strict=True), strict=True)


def count_columns(labels: Sequence[str], outcomes: Ints) -> Columns:
    """A column for each category, from outcomes that are one a row."""
    return zip(labels, outcomes.T.tolist(), strict=True)
