"""One exercise at a time, with the student's answer and its mark."""

from contextlib import suppress
from dataclasses import dataclass, field

import streamlit as st
from markupsafe import Markup

from multinom_core import InputError
from multinom_core.exercises import Exercise, mark
from multinom_ui import markup, text
from multinom_ui.practice.elsewhere import chapter_link, exercise_links
from multinom_ui.practice.link import PracticeLink
from multinom_ui.widgets.binding import bound, input_errors, private
from multinom_ui.widgets.screen import Screen

_FEEDBACK = {
    "right": (st.success, ":material/check:", ""),
    "slip": (st.warning, ":material/lightbulb:", "**A typical slip.** "),
    "close": (st.info, ":material/straighten:", ""),
    "wrong": (st.warning, ":material/close:", ""),
}


@dataclass
class Answers:
    """What the student typed for each question."""

    typed: dict[str, str] = field(default_factory=dict)

    @property
    def size(self) -> int:
        """About how many bytes they take."""
        return sum(4 * len(question + answer) for question, answer in self.typed.items())

    def is_right(self, exercise: Exercise) -> bool:
        """Whether this exercise is done."""
        with suppress(InputError):
            return mark(exercise, self.typed.get(exercise.question, "")).verdict == "right"
        return False


def exercise_card(screen: Screen[PracticeLink]) -> None:
    """The row of numbers, and the chosen exercise."""
    answers, exercises, size = private(Answers), screen.link.exercises, screen.link.size
    right = [answers.is_right(each) for each in exercises]
    number = min(screen.link.exercise, size)
    with st.container(key="exercise-numbers", horizontal=True, vertical_alignment="center"):
        bound(
            st.pills,
            "Exercise",
            "exercise",
            number,
            lambda new: screen.set(exercise=new),
            options=range(1, size + 1),
            format_func=lambda each: f"{each} ✓" if right[each - 1] else str(each),
            required=True,
            label_visibility="collapsed",
            wrap=True,
        )
        st.markdown(f"**{sum(right)} of {size}** right", width="content")
    exercise = exercises[number - 1]
    typed = answers.typed.get(exercise.question, "")
    st.html(markup.paragraph(exercise.question, "exercise-question"))
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
        bound(
            st.text_input,
            "Your answer",
            f"answer to {exercise.question}",
            typed,
            lambda new: answers.typed.update({exercise.question: new}),
            autocomplete="off",
            width=200,
        )
        st.button("Check", type="primary")  # leaving the box is what sends its text
        st.button(
            "Next", disabled=size == 1, on_click=screen.set, kwargs={"exercise": number % size + 1}
        )
    with st.container(key="exercise-feedback"), input_errors():
        _feedback(exercise, typed.strip())
    _help(exercise)


def _feedback(exercise: Exercise, typed: str) -> None:
    if typed:
        found = mark(exercise, typed)
        show, icon, opening = _FEEDBACK[found.verdict]
        show(opening + text.markdown(found.message), icon=icon)
        return
    form = "a fraction, or three significant digits: 1/3, 0.333 or 33.3%"
    form = "the exact count" if isinstance(exercise.answer, int) else form
    st.html(markup.paragraph(f"Give {form}.", "answer-form"))


def _help(exercise: Exercise) -> None:
    """The keys make each exercise start with its hint and solution closed."""
    st.expander("Hint", key=f"hint for {exercise.question}").markdown(text.markdown(exercise.hint))
    steps = (f"{place}. {text.markdown(step)}" for place, step in enumerate(exercise.steps, 1))
    st.expander("Worked solution", key=f"steps for {exercise.question}").markdown("\n".join(steps))
    anchors = *exercise_links(exercise), chapter_link(exercise)
    links = Markup().join(markup.anchor(*anchor) for anchor in anchors)
    st.html(Markup('<p class="live exercise-links">{}</p>').format(links))
