"""The menu of data, and the ways to bring a table: upload, paste or type."""

import csv
import gc
import io
from dataclasses import replace
from string import ascii_uppercase

import pandas as pd
import streamlit as st
from starlette.formparsers import MultiPartParser

from multinom_core.examples import EXAMPLES
from multinom_ui import text
from multinom_ui.regression import source
from multinom_ui.regression.source import YOURS
from multinom_ui.regression.upload import Upload
from multinom_ui.state import settings
from multinom_ui.widgets import frame

# By default the web server writes an upload of over 1 MB to a temporary file.
MultiPartParser.spool_max_size = 2**28

_PASTED, _PREVIOUS = "Pasted table", "Your previous data"
_EXAMPLE = "distance  bus  car  walk\nnear       10    5     5\nfar         4    8    12"


def choose_data() -> Upload | str:
    """Show the controls, and return the user's table or the name of an example."""
    upload, name = source.own(), settings.chosen("data", [*EXAMPLES, YOURS])
    if name == YOURS and not upload:
        st.info("A link does not carry its author's data, so this is an example.")
        name = "Cars"
    own = [YOURS, _PREVIOUS] if upload and upload.previous else [YOURS] if upload else []
    title = upload.name if upload and name == YOURS else name
    with st.container(key="data-menu"):
        frame.example_menu(text.markdown(title), [*EXAMPLES, *own], "example", _open)
    with st.container(key="bring-data", horizontal=True, gap="xsmall"):
        is_odd = st.session_state.setdefault("uploads", 0) % 2
        st.file_uploader(
            "Upload a table: CSV, Excel, ODS, SPSS or Stata",
            key="upload",
            on_change=_take_file,
            label_visibility="collapsed",
            # Saying the same limit in two ways by turns makes a fresh, empty box after each file.
            max_upload_size=st.get_option("server.maxUploadSize") if is_odd else None,
        )
        st.button("Paste", key="paste", icon=":material/content_paste:", on_click=paste)
        st.button("Type", key="type", icon=":material/grid_on:", on_click=_type)
    return upload if upload and name == YOURS else name


def back_to(previous: Upload) -> None:
    """Return to the previous table. The two change places, if this one had a model."""
    left = source.own()
    if left and left.previous == previous:  # else this is the second of two clicks
        source.keep(previous.after(left) if left.explained else previous)
    source.open_data(YOURS)


def _open(name: str) -> None:
    upload = source.own()
    if name == _PREVIOUS and upload and upload.previous:
        back_to(upload.previous)
    source.open_data(name)


def _bring(upload: Upload) -> None:
    gc.collect()  # the tables of students who have left are held only by cycles
    if (last := source.own()) and last.name == upload.name != _PASTED:  # a new copy of that table
        upload = replace(upload, explained=last.explained, choices=last.choices)
    source.keep(upload.after(last))
    source.open_data(YOURS)


def _take_file() -> None:
    if file := st.session_state["upload"]:
        st.session_state["uploads"] += 1
        _bring(Upload(file.name, file.getvalue()))


@st.dialog("Paste a table", width="medium")
def paste(name: str = _PASTED, written: str | None = None) -> None:
    """A box for text, which holds the last paste, or else a refused file's text."""
    upload = source.own()
    if written is None and upload and upload.name == _PASTED:
        written = upload.content.decode()

    def take() -> None:
        content = st.session_state["pasted"].encode(errors="replace")
        _bring(Upload(name, content, ("encoding=UTF-8",)))

    with st.form("paste-form", border=False):
        label = "From a spreadsheet, a book or a web page, with its headings"
        st.text_area(label, written or "", key="pasted", height=280, placeholder=_EXAMPLE)
        st.form_submit_button("Use this table", key="use_text", type="primary", on_click=take)


def _type() -> None:
    """Open an empty grid, or the one that was last typed."""
    _grid(st.session_state.get("typed_rows", [[""] * 10] * 8))


@st.dialog("Type a table", width="large", dismissible=False)
def _grid(rows: list[list[str]]) -> None:
    """A spreadsheet with a spare column. Edits are kept, so closing it loses none.

    A grid that reruns sends an edit 150 ms late, and a quick click would overtake it. This one
    sends its edits with the click, so its dialog must close by a button too.
    """
    st.text(
        "Put the headings in the first row, such as distance, bus, car, walk. "
        "Under them goes a row of counts for each group, or a row for each case."
    )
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
    typed = st.session_state["typed_rows"] = edited.fillna("").to_numpy().tolist() or rows
    buttons = st.container(horizontal=True)
    if buttons.button("Use this table", key="use_grid", type="primary"):
        columns = [column for column in zip(*typed, strict=True) if any(column)]
        csv.writer(output := io.StringIO()).writerows(filter(any, zip(*columns, strict=True)))
        content = output.getvalue().encode(errors="replace")
        _bring(Upload("Typed table", content, ("encoding=UTF-8", "separator=comma")))
    if buttons.button("Close", key="close_grid"):
        st.rerun()
