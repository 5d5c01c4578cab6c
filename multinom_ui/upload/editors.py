"""Dialogs in which a table is pasted, typed or corrected. Each hands a text to the same reader."""

import csv
import io
from string import ascii_uppercase

import pandas as pd
import streamlit as st

from multinom_ui.upload import sources
from multinom_ui.upload.preview import cell_texts
from multinom_ui.upload.sources import Source

_MOST_CELLS = 30_000
_FROM_GRID = {"separator": ",", "encoding": "UTF-8"}
_EXAMPLE = "distance  bus  car  walk\nnear       10    5     5\nfar         4    8    12"


def offer_correction(source: Source, key: str) -> None:
    """A button that opens the table in a grid, if it is small enough."""
    if source.table and source.table.frame.size <= _MOST_CELLS:
        icon = ":material/edit:"
        st.button("Correct the table", key=key, icon=icon, on_click=_correct, args=(source,))


@st.dialog("Paste a table", width="medium")
def paste(refused: Source | None = None) -> None:
    """A box for text, which holds the last paste, or else a refused file's text."""
    own = sources.own()

    def take() -> None:
        own.pasted = st.session_state["pasted"]
        name = refused.name if refused else "Pasted table"
        own.bring(Source(name, own.pasted.encode(errors="replace"), {"encoding": "UTF-8"}))
        st.rerun()

    with st.form("paste-form", border=False):
        st.text_area(
            "From a spreadsheet, a book or a web page, with its headings",
            refused.editable_text() if refused else own.pasted,
            key="pasted",
            height=280,
            placeholder=_EXAMPLE,
        )
        st.form_submit_button("Use this table", key="use_text", type="primary", on_click=take)


def type_in() -> None:
    """Open an empty grid, or the one that was last typed."""
    draft = sources.own().typed
    st.dialog("Type a table", width="large", dismissible=False)(_grid)(
        "Put the headings in the first row, such as distance, bus, car, walk. "
        "Under them goes a row of counts for each group, or a row for each case.",
        list(draft) or [[""] * 10] * 8,
        draft,
        Source("Typed table", b"", _FROM_GRID),
    )


def _correct(source: Source) -> None:
    """Open the table as it was read. The corrected copy keeps its name and its labels' order."""
    assert source.table
    frame = source.table.frame
    labels = frame.select_dtypes("category")
    orders = {name: labels[name].cat.categories.tolist() for name in labels.columns}
    known = {**_FROM_GRID, "decimal": ".", "header_row": 1}
    options = {name: value for name, value in source.options.items() if name == "merge_case"}
    st.dialog("Correct the table", width="large", dismissible=False)(_grid)(
        "Row 0 holds the headings. Your file itself is not changed.",
        list(source.draft) or [list(frame.columns), *cell_texts(frame)],
        source.draft,
        Source(source.name, b"", known, options, orders),
    )


def _grid(advice: str, rows: list[list[str]], draft: list[list[str]], result: Source) -> None:
    """A spreadsheet with a spare column. Edits go into `draft`, so closing it loses none.

    A grid that reruns sends an edit 150 ms late, and a quick click would overtake it. This one
    sends its edits with the click, so its dialog must close by a button too.
    """
    st.text(advice)
    cells = pd.DataFrame([[*row, ""] if rows[0][-1] else row for row in rows])
    names = [f"{ascii_uppercase[j % 26]}{j // 26 or ''}" for j in range(cells.shape[1])]
    edited = st.data_editor(
        cells.set_axis(names, axis="columns"),
        key="grid",
        num_rows="dynamic",
        hide_index=False,
        column_config={"_index": st.column_config.NumberColumn(width=40, disabled=True)},
        placeholder="",
        alt="The table's cells",
        on_change="ignore",
    )
    draft[:] = edited.fillna("").to_numpy().tolist()
    buttons = st.container(horizontal=True)
    if buttons.button("Use this table", key="use_grid", type="primary"):
        result.content = _as_text(draft)
        sources.own().bring(result)
        st.rerun()
    if buttons.button("Close", key="close_grid"):
        st.rerun()


def _as_text(rows: list[list[str]]) -> bytes:
    """CSV, without the rows and columns that were left blank."""
    columns = [column for column in zip(*rows, strict=True) if any(column)]
    csv.writer(output := io.StringIO()).writerows(filter(any, zip(*columns, strict=True)))
    return output.getvalue().encode(errors="replace")
