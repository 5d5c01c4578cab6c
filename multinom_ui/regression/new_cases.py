"""The view that predicts for a pasted or uploaded table, which stays with this browser."""

from copy import copy
from functools import partial

import pandas as pd
import streamlit as st
from markupsafe import Markup

from multinom_core import InputError, Table
from multinom_core.errors import counted
from multinom_core.levels import cell_text
from multinom_core.logit.fit import Fit
from multinom_core.logit.new_cases import predict_cases
from multinom_core.tables.questions import QuestionError
from multinom_ui import markup, text
from multinom_ui.plotting.picture import Picture
from multinom_ui.regression import files
from multinom_ui.regression.bringing import as_upload, file_button
from multinom_ui.regression.dataset import shared_text
from multinom_ui.regression.interval_charts import share
from multinom_ui.regression.screen import DataScreen
from multinom_ui.regression.upload import Upload, Workings
from multinom_ui.widgets import live
from multinom_ui.widgets.binding import bound, input_errors

_TYPED = "The new cases"
_MOST_ROWS = 200_000
_MOST_SHOWN = 50


def new_cases(screen: DataScreen, fit: Fit) -> None:
    """A box and a file button, and the predictions for what was last put in either."""
    if not fit.design.levels:
        st.info("With no predictors, every case has the same θ. Add a predictor.")
        return
    # Levels such as 01 stay as they are written.
    labels = [f"categorical={name}" for name, levels in fit.design.levels.items() if levels]

    def take(upload: Upload) -> None:
        screen.mine.cases = Workings(upload.answered(*labels)) if upload.content.strip() else None

    typical = shared_text(pd.DataFrame(screen.link.profile, index=[0]).round(10))
    cases = screen.mine.cases or Workings(as_upload(_TYPED, typical, *labels))
    is_typed = cases.source.name == _TYPED
    with st.container(key="new-cases", horizontal=True, vertical_alignment="bottom"):
        bound(
            st.text_area,
            "New cases: paste or type a row for each, under the predictors' names",
            "new_cases",
            cases.source.content.decode() if is_typed else "",
            lambda typed: take(as_upload(_TYPED, typed)),
            placeholder=typical if is_typed else f"From {cases.source.name}",
        )
        with st.container(width=120, gap="xsmall"):
            file_button("cases", take)
            st.button("Predict", type="primary", width="stretch")  # leaving the box sends it
    with input_errors():
        try:
            _predictions(fit, cases)
        except QuestionError as error:
            st.warning(text.markdown(str(error)))
            for answer, words in error.question.options.items():
                st.button(
                    text.markdown(words), on_click=take, args=(cases.source.answered(answer),)
                )


def _predictions(fit: Fit, cases: Workings) -> None:
    if not isinstance(table := cases.table, Table):
        raise copy(table)
    table.check(fit.design.levels)
    if len(table.frame) > _MOST_ROWS:
        raise InputError(f"There may be {counted(_MOST_ROWS, 'new case')} at a time.")
    found, warnings = predict_cases(fit, table.frame)
    limits = found.columns[len(table.frame.columns) :].str.endswith((" lower", " upper"))
    theta = found.iloc[:, len(table.frame.columns) :].loc[:, ~limits]
    notes = [markup.paragraph(each, "warning") for each in warnings]
    notes += [markup.paragraph(each, "small") for each in table.notes_on(fit.design.levels)]
    live.show(
        Picture(notes=Markup().join([*notes, _first_rows(table, list(fit.design.levels), theta)])),
        "cases",
    )
    label = "Predictions, with 95% limits" if limits.any() else "Predictions"
    files.button(label, "predictions.csv", partial(files.csv_of, found))


def _first_rows(table: Table, predictors: list[str], theta: pd.DataFrame) -> Markup:
    given, fitted = (
        part.head(_MOST_SHOWN).itertuples(index=False) for part in (table.frame[predictors], theta)
    )
    rows = [
        [
            str(number),
            *(text.short(cell_text(cell), 40) for cell in cells),
            *("" if pd.isna(each) else share(each) for each in shares),
        ]
        for number, cells, shares in zip(table.rows[:_MOST_SHOWN], given, fitted, strict=True)
    ]
    return markup.table(["Row", *predictors, *theta.columns], rows, "Predictions", 0, len(theta))
