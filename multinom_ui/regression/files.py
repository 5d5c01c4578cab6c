"""The Download view: the report, the files that it does not hold, and a link with the table."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from multinom_core import LogitFit, OrdinalFit
from multinom_core.logit.residuals import with_fitted
from multinom_ui import text
from multinom_ui.regression import scripts
from multinom_ui.regression.report import report
from multinom_ui.regression.screen import DataScreen
from multinom_ui.regression.sharing import has_room, with_its_table

_ROWS_AT_A_TIME = 10_000


def downloads(screen: DataScreen, fit: LogitFit | OrdinalFit) -> None:
    """Each file is made only when its button is pressed."""
    link, frame = screen.link, screen.link.dataset.frame
    kept = link.as_kept(link.kept)[0].model if link.kept else None
    made = partial(report, link.model, frame, link.dataset.name, screen.notes, kept)
    st.markdown(
        "**The report** is one page to print or to paste into a document: what was fitted, the "
        "tables, charts and sentences, any comparison, and the script that reproduces it."
    )
    button("Report", "report.html", made, is_main=True)
    st.markdown(
        f"**Files to work with.** Each script reads `{scripts.DATA_FILE}`, which holds the counts "
        "that were fitted: keep it in the same folder."
    )
    with st.container(horizontal=True, gap="xsmall"):
        fitted = "Data with fitted probabilities"
        button(fitted, "fitted.csv", lambda: csv_of(with_fitted(fit, frame)))
        button("R script", "fit.R", partial(scripts.r_script, fit))
        button("Python script", "fit.py", partial(scripts.python_script, fit))
        button(scripts.DATA_FILE, scripts.DATA_FILE, partial(scripts.data_file, fit))
    if link.own and has_room(link):
        st.markdown(
            "**A link with your table in it,** to set as homework. It holds the model and every "
            "row and column, for anyone who gets it to read. It also enters your browser's history."
        )
        st.button("Put my table in the link", on_click=screen.go, args=(with_its_table,))
    elif link.own:
        st.caption("A link can hold a table of about 3,000 cells, and this one is too large.")


def csv_of(table: pd.DataFrame) -> str:
    """A table as CSV with empty missing cells, made in parts so that a long one fits in memory."""

    def part(start: int, stop: int) -> str:
        rows = table.iloc[start:stop].astype(object)
        return text.csv_text(
            (name, cells.tolist()) for name, cells in rows.where(rows.notna(), "").items()
        )

    header, starts = part(0, 0), range(0, len(table), _ROWS_AT_A_TIME)
    return header + "".join(part(at, at + _ROWS_AT_A_TIME).removeprefix(header) for at in starts)


def button(label: str, file: str, content: Callable[[], str], is_main: bool = False) -> None:
    """A button that makes a file and saves it."""
    look: dict[str, Any] = {"type": "primary"} if is_main else {}
    st.download_button(label, content, file, icon=":material/download:", on_click="ignore", **look)
