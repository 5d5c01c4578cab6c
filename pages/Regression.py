"""Nominal logistic regression on an example or the user's own data."""

import streamlit as st

from multinom_core.logit.comparison import NOT_FOR_FIRTH
from multinom_core.tables.questions import QuestionError
from multinom_ui import text
from multinom_ui.regression import (
    asking,
    checks,
    data_tab,
    files,
    pickers,
    results,
    sandbox,
    source,
)
from multinom_ui.regression.bringing import choose_data
from multinom_ui.regression.fitted import what_was_fitted
from multinom_ui.regression.preview import preview
from multinom_ui.state import session
from multinom_ui.state.memory import progress_bar
from multinom_ui.widgets import frame

VIEWS = {
    "Model": results.model,
    "Odds ratios": results.odds_ratios,
    "Effects": results.effects,
    "Predict": results.predict,
    "Tests": checks.tests,
    "Residuals": checks.residuals,
    "Poisson": checks.poisson,
    "Textbook": checks.textbook,
    "Download": files.downloads,
}
TABS = ["Sandbox", *VIEWS, "Data"]


def data_in_use() -> source.Data | None:
    """The example, or the user's table once its response is chosen."""
    with left.container(key="data-source"):
        chosen = choose_data()
    if isinstance(chosen, str):
        return source.example_data(chosen)
    with messages:
        with st.spinner("Reading the table…"):
            found = source.workings(chosen)
            data = source.own_data(chosen, found)
        if not data:
            asking.before_the_model(chosen, found)
    return data


def analysis(data: source.Data) -> None:
    """The model's controls, what was fitted or must first be answered, and the open tab."""
    fit, question = None, None
    with left:
        pickers.choose_model(data)
    with messages, frame.input_errors():
        if data.example:
            st.markdown(data.example.story)
        data.watch = progress_bar("Working on the model…")
        try:
            fit = data.fit()
        except QuestionError as error:
            asking.question_card(question := error.question, data.table, data)
        else:
            st.container(key="what-was-fitted").markdown(
                text.markdown(what_was_fitted(fit, data.choices.model))
            )
            if notes := [*fit.notes, *data.notes]:
                (st.warning if fit.method == "firth" else st.info)(text.markdown(" ".join(notes)))
    with left:
        pickers.choose_coding(data, fit)
    with tabs, frame.open_tab(TABS, "Model") as name, frame.input_errors():
        if name == "Data":
            data_tab.show(data)
        elif question and data.table:
            preview(data.frame, data.table.rows, most=8, around=question.cell)
        elif fit and fit.method == "firth" and name in ("Tests", "Poisson"):
            st.info(NOT_FOR_FIRTH)
        elif fit:
            VIEWS[name](data, fit)
    if data.example:
        right.caption(f"Source: {data.example.credit}.")


frame.start("Regression")
is_sandbox = session.current().settings.get("tab") == "Sandbox"
left, right = frame.controls_and_results("stage" if is_sandbox else "data-stage")
messages, tabs = right.container(key="fit-messages"), right.container(key="fit-tabs")

if is_sandbox:
    with left:
        sandbox.controls()
    messages.markdown(sandbox.STORY)
    with tabs, frame.open_tab(TABS, "Model"):
        sandbox.picture()
elif in_use := data_in_use():
    analysis(in_use)
