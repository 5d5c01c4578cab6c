"""The tabs of Test counts: each one's own controls, and its picture on the screen."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import numpy as np
import streamlit as st

from multinom_core.checks import default_labels
from multinom_core.tables.problem import Problem
from multinom_ui import text
from multinom_ui.counts import pictures
from multinom_ui.counts.controls import Options
from multinom_ui.counts.pictures import CountsTable, Shown
from multinom_ui.counts.question import CountsQuestion
from multinom_ui.counts.state import against
from multinom_ui.state import session, settings
from multinom_ui.state.memory import remembered_call
from multinom_ui.widgets import frame
from multinom_ui.widgets.chart import live_chart
from multinom_ui.widgets.table import text_table

# Each tab's name, and that of its chart's downloads.
TABS = {
    "Observed and expected": "counts_chart",
    "Table": "",
    "Null distribution": "null_distribution",
    "Three statistics": "",
    "Likelihood": "likelihood",
    "Lead": "lead",
    "Power": "power",
}
_MOST_CHOICES = 1000


def show(problem: Problem, options: Options) -> None:
    """The open tab, under its headline."""
    counts = tuple(problem.tally.counts.tolist())
    question = CountsQuestion(
        counts=counts,
        labels=problem.tally.labels or default_labels(len(counts)),
        theta=tuple(problem.theta.tolist()),
        hypothesis=against(),
        heterozygote=problem.heterozygote,
        seed=session.current().model.seed,
        **vars(options),
    )
    waiting = st.container(key="test-messages")
    top = st.container(key="verdict", horizontal=True, vertical_alignment="center", gap="medium")

    def worked_out(work: Callable[..., Any], *arguments: object) -> Any:
        # A spinner costs as much as a small question does.
        is_large = len(counts) > 6 or sum(counts) > 1000
        with waiting, st.spinner("Working…") if is_large else nullcontext():
            return remembered_call(work, question, *arguments)

    with frame.open_tab(list(TABS)) as tab, frame.input_errors():
        headline, body = _picture(tab, question, problem, worked_out)
        top.metric(headline.label, headline.value, width="content")
        details = text.markdown(" · ".join(headline.details))
        top.markdown(f"**{text.markdown(headline.sentence)}**  \n{details}")
        if isinstance(body, CountsTable):
            text_table(body.header, body.rows, body.name, body.words, body.of)
            st.markdown(body.note)
        else:
            live_chart(body, TABS[tab])


def _picture(
    tab: str, question: CountsQuestion, problem: Problem, worked_out: Callable[..., Shown]
) -> Shown:
    """Show the tab's own controls, and work out what they ask for."""
    if tab == "Three statistics":
        return worked_out(pictures.statistics)
    if tab == "Likelihood":
        with st.container(key="pair-messages", horizontal=True):
            has_choice = len(question.counts) > 3
            pair = _pair(question, "Left corner", "Right corner") if has_choice else [0, 1]
        return pictures.likelihood(question, pair)
    if tab == "Lead":
        with frame.option_row():
            return pictures.lead(question, _pair(question, "The lead of", "over"))
    if tab == "Power":
        with frame.option_row():
            label, hint = "Suppose that the true θ is", "the observed shares"
            typed = settings.text(label, "truth", problem.some_alternative, placeholder=hint)
            targets = [0.5, 0.8, 0.9, 0.95, 0.99]
            target = settings.choice("Target power", "target", targets, 0.8, width=110)
        return worked_out(pictures.power, problem.alternative(typed)[1].tolist(), target)
    of_the_test = {"Table": pictures.table, "Null distribution": pictures.null}
    return worked_out(of_the_test.get(tab, pictures.observed), worked_out(CountsQuestion.test))


def _pair(question: CountsQuestion, *names: str) -> list[int]:
    """Two different categories: at first, the two largest."""
    labels = question.labels[:_MOST_CHOICES]
    largest = (-np.array(question.counts[:_MOST_CHOICES])).argsort(kind="stable")[:2].tolist()
    looks: dict[str, Any] = {"label_visibility": "visible", "width": 200}
    is_taken = session.current().settings.get("second") == str(largest[0] + 1)
    first = settings.category(names[0], "first", labels, largest[is_taken], **looks)
    usual = largest[first == largest[0]]
    return [first, settings.category(names[1], "second", labels, usual, first, **looks)]
