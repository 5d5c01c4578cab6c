"""The Data view's controls: all that was tidied in the user's table, and ways to say otherwise."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from multinom_core import Table
from multinom_core.tables.questions import Question, Reading
from multinom_core.tables.rows import SEPARATORS
from multinom_ui import text
from multinom_ui.regression.screen import DataScreen
from multinom_ui.regression.upload import Upload, Workings
from multinom_ui.widgets.binding import bound

_MOST_QUESTIONS = 20
_ENCODINGS = {
    "UTF-8": "any language",
    "UTF-16": "any language",
    "Windows-1252": "Western",
    "MacRoman": "Western, old Mac",
    "CP850": "Western, DOS",
    "Windows-1250": "Central European",
    "Windows-1257": "Baltic",
    "Windows-1251": "Cyrillic",
    "Windows-1253": "Greek",
    "Windows-1254": "Turkish",
    "Windows-1255": "Hebrew",
    "Windows-1256": "Arabic",
    "CP874": "Thai",
    "CP932": "Japanese",
    "GB18030": "Chinese, simplified",
    "Big5": "Chinese, traditional",
    "CP949": "Korean",
}


def controls(screen: DataScreen, upload: Upload, found: Workings, table: Table) -> None:
    """The ways to change how the user's table is read."""
    _correct_a_cell(screen, table)
    _choose_values(screen, table)
    reading_controls(screen, upload, found)


def reading_controls(screen: DataScreen, upload: Upload, found: Workings) -> None:
    """The file's options, each tidying with its undoing, and the user's own changes."""
    reading = found.reading
    with st.container(key="reading-options", horizontal=True, vertical_alignment="bottom"):
        for kind, (label, choices, worked_out) in _options(reading).items():
            given = next(reversed(reading.given(kind)), None)
            bound(
                st.selectbox,
                label,
                f"read_{kind}",
                given,
                partial(_say, screen, kind),
                options=list(dict.fromkeys([*choices, *filter(None, [given])])),
                index=None,
                format_func=lambda value, choices=choices: choices.get(value, value),
                placeholder=f"Auto: {worked_out}" if worked_out else "Auto",
            )
    asked = [
        each for each in reading.questions if not next(iter(each.options)).startswith("sheet=")
    ]
    for place, question in enumerate(
        asked[:_MOST_QUESTIONS] if isinstance(found.table, Table) else []
    ):
        if question.answer or question.columns is not None:
            _answer_control(screen, question, f"tidying{place}")
    if plain := [note for note in reading.notes if all(note != q.text for q in reading.questions)]:
        st.caption(text.markdown(" ".join(plain)))
    needed = tuple(a for a in upload.answers if a.startswith(("sheet=", "encoding=")))
    undo = partial(replace, answers=needed, corrections=())
    if undo(upload) != upload:
        label = "Undo my answers and corrections"
        st.button(label, key="undo", on_click=screen.revise, args=(undo,))


def _options(reading: Reading) -> dict[str, tuple[str, dict[str, str], object]]:
    """The label, choices and present value of each option that this kind of file has."""
    separators = {mark: name for name, mark in SEPARATORS.items()}
    marks = {"point": "point, as in 1.5", "comma": "comma, as in 1,5"}
    rows = {"0": "no header"} | {str(row): f"row {row}" for row in range(1, 51)}
    encodings = {name: f"{name} ({use})" for name, use in _ENCODINGS.items()}
    options: dict[str, tuple[str, dict[str, str], object]] = {}
    if len(reading.sheets) > 1:
        options["sheet"] = "Sheet", {name: name for name in reading.sheets}, reading.sheet
    if reading.kind == "text":
        names = {name: name for name in SEPARATORS}
        options["separator"] = "Separator", names, separators.get(reading.separator or "")
        options["encoding"] = "Encoding", encodings, reading.encoding
    if reading.kind in ("text", "workbook"):
        mark = {".": "point", ",": "comma"}.get(reading.decimal or "")
        options["decimal"] = "Decimal mark", marks, mark
        options["header-row"] = "Header row", rows, rows.get(str(reading.header_row))
    return options


def _say(screen: DataScreen, kind: str, values: list[str] | str | None) -> None:
    """Make these the answers of this kind."""
    listed = [values] if isinstance(values, str) else values or []

    def change(upload: Upload) -> Upload:
        earlier = tuple(answer for answer in upload.answers if answer.startswith(f"{kind}="))
        return upload.answered(*(f"{kind}={value}" for value in listed), instead_of=earlier)

    screen.revise(change)


def _answer_control(screen: DataScreen, question: Question, key: str) -> None:
    def take(answer: str | None) -> None:
        answers = [answer] if answer else []
        screen.revise(lambda upload: upload.answered(*answers, instead_of=tuple(question.options)))

    bound(
        st.pills,
        text.markdown(question.text),
        key,
        question.answer,
        take,
        options=list(question.options),
        format_func=lambda answer: text.markdown(text.short(question.options[answer], 40)),
    )


def _correct_a_cell(screen: DataScreen, table: Table) -> None:
    def take() -> None:
        row, column, written = (
            st.session_state[f"fix_{part}"] for part in ("row", "column", "text")
        )
        screen.revise(lambda upload: upload.corrected(row, column, written))

    def skip() -> None:
        screen.revise(lambda upload: upload.answered(f"skip-row={st.session_state['fix_row']}"))

    form = st.form("fix-form", border=False)
    with form.container(key="fix-cell", horizontal=True, vertical_alignment="bottom"):
        st.number_input("Row", 1, int(table.rows[-1]), key="fix_row", width=110)
        st.selectbox("Column", table.frame.columns, key="fix_column", width=170)
        st.text_input("New text", key="fix_text", placeholder="Empty: missing", width=150)
        st.form_submit_button("Correct the cell", key="fix", on_click=take)
        st.form_submit_button("Leave out the row", key="skip", on_click=skip)


def _choose_values(screen: DataScreen, table: Table) -> None:
    def several(label: str, kind: str, **looks: Any) -> None:
        given, take = table.reading.given(kind), partial(_say, screen, kind)
        bound(st.multiselect, label, kind, given, take, select_all=False, **looks)

    words = [*table.frame.select_dtypes(exclude="number").columns, *table.reading.given("numeric")]
    with st.container(horizontal=True):
        several(
            "Values that mean missing",
            "missing",
            options=table.reading.given("missing"),
            placeholder="Such as 999",
            accept_new_options=True,
        )
        several("Read as numbers", "numeric", options=list(dict.fromkeys(words)))
