"""The regression's data: an example or an upload. An upload stays in this browser's session."""

from dataclasses import dataclass, field, replace

import pandas as pd
import streamlit as st

from multinom_core import InputError, LogitFit, LogitModel, propose_model, read_table
from multinom_core.examples import EXAMPLES
from multinom_ui import frame, text

_ENCODINGS = (
    *("UTF-8", "UTF-16", "Windows-1252", "Windows-1250", "Windows-1251", "Windows-1253"),
    *("Windows-1254", "MacRoman", "Shift_JIS", "GB18030", "Big5", "EUC-KR"),
)


@dataclass
class Data:
    """A table, with the model that the user has chosen for it and that model's last fit."""

    name: str
    frame: pd.DataFrame
    model: LogitModel
    notes: tuple[str, ...] = ()
    story: str = ""
    credit: str = ""
    _last: tuple[LogitModel, LogitFit] | None = field(default=None, repr=False)

    def fit(self) -> LogitFit:
        """The fit of the chosen model, worked out once."""
        if self._last is None or self._last[0] != self.model:
            # Swapping the response passes through two columns, and must not forget the counts.
            weights = self.model.weights if len(self.model.response) == 1 else None
            self._last = self.model, replace(self.model, weights=weights).fit(self.frame)
        return self._last[1]


@dataclass
class _Source:
    data: Data
    upload: tuple[str, bytes] | None = None
    uploaded: Data | None = None
    needs_reading: bool = False
    error: InputError | None = None


def choose_data() -> Data:
    """Show the example menu and the uploader, and return the data in use."""
    if "source" not in st.session_state:
        st.session_state["source"] = _Source(_example("Cars"))
    source: _Source = st.session_state["source"]
    menu = st.container()
    st.file_uploader(
        "Upload a CSV file",
        key="upload",
        on_change=_take_upload,
        args=(source,),
        label_visibility="collapsed",
    )
    with st.container(key="upload-messages"):
        if source.needs_reading:
            with st.spinner("Reading the file…"):
                _read_upload(source)
        if source.error:
            frame.show_error(source.error)
    menu.menu_button(
        text.markdown(source.data.name),
        [*EXAMPLES, *(["Your file"] if source.uploaded else [])],
        key="example",
        icon=":material/bookmarks:",
        width="stretch",
        on_click=_choose_example,
        args=(source,),
    )
    return source.data


def reading_options() -> None:
    """Controls that overrule what was guessed about an uploaded file."""
    source: _Source = st.session_state["source"]
    if source.upload is None:
        return

    def read_again() -> None:
        source.needs_reading = True

    with st.expander("How the file is read", expanded=source.error is not None):
        for label, key, options in (
            ("Decimal mark", "decimal", ".,"),
            ("Encoding", "encoding", _ENCODINGS),
        ):
            st.selectbox(
                label,
                list(options),
                index=None,
                format_func=lambda option: {".": "point: 1.5", ",": "comma: 1,5"}.get(
                    option, option
                ),
                placeholder="Work it out",
                key=key,
                on_change=read_again,
                persist_state="session",
            )
        st.checkbox(
            "Keep Bus and bus apart", key="keep_case", on_change=read_again, persist_state="session"
        )


def _example(name: str) -> Data:
    example = EXAMPLES[name]
    return Data(name, example.frame(), example.model, story=example.story, credit=example.credit)


def _choose_example(source: _Source) -> None:
    name = st.session_state["example"]
    source.data = _example(name) if name in EXAMPLES else source.uploaded or source.data
    source.error = None


def _take_upload(source: _Source) -> None:
    file = st.session_state["upload"]
    source.upload = (file.name, file.getvalue()) if file else None
    source.needs_reading, source.error = file is not None, None
    st.session_state.update(decimal=None, encoding=None, keep_case=False)


def _read_upload(source: _Source) -> None:
    """Replace the data only if the file can be read."""
    assert source.upload is not None
    name, content = source.upload
    try:
        table = read_table(
            content,
            name,
            encoding=st.session_state.get("encoding"),
            decimal=st.session_state.get("decimal"),
            merge_case=not st.session_state.get("keep_case"),
        )
    except InputError as error:
        source.error = error
    else:
        # A corrected copy of the same table keeps the model that was chosen for it.
        last = source.uploaded
        is_same = (
            last
            and last.name == name
            and last.frame.dtypes.astype(str).equals(table.frame.dtypes.astype(str))
        )
        model = (
            replace(last.model, reference=None) if last and is_same else propose_model(table.frame)
        )
        source.data = source.uploaded = Data(name, table.frame, model, table.notes)
        source.error = None
    source.needs_reading = False
