"""All the Python that leans on how Streamlit works inside. Each item has a test."""

import gc

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import config
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

# Each run leaves cycles behind. At Python's usual rate, a class would meet a full collection,
# which stops everyone for 0.1 s, every two seconds.
gc.set_threshold(10_000, 5, 20)

# By default the web server writes an upload of over 1 MB to a temporary file.
MultiPartParser.spool_max_size = 2**28


def free_upload(file: UploadedFile) -> None:
    """Streamlit would keep every file until its session ends, even once its uploader has gone."""
    if run := get_script_run_ctx():
        run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)  # type: ignore[attr-defined]


def hide_promotion() -> None:
    """Stop Streamlit's card about "skills". In config.toml this would hide the address too."""
    config.set_option("logger.hideWelcomeMessage", True)


def rerun_on_reconnecting() -> None:
    """A browser with a timer asks for a run when it reconnects, as after a laptop's sleep."""
    st.fragment(lambda: None, run_every=86_400)()


def hide_until_styled() -> None:
    """Our script loads the style sheet, which shows the page. Firefox would ignore an @import."""
    st.html("<style>.stMain { visibility: hidden; }</style>")
