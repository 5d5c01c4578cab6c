"""Nominal logistic regression on an example or the user's own data."""

import streamlit as st

from multinom_core import InputError, LogitFit, OrdinalFit
from multinom_core.tables.questions import QuestionError
from multinom_ui import markup, text
from multinom_ui.regression import asking, bringing, data_tab, files, levels, pickers, sandbox
from multinom_ui.regression.fitted import what_was_fitted
from multinom_ui.regression.new_cases import new_cases
from multinom_ui.regression.page import PAGE
from multinom_ui.regression.screen import DataScreen
from multinom_ui.regression.seeing import can_be_counted
from multinom_ui.widgets.binding import progress_bar

screen = DataScreen()
link, found, upload = screen.link, screen.workings, screen.mine.upload
table = link.dataset.table


def announced_fit() -> LogitFit | OrdinalFit | InputError:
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
    st.html(markup.paragraph(what_was_fitted(fit), "fitted"))
    if notes := " ".join([*fit.notes, *screen.notes]):
        (st.warning if fit.method == "firth" else st.info)(text.markdown(notes))
    return fit


def open_view(fit: LogitFit | OrdinalFit) -> None:
    """The widgets of the open view, and what it shows."""
    with screen.options():
        pickers.view_options(screen, fit)
    with st.container(key="view-messages"):
        if link.tab == "Predict":
            with st.container(horizontal=True, key="profile"):
                pickers.choose_profile(screen, fit, link.predictors)
        elif link.tab == "New cases":
            new_cases(screen, fit)
        elif link.tab == "Download":
            files.downloads(screen, fit)
    if PAGE.views[link.tab]:
        screen.picture()


def without_a_fit(error: InputError) -> None:
    """The table and its counts, which may well show why there is none."""
    if link.tab in PAGE.tabs["Data and report"]:
        screen.options()
    if link.tab == "Data" or (link.tab == "Cross-table" and can_be_counted(link)):
        screen.picture()
    elif table and isinstance(error, QuestionError):
        asking.first_rows(table, error.question)


def analysis() -> None:
    """The model's controls, what was fitted, and the open view."""
    with controls:
        pickers.choose_model(screen)
    with messages:
        outcome = announced_fit()
    fit = None if isinstance(outcome, InputError) else outcome
    with controls:
        ordered = pickers.choose_kind(screen, fit)
        pickers.choose_terms(screen)
        levels.choose_levels(screen, ordered)
        pickers.choose_coding(screen, fit)
        if link.dataset.example:
            st.html(markup.paragraph(f"Source: {link.dataset.example.credit}.", "credit"))
    with results:
        if isinstance(outcome, InputError):
            without_a_fit(outcome)
        else:
            open_view(outcome)
        if link.tab == "Data" and table and found and upload:
            data_tab.controls(screen, upload, found, table)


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
        pickers.offer_better_model(screen)
        bringing.ways_to_bring(screen)
    if screen.is_gone:
        messages.info(bringing.GONE)
    if found and upload and is_asking:
        with messages:
            asking.before_the_model(screen, upload, found)
    else:
        analysis()

screen.mine  # noqa: B018  (weighs what this run has worked out)
