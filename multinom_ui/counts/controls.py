"""The Test counts page's controls."""

from dataclasses import dataclass, replace

import streamlit as st

from multinom_core import InputError
from multinom_core.checks import default_labels
from multinom_core.errors import counted, whole_number
from multinom_core.tables.problem import Problem
from multinom_core.tables.questions import Question, QuestionError
from multinom_ui import text
from multinom_ui.counts import state, verdict
from multinom_ui.counts.examples import EXAMPLES, STORIES
from multinom_ui.counts.state import HYPOTHESES, against, current
from multinom_ui.plotting.chart import category_colour
from multinom_ui.state import session, settings
from multinom_ui.widgets import frame
from multinom_ui.widgets.number_sliders import Slider, number_sliders

_MOST_SLIDERS = 12
_OF_AN_EXAMPLE = "counts", "against", "ratios", "fitted", "read", "truth", "first", "second", "tab"


@dataclass(frozen=True)
class Options:
    """How to test."""

    statistic: str
    alpha: float
    fitted: int


def controls() -> Options:
    """The whole column."""
    example = state.example()
    title = f"Example: {example}" if example else "Examples"
    frame.example_menu(title, list(EXAMPLES), "example", _choose_example)
    session.current().fill_box("counts", state.typed())
    st.text_area(
        "Counts or raw observations: type or paste",
        key="counts",
        height=92,
        on_change=lambda: state.take(st.session_state["counts"]),
    )
    problem, reading = current()
    notes = [note for note in reading.notes if all(note != q.text for q in reading.questions)]
    with st.container(key="reading"):
        st.caption(text.markdown(" ".join([_how_read(problem), *notes[:6]])))
        for position, question in enumerate(reading.questions):
            if question.answer:
                answer_control(question, f"answer-{position}")
    with st.container(key="count-sliders"):
        if _sliders():
            number_sliders(_sliders, _move)
    kind = settings.choice(
        "Hypothesis", "against", HYPOTHESES, against(), format_func=HYPOTHESES.get
    )
    with st.container(key="hypothesis-messages"):
        if kind == "typed":
            label, hint = "Ratios, percentages or expected counts", "9:3:3:1, or A: 60%, B: 40%"
            settings.text(label, "ratios", "", st.text_area, placeholder=hint, height=68)
        elif kind == "current":
            theta = session.current().model.distribution.theta.tolist()
            st.caption(f"θ = {text.outcome(map(text.share, theta))}, as on the other pages.")
    options = _options(is_hardy_weinberg=kind == "hardy-weinberg")
    if example:  # last, so that no slider shifts when it goes
        st.container(key="story").caption(STORIES[example])
    return options


def _options(is_hardy_weinberg: bool) -> Options:
    names = verdict.STATISTIC_NAMES
    with st.container(horizontal=True, wrap=False, gap="xsmall", key="test-options"):
        statistic = settings.choice("Statistic", "stat", names, format_func=names.get)
        alpha = settings.choice("α", "alpha", [0.1, 0.05, 0.01, 0.001], 0.05, width=96)
        fitted = settings.read("fitted", lambda typed: whole_number(typed, "It", 0, 9999), 0)
        fitted = 1 if is_hardy_weinberg else fitted
        st.number_input(
            "Fitted",
            0,
            9999,
            width=72,
            disabled=is_hardy_weinberg,
            help="How many of θ's parameters were estimated from these same counts.",
            **settings.shown_as("fitted", fitted),
        )
    return Options(statistic, alpha, fitted)


def answer_control(question: Question, key: str) -> None:
    """The one control that settles how some text is read."""

    def take() -> None:
        state.put_answers(
            set(state.answers()) - set(question.options) | {st.session_state[key] or ""}
        )
        settings.write()

    st.session_state[key] = question.answer
    st.pills(
        text.markdown(question.text),
        list(question.options),
        format_func=lambda option: text.markdown(text.short(question.options[option], 30)),
        key=key,
        on_change=take,
    )


def _how_read(problem: Problem | InputError) -> str:
    if isinstance(problem, InputError):
        return "Write “7, 3” or “Heads: 7, Tails: 3” or “H T H H”, or paste from a spreadsheet."
    counts = problem.tally.counts
    shown = f"y = {text.outcome(counts.tolist(), 9)}"
    if problem.tally.is_raw:
        return f"Counted {counted(int(counts.sum()), 'observation')}: {shown}."
    return f"Read as {shown}, n = {counts.sum():,}."


def _choose_example(name: str) -> None:
    state.forget_draft()
    settings.write(**dict.fromkeys(_OF_AN_EXAMPLE) | EXAMPLES[name])


def _sliders() -> list[Slider]:
    """One for each count, unless a move, which rewrites the text, would lose some of it."""
    problem, reading = current()
    if isinstance(problem, InputError) or problem.tally.is_raw or problem.pasted or reading.notes:
        return []
    counts = problem.tally.counts.tolist()
    labels = problem.tally.labels or default_labels(len(counts))
    steps = (step * 10**power for power in range(1, 17) for step in (1, 3))
    high = next(step for step in steps if step > 1.1 * max(counts))
    return [
        Slider(label, 0, high, 1, count, f"{count:,}", category_colour(j))
        for j, (label, count) in enumerate(zip(labels, counts, strict=True))
        if len(counts) <= _MOST_SLIDERS and high <= 10**5
    ]


def _move(row: int, value: float) -> None:
    problem, _ = current()
    if isinstance(problem, InputError):
        return
    counts = problem.tally.counts.copy()
    counts[row] = int(value)
    if counts.any():
        state.forget_draft()
        settings.put(counts=replace(problem.tally, counts=counts).text(state.answers()))
        if isinstance(current()[0], QuestionError):  # expected counts no longer add up to n
            state.put_answers({*state.answers(), "scale"})
