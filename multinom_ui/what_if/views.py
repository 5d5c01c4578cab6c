"""The What if page's tabs."""

import streamlit as st

from multinom_core import InputError
from multinom_core.errors import quote
from multinom_core.events.answer import Answer, simulate
from multinom_core.events.needed import first_reaching
from multinom_core.events.outcomes import outcome_text
from multinom_core.numerics.budget import FULL_BUDGET
from multinom_core.theta import parse_share
from multinom_ui import chances, text
from multinom_ui.plotting.windows import whole_window
from multinom_ui.state import links, settings
from multinom_ui.state.memory import remembered
from multinom_ui.state.model import Model
from multinom_ui.what_if.charts import curve_chart, shaded_bars, shaded_outcomes
from multinom_ui.what_if.curves import against_n, against_theta
from multinom_ui.what_if.profile import membership, profile
from multinom_ui.widgets import controls, frame
from multinom_ui.widgets.chart import live_chart

_LARGEST_TRIANGLE = 30
_CHECK_DRAWS = 100_000


def picture(model: Model, _: Answer) -> None:
    """The event on the pmf."""
    distribution, question = model.distribution, model.question
    if len(distribution.theta) == 3 and distribution.n <= _LARGEST_TRIANGLE:
        window = whole_window(distribution)
        shading = membership(distribution, question, window.outcomes)
        chart = shaded_outcomes(distribution, window, *shading)
    else:
        bars = remembered("profile", model, lambda: profile(distribution, question, model.seed))
        chart = shaded_bars(bars, question.condition is not None)
    live_chart(chart, key="shaded")


def trials(model: Model, _: Answer) -> None:
    """The probability against n, and the n that reaches the target."""
    distribution, question = model.distribution, model.question
    with frame.option_row():
        target = _target()

        def search() -> tuple[int, str]:
            try:
                found = first_reaching(distribution.theta, question, target, FULL_BUDGET / 2)
            except InputError as error:
                return 0, text.markdown(str(error))
            dips = " It need not rise steadily." * (not found.only_rises)
            return found.n, f"The chance first reaches {target:g} at **n = {found.n:,}**.{dips}"

        inputs = distribution.theta.tobytes(), distribution.labels, model.event, target
        needed, verdict = remembered("needed", inputs, search)
        st.markdown(verdict)
    if question.fixes_n:
        return
    curve = against_n(distribution, question, needed, model.seed)
    marks = {float(distribution.n): f"now: {distribution.n:,}", float(needed): f"needs {needed:,}"}
    summary = "Each point is the same question with another number of trials."
    chart = curve_chart(curve, "trials n", target, marks, summary, "trials n")
    live_chart(chart, key="against_n")


def one_theta(model: Model, _: Answer) -> None:
    """The probability against one θ."""
    distribution = model.distribution
    with frame.option_row():
        target = _target()
        st.markdown("Change θ of", width="content")
        j = settings.category("Category whose θ changes", "vary", distribution.labels)
    now, name = float(distribution.theta[j]), distribution.labels[j]
    curve = against_theta(distribution, model.question, j, model.seed)
    summary = f"As θ of {name} moves, the other categories keep their proportions."
    marks = {now: f"now: {text.share(now)}"}
    chart = curve_chart(curve, f"θ of {text.plotly(name)}", target, marks, summary, f"θ of {name}")
    live_chart(chart, key="against_theta")


def check(model: Model, answer: Answer) -> None:
    """The answer beside the event's share of random outcomes."""
    # Not the model's own seed, whose draws a simulated answer has already used.
    found = simulate(model.distribution, model.question, _CHECK_DRAWS, model.seed ^ 1)
    assert found.interval
    with st.container(horizontal=True, gap="large"):
        st.metric("Draws with the event", f"{found.hits:,} of {found.draws:,}", width="content")
        st.metric("Their share", chances.decimal(found), width="content")
    agrees = found.interval[0] <= answer.value <= found.interval[1]
    verdict = "holds the answer" if agrees else "misses the answer, as it will for 1 seed in 20"
    st.markdown(f"{chances.method(found)}, which **{verdict}**.")
    with frame.option_row():
        st.button("New seed", on_click=controls.new_seed)
        frame.link("Simulation", "Watch it converge", links.to_query(model))


def python(model: Model, answer: Answer) -> None:
    """A script that gives the same answer."""
    st.code(script(model, answer), wrap_lines=True)


def script(model: Model, answer: Answer) -> str:
    """Python for the question. Users' text appears only as string literals."""
    distribution, event = model.distribution, model.event or outcome_text(model.outcome)
    theta = f"parse_theta({model.texts['theta']!r})"
    if len(set(distribution.theta)) == 1 < len(distribution.theta):
        theta = f"[1 / {len(distribution.theta)}] * {len(distribution.theta)}"
    labels = f", labels={list(distribution.labels)!r}" * ("labels" in links.to_query(model))
    seed = f", rng={model.seed}" * (answer.method == "simulated")
    names = "Multinomial, " + "parse_theta, " * ("parse_theta" in theta) + "probability"
    return (
        f"from multinom_core import {names}\n\n"
        f"model = Multinomial({distribution.n}, {theta}{labels})\n"
        f"answer = probability(model, {event!r}{seed})\n"
        "print(answer.value, answer.method)"
    )


def _target() -> float:
    st.markdown("Target", width="content")
    typed = settings.text(
        "Target probability", "target", "0.95", label_visibility="collapsed", width=84
    )
    if not 0 < (target := parse_share(typed, "the target")) < 1:
        raise InputError(f"The target must lie between 0 and 1, such as 0.95, not {quote(typed)}.")
    return target
