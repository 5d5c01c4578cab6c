"""The user's own table: uploaded, pasted or typed. It stays in this browser's session."""

import gc

import streamlit as st
from starlette.formparsers import MultiPartParser

from multinom_core import Table
from multinom_core.tables.choices import ReadingError
from multinom_ui import text
from multinom_ui.upload import editors, options, sources
from multinom_ui.upload.preview import preview
from multinom_ui.upload.sources import Source
from multinom_ui.widgets import frame

__all__ = ["new_table", "preview", "reading_options"]

# By default the web server writes an upload of over 1 MB to a temporary file.
MultiPartParser.spool_max_size = 2**28


def new_table(is_in_use: bool = True) -> tuple[str, Table] | None:
    """Show the ways to bring data. Return a name and a table in the run that has just read one.

    While the page shows other data, `is_in_use` is false and nothing is asked about the table.
    """
    own = sources.own()
    with st.container(key="bring-data", horizontal=True, gap="xsmall"):
        st.file_uploader(
            "Upload a table: CSV, Excel, ODS, SPSS or Stata",
            key="upload",
            on_change=_take_upload,
            label_visibility="collapsed",
            # Saying the same limit in two ways by turns makes a fresh, empty box after each file.
            max_upload_size=st.get_option("server.maxUploadSize") if own.uploads % 2 else None,
        )
        st.button("Paste", key="paste", icon=":material/content_paste:", on_click=editors.paste)
        st.button("Type", key="type", icon=":material/grid_on:", on_click=editors.type_in)
    with st.container(key="upload-messages", gap="xsmall"):
        if own.latest and own.latest.needs_reading:
            with st.spinner("Reading the table…"):
                own.read()
        if own.latest and own.latest.error:
            _show_refusal(own.latest)
        elif own.latest and own.shows_doubts and (is_in_use or own.waiting):
            _show_doubts(own.latest)
    # Handed over last, so that a run which a click interrupts leaves it for the next.
    found, own.waiting = own.waiting, None
    return found


def reading_options() -> None:
    """What was read from the user's table, with the controls that overrule each guess."""
    source = sources.own().in_use
    if not (source and source.table):
        return
    with st.container(key="reading-options", horizontal=True, vertical_alignment="bottom"):
        for option in options.that_apply(source):
            options.control(source, option, "read")
    with st.container(key="reading-messages"):
        if source.error:
            frame.show_error(source.error)
        if source.table.notes:
            st.markdown("\n".join(f"- {text.markdown(note)}" for note in source.table.notes))
    editors.offer_correction(source, "correct")
    preview(source.table.frame)


def _take_upload() -> None:
    own = sources.own()
    if file := st.session_state["upload"]:
        gc.collect()  # the tables of students who have left are held only by cycles
        own.bring(Source(file.name, file.getvalue()))
        own.uploads += 1


def _show_refusal(source: Source) -> None:
    """The message, with the control that settles it, and any that may have caused it."""
    assert source.error
    frame.show_error(source.error)
    asked = source.error.option if isinstance(source.error, ReadingError) else None
    for option in options.that_apply(source):
        if option in (asked, "sheet") or option in source.options:
            options.control(source, option, "settle")
    with st.container(horizontal=True, gap="xsmall"):
        if source.editable_text():
            st.button("Edit the text", key="edit_text", on_click=editors.paste, args=(source,))
        if source is not sources.own().in_use:
            st.button("Dismiss", key="dismiss", on_click=sources.own().dismiss)


def _show_doubts(source: Source) -> None:
    """Guesses that could be wrong, each with its control, until the user accepts them."""
    if source.has_strays:
        editors.offer_correction(source, "correct_stray")
    if not source.doubts:
        return
    with st.container(key="doubts", border=True, gap="xsmall"):
        for option in source.doubts:
            if note := source.reading.doubts.get(option):
                st.text(note)
            row = st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom")
            with row:
                options.control(source, option, "settle", has_label=not note)
        row.button("OK", key="accept", on_click=sources.own().dismiss)
