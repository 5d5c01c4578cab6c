"""The tab of downloads."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from multinom_core import LogitFit
from multinom_core.logit.comparison import compare_models, term_tests
from multinom_core.logit.effects import marginal_effects
from multinom_core.logit.residuals import classify, residuals, with_fitted
from multinom_ui import text
from multinom_ui.regression import scripts

_ROWS_AT_A_TIME = 10_000


def downloads(frame: pd.DataFrame, fit: LogitFit) -> None:
    """Each file is made only when its button is pressed."""
    tables: dict[str, Callable[[], pd.DataFrame]] = {
        "Coefficients": lambda: fit.valid(fit.coefficients),
        "Marginal effects": lambda: marginal_effects(fit),
        "Residuals": lambda: residuals(fit),
        "Classification": lambda: classify(fit).table.reset_index(names="observed \\ likeliest"),
        "Data with fitted probabilities": lambda: with_fitted(fit, frame),
    }
    if fit.method == "ml":
        tables["Models"] = lambda: compare_models(fit).models.reset_index(names="model")
        tables["Term tests"] = lambda: term_tests(fit)
    st.markdown("**Tables**, as CSV with every digit")
    with st.container(horizontal=True):
        for name, table in tables.items():
            _button(name, f"{name.lower().replace(' ', '-')}.csv", partial(_csv, table))
    st.markdown(
        f"**Scripts** that reproduce this fit. Each reads `{scripts.DATA_FILE}`, which holds the "
        "counts that were fitted: keep it in the same folder."
    )
    code = {"fit.R": scripts.r_script(fit), "fit.py": scripts.python_script(fit)}
    with st.container(horizontal=True):
        _button("R script", "fit.R", code["fit.R"])
        _button("Python script", "fit.py", code["fit.py"])
        _button(scripts.DATA_FILE, scripts.DATA_FILE, partial(scripts.data_file, fit))
    for name, script in code.items():
        st.expander(name).code(script, "r" if name == "fit.R" else "python")


def csv_of(table: pd.DataFrame) -> str:
    """A table as CSV with empty missing cells, made in parts so that a long one fits in memory."""

    def part(start: int, stop: int) -> str:
        rows = table.iloc[start:stop].astype(object)
        return text.csv_text(
            (name, cells.tolist()) for name, cells in rows.where(rows.notna(), "").items()
        )

    header, starts = part(0, 0), range(0, len(table), _ROWS_AT_A_TIME)
    return header + "".join(part(at, at + _ROWS_AT_A_TIME).removeprefix(header) for at in starts)


def _csv(table: Callable[[], pd.DataFrame]) -> str:
    return csv_of(table())


def _button(label: str, file: str, content: str | Callable[[], str]) -> None:
    kind = "text/csv" if file.endswith(".csv") else "text/plain"
    st.download_button(label, content, file, kind, icon=":material/download:", on_click="ignore")
