"""What stands between an upload and its fit: a refusal, a question, or the choice of response."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from multinom_core import Table
from multinom_core.errors import quote, quote_all
from multinom_core.levels import cell_text
from multinom_core.proposal.layout import column_kind, could_respond, some_rows
from multinom_core.tables.questions import Question, QuestionError
from multinom_ui import text
from multinom_ui.plotting.picture import Picture
from multinom_ui.regression import bringing, data_tab, edits
from multinom_ui.regression.labels import told_apart
from multinom_ui.regression.screen import DataScreen
from multinom_ui.regression.seeing import preview
from multinom_ui.regression.upload import Upload, Workings
from multinom_ui.widgets import live
from multinom_ui.widgets.binding import bound

_MOST_BUTTONS = 8
_MOST_EDITABLE_BYTES = 200_000


def before_the_model(screen: DataScreen, upload: Upload, found: Workings) -> None:
    """The one thing to settle next, above the table's first rows."""
    table = found.table
    if isinstance(table, Table):
        if whole := next((each for each in table.questions if each.columns is None), None):
            question_card(screen, whole, table)
        else:
            _choose_response(screen, upload, table, found)
        for note in table.notes_on(table.frame.columns)[:4]:
            st.caption(text.markdown(note))
        first_rows(table, whole)
    elif isinstance(table, QuestionError):
        question_card(screen, table.question)
    else:
        st.error(text.markdown(str(table)))
    with st.container(horizontal=True, gap="xsmall"):
        if previous := upload.previous:
            label = text.markdown(f"Back to {text.short(previous.name, 40)}")
            st.button(label, key="back", on_click=bringing.back_to, args=(screen, previous))
        written = "" if isinstance(table, Table) else _editable_text(upload, found)
        if written and st.button("Edit the text", key="edit_text"):
            bringing.paste(screen, upload.name, written)
    with st.expander("How the file is read", not isinstance(table, Table)):
        data_tab.reading_controls(screen, upload, found)


def first_rows(table: Table, question: Question | None) -> None:
    """The start of the table, or the rows around a cell that the question names."""
    rows = preview(table.frame, table.rows, most=8, around=question.cell if question else None)
    live.show(Picture(notes=rows), "data")


def question_card(screen: DataScreen, question: Question, table: Table | None = None) -> None:
    """A question with a button for each answer, and a box for any cell that it names."""
    with st.container(key="asking", border=True):
        st.markdown(text.markdown(question.text))
        with _row_of_controls():
            if question.cell and table:
                _correction(screen, *question.cell, table)
            for answer, wording in question.options.items():
                st.button(
                    text.markdown(text.short(wording, 70)),
                    key=f"answer {answer}",
                    on_click=_answer,
                    args=(screen, answer, question),
                )


def _correction(screen: DataScreen, row: int, column: str, table: Table) -> None:
    key = f"cell {row} {column}"
    is_shown = column in table.frame and row in table.rows
    written = cell_text(table.frame[column].iloc[table.rows.get_loc(row)]) if is_shown else ""

    def take() -> None:
        if (typed := st.session_state[key]) != written:
            chosen = row or st.session_state[f"row of {key}"]
            screen.revise(lambda upload: upload.corrected(chosen, column, typed))

    with st.form(f"form {key}", border=False, width="content"), _row_of_controls():
        if not row:
            st.number_input("Row", 1, int(table.rows[-1]), key=f"row of {key}", width=110)
        st.text_input(text.markdown(text.short(column, 16)), written, key=key, width=120)
        st.form_submit_button("Correct", key="correct_cell", type="primary", on_click=take)


def _row_of_controls() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall")


def _answer(screen: DataScreen, answer: str, question: Question) -> None:
    kind, _, column = answer.partition("=")
    if kind == "trials":
        screen.go(lambda link: edits.out_of(link, column))
    elif kind == "weights":
        screen.set(counts=column, layout="cells")
    else:
        screen.revise(lambda upload: upload.answered(answer, instead_of=tuple(question.options)))


def _choose_response(screen: DataScreen, upload: Upload, table: Table, found: Workings) -> None:
    def explain(*response: str) -> None:
        screen.revise(lambda upload: replace(upload, explained=response, choices={}))

    model, rows = found.proposal().model, some_rows(table.frame)
    others = [
        name
        for name in rows.columns
        if name not in (*model.response, model.weights)
        and column_kind(rows[name]) in ("numbers", "categories")
        and could_respond(rows[name])
    ]
    others.sort(key=lambda name: (rows[name].dtype.kind in "iuf", rows[name].nunique() > 12))
    is_counts = len(model.response) > 1
    first = f"The counts in {quote_all(model.response, 5)}" if is_counts else model.response[0]
    with st.container(key="asking", border=True):
        st.markdown(text.markdown(f"Which column of {quote(upload.name)} should be explained?"))
        with _row_of_controls():
            label = text.markdown(text.short(first, 90))
            st.button(label, key="explain", type="primary", on_click=explain, args=model.response)
            for name, cut in told_apart(others[: _MOST_BUTTONS - 1], 40).items():
                label = text.markdown(cut)
                st.button(label, key=f"explain {name}", on_click=explain, args=(name,))
            if len(others) >= _MOST_BUTTONS:
                bound(
                    st.selectbox,
                    "Another column",
                    "another",
                    None,
                    explain,
                    options=others[_MOST_BUTTONS - 1 :],
                    index=None,
                    placeholder="Another column",
                    label_visibility="collapsed",
                    width=200,
                )


def _editable_text(upload: Upload, found: Workings) -> str:
    """The content, if it is a short text whose encoding is known."""
    if found.reading.kind != "text" or len(upload.content) > _MOST_EDITABLE_BYTES:
        return ""
    try:
        return upload.content.decode(found.reading.encoding or "ascii")
    except (ValueError, LookupError):
        return ""
