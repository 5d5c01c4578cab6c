"""A table's first rows, under each column's name and type."""

import pandas as pd
import streamlit as st

from multinom_core.errors import counted
from multinom_core.tables.cells import column_kind, number_text
from multinom_ui import text
from multinom_ui.widgets.table import text_table

_MOST_ROWS = 50
_MOST_COLUMNS = 40


def preview(frame: pd.DataFrame) -> None:
    """Show what the fit will see."""
    rows, columns = frame.shape
    shown = frame.iloc[:, :_MOST_COLUMNS]
    cut = f"; the first {_MOST_COLUMNS} are shown" * (columns > _MOST_COLUMNS)
    st.text(f"{counted(rows, 'row')} and {counted(columns, 'column')}{cut}")
    body = [
        [str(number), *(text.short(cell, 40) for cell in row)]
        for number, row in enumerate(cell_texts(shown.head(_MOST_ROWS)), start=1)
    ]
    kinds = [_description(column) for _, column in shown.items()]
    with st.container(key="data-preview"):
        text_table(["Row", *shown.columns], body, "The data", words=0, of=rows, under=["", *kinds])


def cell_texts(frame: pd.DataFrame) -> list[list[str]]:
    """Each row's cells as text. A missing cell is empty."""
    return [
        ["" if pd.isna(c) else number_text(c) if isinstance(c, float) else str(c) for c in row]
        for row in frame.itertuples(index=False, name=None)
    ]


def _description(column: pd.Series) -> str:
    kind, missing = column_kind(column), len(column) - column.count()
    if kind == "categories" and column.dtype == "category":
        kind = counted(len(column.cat.categories), "category", "categories")
    return f"{kind}, {missing:,} missing" if missing else kind
