"""The question that the Test counts page describes.

Pasted text may be private, so it stays in the session. The address gets only what was understood.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import streamlit as st

from multinom_core import InputError
from multinom_core.tables.counts import read_counts
from multinom_core.tables.problem import Hypothesis, Problem, read_problem
from multinom_core.tables.questions import QuestionError, Reading
from multinom_ui.counts.examples import DIE, EXAMPLES
from multinom_ui.state import session, settings
from multinom_ui.state.memory import remembered_call

HYPOTHESES = {
    "equal": "Equal shares",
    "typed": "Typed below",
    "current": "The current θ",
    "benford": "Benford's law",
    "hardy-weinberg": "Hardy–Weinberg",
}


@dataclass(frozen=True)
class _Draft:
    """The box's text, and the settings that came from it.

    It is not among the session's drafts, which an example chosen on another page clears.
    """

    text: str
    counts: str | None
    ratios: str | None = None


def _draft() -> _Draft:
    counts = session.current().settings.get("counts")
    draft: _Draft | None = st.session_state.get("counts_draft")
    if draft and draft.counts == counts:
        return draft
    forget_draft()
    return _Draft(DIE if counts is None else counts, counts)


def forget_draft() -> None:
    st.session_state.pop("counts_draft", None)


def typed() -> str:
    """The text in the box."""
    return _draft().text


def take(text: str) -> None:
    """A callback for new text in the box."""
    put_answers(set())  # an answer belongs to the text that it was given for
    asked = _read(text, None, answers())[1].questions if example() else []
    if any("expected0" in question.options for question in asked):
        settings.put(against=None, ratios=None)  # the example's hypothesis, not the user's
    st.session_state["counts_draft"] = _Draft(text, "", _draft().ratios)
    settings.put(counts="")
    _keep()
    settings.write()


def keep_what_was_understood() -> None:
    """Bring the settings up to date with the text, which a hypothesis or an answer may reread."""
    user = session.current()
    before = dict(user.settings)
    if "counts" in before:
        _keep()
    if user.settings != before and not user.is_as_linked:
        user.settle()


def _keep() -> None:
    text, (problem, _) = typed(), current()
    counts, ratios = "", None
    if isinstance(problem, Problem):
        counts, ratios = remembered_call(_text, problem, answers()), problem.pasted or None
    elif not isinstance(problem, QuestionError) or "sorted" not in problem.question.options:
        with suppress(InputError):  # the fault may be the hypothesis's alone
            tally = read_counts(text, Reading(answers()))
            counts = "" if tally.beside else tally.text(answers())
    if _hypothesis() is None:
        settings.put(ratios=ratios)
    settings.put(counts=counts)
    st.session_state["counts_draft"] = _Draft(text, counts, ratios)


def _text(problem: Problem, given: tuple[str, ...]) -> str:
    return problem.tally.text(given)


def example() -> str | None:
    """The name of the example whose counts and hypothesis are open."""
    texts = session.current().settings
    for name, each in EXAMPLES.items():
        usual = each.get("against", "typed" if "ratios" in each else "equal")
        is_tested = (against(), texts.get("ratios")) == (usual, each.get("ratios"))
        if is_tested and typed() == each["counts"]:
            return name
    return None


def against() -> str:
    """The kind of hypothesis. A link that has only `ratios` means those."""
    texts = session.current().settings
    usual = "typed" if "ratios" in texts else "equal"
    return kind if (kind := texts.get("against")) in HYPOTHESES else usual


def answers() -> tuple[str, ...]:
    """The answers to questions about how the text is read."""
    return tuple(filter(None, settings.read("read", str, "").split(",")))


def put_answers(given: set[str]) -> None:
    settings.put(read=",".join(sorted(given - {""})) or None)


def current() -> tuple[Problem | InputError, Reading]:
    """The counts and θ, or why they cannot be read."""
    return remembered_call(_read, typed(), _hypothesis(), answers())


def _hypothesis() -> Any:
    """None until the user has chosen one."""
    user, kind = session.current(), against()
    if "against" not in user.settings and user.settings.get("ratios") in (None, _draft().ratios):
        return None
    given = {"typed": user.settings.get("ratios", ""), "current": user.model.distribution}
    return given.get(kind, kind)


def _read(counts: str, theta: Any, given: tuple[str, ...]) -> tuple[Problem | InputError, Reading]:
    if not isinstance(theta, str | None):
        theta = Hypothesis(theta.theta, theta.labels, is_ordered=True)
    try:
        return read_problem(counts, theta, reading := Reading(given)), reading
    except InputError as error:
        return error.with_traceback(None), reading
