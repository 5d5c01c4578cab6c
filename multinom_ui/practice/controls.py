"""The Practice page: a set's controls, and one exercise at a time."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape

import streamlit as st

from multinom_core import InputError
from multinom_core.errors import counted
from multinom_core.exercises import Exercise, mark, practice_set
from multinom_core.exercises.sets import MAX_SIZE
from multinom_ui import text
from multinom_ui.practice import sheet as practice_sheet
from multinom_ui.practice.links import exercise_links
from multinom_ui.state import session, settings
from multinom_ui.widgets import controls, frame

TOPIC_NAMES = {
    "all": "All topics",
    "trials": "Single trials",
    "pmf": "The pmf",
    "shape": "Marginals, conditionals, covariance",
    "simulation": "Simulation",
    "poisson": "Poisson counts",
    "groups": "Grouped data",
    "regression": "Regression",
}
_FEEDBACK = {
    "right": (st.success, ":material/check:"),
    "slip": (st.warning, ":material/lightbulb:"),
    "close": (st.info, ":material/straighten:"),
    "wrong": (st.warning, ":material/close:"),
}
_cached_set = lru_cache(maxsize=64)(practice_set)  # a class works on the same set


@dataclass
class _Work:
    """What the student typed for each question, and the seed of the latest answer."""

    typed: dict[str, str] = field(default_factory=dict)
    seed: int | None = None

    def is_right(self, exercise: Exercise) -> bool:
        with suppress(InputError):
            return mark(exercise, self.typed.get(exercise.question, "")).verdict == "right"
        return False


def set_controls() -> list[Exercise]:
    """Topic, size, seed and downloads, and the set that they give."""
    user, work = session.current(), _work()
    topic = settings.choice("Topic", "topic", TOPIC_NAMES, format_func=TOPIC_NAMES.get)
    with controls.seed_row():
        size = settings.choice("Exercises", "size", range(1, MAX_SIZE + 1), 7)
    seed = user.model.seed
    # Every page shares the seed, so a visit to one can change the set unawares.
    if work.seed not in (None, seed):
        earlier = user.model.with_seed(work.seed or 0)
        st.button(f"Back to your answers: seed {work.seed}", on_click=user.settle, args=(earlier,))
    exercises = _cached_set(seed, topic, size)
    name = f"{TOPIC_NAMES[topic]} · {counted(size, 'exercise')} · seed {seed}"
    with st.container(horizontal=True, gap="xsmall"):
        for label, write in ("Sheet", practice_sheet.sheet), ("Key", practice_sheet.key):
            st.download_button(
                f"{label} to print",
                write(exercises, name),
                f"practice-{topic}-{seed}-{label.lower()}.html",
                "text/html",
                on_click="ignore",
                icon=":material/download:",
            )
    st.caption("This page's link gives everyone the same set. Your answers stay until you reload.")
    return exercises


def exercise_view(exercises: list[Exercise]) -> None:
    """The row of numbers, and the chosen exercise."""
    work, size = _work(), len(exercises)
    right = [work.is_right(each) for each in exercises]
    # Against the largest size, so that a smaller set opens on its last exercise without a warning.
    number = min(settings.chosen("exercise", range(1, MAX_SIZE + 1)), size)
    with st.container(key="exercise-numbers", horizontal=True, vertical_alignment="center"):
        st.pills(
            "Exercise",
            range(1, size + 1),
            format_func=lambda each: f"{each}{' ✓' * right[each - 1]}",
            required=True,
            label_visibility="collapsed",
            wrap=True,
            **settings.shown_as("exercise", number),
        )
        st.markdown(f"**{sum(right)} of {size}** right", width="content")
    exercise = exercises[number - 1]
    st.html(f'<p class="exercise-question">{escape(exercise.question)}</p>')
    _answer_row(exercise, number, size)
    with st.container(key="exercise-feedback"), frame.input_errors():
        if typed := work.typed.get(exercise.question):
            found = mark(exercise, typed)
            show, icon = _FEEDBACK[found.verdict]
            opening = "**A typical slip.** " * (found.verdict == "slip")
            show(opening + text.markdown(found.message), icon=icon)
        elif isinstance(exercise.answer, int):
            st.caption("Give the exact count.")
        else:
            st.caption("Give a fraction, or three significant digits: 1/3, 0.333 or 33.3%.")
    _help(exercise)


def _answer_row(exercise: Exercise, number: int, size: int) -> None:
    work, seed, key = _work(), session.current().model.seed, f"answer to {exercise.question}"

    def take() -> None:
        work.typed[exercise.question], work.seed = st.session_state[key].strip(), seed

    st.session_state.setdefault(key, work.typed.get(exercise.question, ""))
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
        st.text_input("Your answer", key=key, on_change=take, autocomplete="off", width=200)
        st.button("Check", type="primary")  # leaving the box is what sends its text
        st.button(
            "Next",
            disabled=size == 1,
            on_click=settings.write,
            kwargs={"exercise": str(number % size + 1)},
        )


def _help(exercise: Exercise) -> None:
    """The keys make each exercise start with its hint and solution closed."""
    st.expander("Hint", key=f"hint for {exercise.question}").markdown(text.markdown(exercise.hint))
    steps = (f"{place}. {text.markdown(step)}" for place, step in enumerate(exercise.steps, 1))
    st.expander("Worked solution", key=f"steps for {exercise.question}").markdown("\n".join(steps))
    with frame.option_row():
        for link in exercise_links(exercise, session.current().model.seed):
            frame.link(*link)


def _work() -> _Work:
    work: _Work = st.session_state.setdefault("practice_work", _Work())
    return work
