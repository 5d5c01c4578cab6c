"""What stands between an upload and its fit: a refusal, a question, or the choice of response."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from multinom_core import InputError, Table
from multinom_core.errors import quote, quote_all
from multinom_core.proposal.layout import column_kind, could_respond, some_rows
from multinom_core.tables.questions import Question, QuestionError
from multinom_core.tables.reading import cell_text
from multinom_ui import text
from multinom_ui.regression import bringing, data_tab, source
from multinom_ui.regression.preview import preview
from multinom_ui.regression.source import Data, Workings
from multinom_ui.regression.upload import Upload
from multinom_ui.widgets import frame

_MOST_BUTTONS = 8
_MOST_EDITABLE_BYTES = 200_000


def before_the_model(upload: Upload, found: Workings) -> None:
    """The one thing to settle next, above the table's first rows."""
    table = found.table
    if isinstance(table, Table):
        if whole := next((each for each in table.questions if each.columns is None), None):
            question_card(whole, table)
        else:
            _choose_response(upload, table, found)
        for note in table.notes_on(table.frame.columns)[:4]:
            st.caption(text.markdown(note))
        preview(table.frame, table.rows, most=8, around=whole.cell if whole else None)
    elif isinstance(table, QuestionError):
        question_card(table.question)
    elif isinstance(table, InputError):
        frame.show_error(table)
    with st.container(horizontal=True, gap="xsmall"):
        if previous := upload.previous:
            label = text.markdown(f"Back to {text.short(previous.name, 40)}")
            st.button(label, key="back", on_click=bringing.back_to, args=(previous,))
        if not isinstance(table, Table) and (written := _editable_text(upload, found)):
            opened = upload.name, written
            st.button("Edit the text", key="edit_text", on_click=bringing.paste, args=opened)
    with st.expander("How the file is read", not isinstance(table, Table)):
        data_tab.reading_controls(upload, found)


def question_card(question: Question, table: Table | None = None, data: Data | None = None) -> None:
    """A question with a button for each answer, and a box for any cell that it names."""
    with st.container(key="asking", border=True):
        st.markdown(text.markdown(question.text))
        with _row_of_controls():
            if question.cell and table:
                _correction(*question.cell, table)
            for answer, wording in question.options.items():
                st.button(
                    text.markdown(text.short(wording, 70)),
                    key=f"answer {answer}",
                    on_click=_answer,
                    args=(answer, question, data),
                )


def _correction(row: int, column: str, table: Table) -> None:
    key = f"cell {row} {column}"
    is_shown = column in table.frame and row in table.rows
    written = cell_text(table.frame[column].iloc[table.rows.get_loc(row)]) if is_shown else ""

    def take() -> None:
        if (upload := source.own()) and st.session_state[key] != written:
            chosen = row or st.session_state[f"row of {key}"]
            source.keep(upload.corrected(chosen, column, st.session_state[key]))

    with st.form(f"form {key}", border=False, width="content"), _row_of_controls():
        if not row:
            st.number_input("Row", 1, int(table.rows[-1]), key=f"row of {key}", width=110)
        st.text_input(text.markdown(text.short(column, 16)), written, key=key, width=120)
        st.form_submit_button("Correct", key="correct_cell", type="primary", on_click=take)


def _row_of_controls() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall")


def _answer(answer: str, question: Question, data: Data | None) -> None:
    kind, _, column = answer.partition("=")
    if data and kind in ("trials", "weights"):
        data.change(kind, column)
    elif upload := source.own():
        source.keep(upload.answered(answer, instead_of=tuple(question.options)))


def _choose_response(upload: Upload, table: Table, found: Workings) -> None:
    def explain(*response: str) -> None:
        source.keep(replace(upload, explained=response, choices=None))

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
            for name in others[: _MOST_BUTTONS - 1]:
                label = text.markdown(text.short(name, 40))
                st.button(label, key=f"explain {name}", on_click=explain, args=(name,))
            if len(others) >= _MOST_BUTTONS:
                st.selectbox(
                    "Another column",
                    others[_MOST_BUTTONS - 1 :],
                    index=None,
                    key="explain_another",
                    placeholder="Another column",
                    label_visibility="collapsed",
                    width=200,
                    on_change=lambda: explain(st.session_state["explain_another"]),
                )


def _editable_text(upload: Upload, found: Workings) -> str:
    """The content, if it is a short text whose encoding is known."""
    if found.reading.kind != "text" or len(upload.content) > _MOST_EDITABLE_BYTES:
        return ""
    try:
        return upload.content.decode(found.reading.encoding or "ascii")
    except (ValueError, LookupError):
        return ""
