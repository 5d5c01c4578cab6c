"""The menu of data, and the ways to bring a table: upload, paste or type."""

import csv
import gc
import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from string import ascii_uppercase

import pandas as pd
import streamlit as st

from multinom_core.examples import EXAMPLES
from multinom_ui.regression.choices import YOURS
from multinom_ui.regression.screen import DataScreen
from multinom_ui.regression.upload import Upload
from multinom_ui.state import store
from multinom_ui.widgets import streamlit_internals
from multinom_ui.widgets.binding import menu

GONE = (
    "The app has no table from this browser, so this is an example. A link does not carry its "
    "author's table unless they ask it to. Your own is forgotten when the app restarts or runs "
    f"short of memory, when the browser drops its cookie, and after {store.HOURS_KEPT} idle hours."
)
_PASTED, _PREVIOUS = "Pasted table", "Your previous data"
_EXAMPLE = "distance  bus  car  walk\nnear       10    5     5\nfar         4    8    12"


def data_menu(screen: DataScreen) -> None:
    """The examples, and the tables that this browser has brought."""

    def choose(name: str) -> None:
        if name != _PREVIOUS:
            screen.open(name)
        elif previous:
            back_to(screen, previous)

    upload = screen.mine.upload
    previous = upload.previous if upload else None
    own = [YOURS, _PREVIOUS] if previous else [YOURS] if upload else []
    with screen.menu_place:
        menu("Examples", "example", [*EXAMPLES, *own], choose)


def ways_to_bring(screen: DataScreen) -> None:
    """Three buttons."""
    with st.container(key="bring-data", horizontal=True, gap="xsmall"):
        file_button("upload", partial(_bring, screen))
        if st.button("Paste", key="paste", icon=":material/content_paste:"):
            upload = screen.mine.upload
            is_pasted = upload and upload.name == _PASTED
            paste(screen, _PASTED, upload.content.decode() if upload and is_pasted else "")
        if st.button("Type", key="type", icon=":material/grid_on:"):
            _grid(screen, screen.mine.typed)


def file_button(name: str, take: Callable[[Upload], None]) -> None:
    """A button that hands a file on, and is then fresh and empty."""
    key = f"{name} {st.session_state.setdefault('files', 0)}"

    def take_file() -> None:
        if file := st.session_state[key]:
            st.session_state["files"] += 1
            take(Upload(file.name, file.getvalue()))
            streamlit_internals.free_upload(file)

    label = "Upload a table: CSV, Excel, ODS, SPSS or Stata"
    with st.container(key=f"file-{name}"):
        st.file_uploader(label, key=key, on_change=take_file, label_visibility="collapsed")


def back_to(screen: DataScreen, previous: Upload) -> None:
    """Return to the previous table. The two change places, if this one had a model."""
    left = screen.mine.upload
    if left and left.previous is previous:  # else this is the second of two clicks
        screen.mine.upload = previous.after(left) if left.explained else previous
    screen.open(YOURS)


def _bring(screen: DataScreen, upload: Upload) -> None:
    gc.collect()  # a table that was replaced is held only by cycles
    if (last := screen.mine.upload) and last.name == upload.name != _PASTED:  # a new copy of it
        upload = replace(upload, explained=last.explained, choices=last.choices)
    screen.mine.upload = upload.after(last)
    screen.open(YOURS)


def as_upload(name: str, written: str, *answers: str) -> Upload:
    """Text as a file."""
    return Upload(name, written.encode(errors="replace"), ("encoding=UTF-8", *answers))


@st.dialog("Paste a table", width="medium")
def paste(screen: DataScreen, name: str, written: str) -> None:
    """A box for text, which holds the last paste, or else a refused file's text."""
    with st.form("paste-form", border=False):
        label = "From a spreadsheet, a book or a web page, with its headings"
        pasted = st.text_area(label, written, key="pasted", height=280, placeholder=_EXAMPLE)
        if st.form_submit_button("Use this table", key="use_text", type="primary"):
            _bring(screen, as_upload(name, pasted))
            st.rerun()


@st.dialog("Type a table", width="large", dismissible=False)
def _grid(screen: DataScreen, rows: list[list[str]]) -> None:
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
    typed = screen.mine.typed = edited.fillna("").to_numpy().tolist() or rows
    buttons = st.container(horizontal=True)
    if buttons.button("Use this table", key="use_grid", type="primary"):
        columns = [column for column in zip(*typed, strict=True) if any(column)]
        csv.writer(output := io.StringIO()).writerows(filter(any, zip(*columns, strict=True)))
        _bring(screen, as_upload("Typed table", output.getvalue(), "separator=comma"))
        st.rerun()
    if buttons.button("Close", key="close_grid"):
        st.rerun()
