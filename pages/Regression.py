"""Nominal logistic regression on an example or the user's own data."""

import streamlit as st

from multinom_core import InputError, LogitFit
from multinom_core.tables.questions import QuestionError
from multinom_ui import markup, text
from multinom_ui.regression import asking, bringing, data_tab, files, pickers, sandbox
from multinom_ui.regression.fitted import what_was_fitted
from multinom_ui.regression.screen import DataScreen
from multinom_ui.widgets.binding import progress_bar

screen = DataScreen()
link, found, upload = screen.link, screen.workings, screen.mine.upload
table = link.dataset.table


def announced_fit() -> LogitFit | InputError:
    """Say what was fitted, or what must be put right first."""
    try:
        with progress_bar("fit"):
            fit = link.analysis.fit
    except QuestionError as error:
        asking.question_card(screen, error.question, table)
        return error
    except InputError as error:
        st.error(text.markdown(str(error)))
        return error
    notes = [*fit.notes, *(found.notes(upload.explained, link) if found and upload else ())]
    st.html(markup.paragraph(what_was_fitted(fit, link.model), "fitted"))
    if notes:
        (st.warning if fit.method == "firth" else st.info)(text.markdown(" ".join(notes)))
    return fit


def analysis() -> None:
    """The model's controls, what was fitted, and the open view."""
    with controls:
        pickers.choose_model(screen)
        pickers.choose_terms(screen)
    with messages:
        outcome = announced_fit()
    fit = outcome if isinstance(outcome, LogitFit) else None
    with controls:
        pickers.choose_coding(screen, fit)
    with results:
        with screen.options():
            if fit:
                pickers.view_options(screen, fit)
        with st.container(key="view-messages"):
            if fit and link.tab == "Predict":
                pickers.choose_profile(screen, fit)
        if fit and link.tab == "Download":
            files.downloads(link.dataset.frame, fit)
        elif fit or link.tab == "Data":
            screen.picture()
        elif table and isinstance(outcome, QuestionError):
            asking.first_rows(table, outcome.question)
        if link.tab == "Data" and table and found and upload:
            data_tab.controls(screen, upload, found, table)
    if link.dataset.credit:
        controls.html(markup.paragraph(f"Source: {link.dataset.credit}.", "credit"))


bringing.data_menu(screen)
story, controls, results = screen.columns()
is_asking = bool(found and not link.own)
with results.container(key="tabs-messages"):
    if not is_asking:
        screen.tabs()
messages = results.container(key="fit-messages", gap="xsmall")

if link.tab == "Sandbox":
    with story:
        screen.story(sandbox.STORY)
    with controls:
        screen.controls()
    with results:
        screen.options()
        screen.picture()
else:
    with story:
        screen.story(found.story if found else link.dataset.story)
        bringing.ways_to_bring(screen)
    if screen.is_gone:
        messages.info(bringing.GONE)
    if found and upload and is_asking:
        with messages:
            asking.before_the_model(screen, upload, found)
    else:
        analysis()

screen.mine  # noqa: B018  (weighs what this run has worked out)
