"""Nominal logistic regression on an example or the user's own data."""

import streamlit as st

from multinom_core.logit.comparison import NOT_FOR_FIRTH
from multinom_ui import text
from multinom_ui.regression import checks, files, pickers, results, sandbox
from multinom_ui.regression.source import choose_data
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
else:
    with left.container(key="data-source"):
        data, fit = choose_data(), None
    with left:
        pickers.choose_model(data)
    with messages:
        if data.example:
            st.markdown(data.example.story)
        data.watch = progress_bar("Working on the model…")
        with frame.input_errors():
            fit = data.fit()
        if notes := [*data.doubts(), *fit.notes, *data.notes] if fit else []:
            show = st.warning if fit and (fit.method == "firth" or data.doubts()) else st.info
            show(text.markdown(" ".join(notes)))
    with left:
        pickers.choose_coding(data, fit)
    with tabs, frame.open_tab(TABS, "Model") as name, frame.input_errors():
        if name == "Data":
            files.preview(data)
        elif fit and fit.method == "firth" and name in ("Tests", "Poisson"):
            st.info(NOT_FOR_FIRTH)
        elif fit:
            VIEWS[name](data, fit)
    if data.example:
        right.caption(f"Source: {data.example.credit}.")
