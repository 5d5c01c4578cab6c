"""The one chart component. It redraws in place, plays animations, and needs no network."""

import base64
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from multinom_core import InputError
from multinom_ui import text
from multinom_ui.plotting.chart import Chart
from multinom_ui.state import session
from multinom_ui.widgets.assets import read_assets

_component = st.components.v2.component(
    "live_chart",
    js=read_assets("theme.js", "player.js", "downloads.js", "chart.js"),
    isolate_styles=False,
)


def live_chart(
    chart: Chart, key: str, *, room_below: int = 0, play_once: int | None = None
) -> None:
    """Show the chart. It fills the window, but for `room_below` pixels under its caption.

    A click on an outcome makes it the model's. With `play_once` there are no playing controls:
    the frames run through whenever that number changes.
    """
    asked_for_csv = st.session_state.pop(f"{key} csv", None)
    payload = {
        "name": key,
        "library": _plotly_address(),
        "panels": chart.panels,
        "frames": chart.frames(),
        "summary": chart.summary,
        "playOnce": play_once,
        "isClickable": chart.locate is not None,
        "roomBelow": room_below,
        "csv": {"id": asked_for_csv, "text": text.csv_text(chart.table())}
        if asked_for_csv
        else None,
    }
    # As bytes, because Streamlit would walk and serialise a dictionary three times over.
    data = json.dumps(payload, default=_plain, allow_nan=False, separators=(",", ":")).encode()
    _component(
        key=key,
        data=data,
        on_csv_change=lambda: st.session_state.update({f"{key} csv": st.session_state[key]["csv"]}),
        on_click_change=lambda: _select(chart, st.session_state[key]["click"]),
    )


def _select(chart: Chart, click: list[Any] | None) -> None:
    if click and chart.locate and (counts := chart.locate(*click)):
        user = session.current()
        with suppress(InputError):  # the model changed under the click
            user.settle(user.model.with_counts(counts))


def _plotly_address() -> str:
    """Where the server offers the plotly package's own script. This works only during a run."""
    if "plotly_address" not in st.session_state:
        name = declare_component("plotly", Path(plotly.__file__).parent / "package_data").name
        st.session_state["plotly_address"] = f"component/{name}/plotly.min.js?{plotly.__version__}"
    return str(st.session_state["plotly_address"])


def _plain(value: Any) -> Any:
    """NumPy values for JSON. Long arrays of floats go in Plotly's binary form, which is quicker."""
    if isinstance(value, np.ndarray) and value.dtype.kind == "f" and value.size > 32:
        return {
            "dtype": "f8",
            "bdata": base64.b64encode(value.astype("<f8").tobytes()).decode(),
            "shape": ",".join(map(str, value.shape)),
        }
    return value.tolist()
