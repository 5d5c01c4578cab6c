"""An event's simulated share, converging on its exact probability."""

import math

import streamlit as st

from multinom_core import convergence
from multinom_core.simulation import Convergence
from multinom_ui import chances, text
from multinom_ui.simulation.convergence_chart import convergence_chart, error_chart
from multinom_ui.simulation.tally import tally
from multinom_ui.simulation.tally_chart import tally_chart
from multinom_ui.state import session, settings
from multinom_ui.state.memory import progress_bar, remembered
from multinom_ui.state.model import Model
from multinom_ui.widgets import controls, frame
from multinom_ui.widgets.chart import live_chart
from multinom_ui.widgets.sliders import follows_the_sliders

VIEWS = ["One run", "Separate experiments", "The error", "Every outcome"]
DRAWS = [10**power for power in range(2, 8)]
DRAWS_WHILE_DRAGGING = 100_000

frame.start("Simulation")


def show_numbers(run: Convergence, within: int) -> None:
    answer = run.answer
    label = (
        f"{answer.method.capitalize()} chance that {text.markdown(text.short(answer.event, 48))}"
    )
    st.metric(
        label,
        chances.decimal(answer),
        width="content",
        help=text.markdown(answer.event) if len(answer.event) > 48 else None,
    )
    counted = f"{run.draws[-1]:,} draws" + " that met the condition" * bool(run.condition)
    st.metric(f"Share of {counted}", f"{run.estimate:.6g}", width="content")
    if answer.log_value > -math.inf:
        needed = chances.rough(run.log_draws_needed(within / 100), digits=4)
        st.metric(
            f"Draws for ±{within}%",
            needed,
            width="content",
            help="So that 95% of estimates are this close",
        )


@follows_the_sliders
def results(draws: int, runs: int, within: int) -> None:
    user = session.current()
    model: Model = user.model
    draws = draws if model == user.settled else min(draws, DRAWS_WHILE_DRAGGING)
    numbers = st.container(key="answer", horizontal=True, gap="large")
    with frame.open_tab(VIEWS) as view, frame.input_errors():
        separate, report = view == "Separate experiments", progress_bar("Drawing…")
        run = remembered(
            f"convergence {separate}",
            (model, draws, runs),
            lambda: convergence(
                model.distribution, model.question, draws, model.seed, runs, separate, report
            ),
        )
        with numbers:
            show_numbers(run, within)
        if view == "Every outcome":
            inputs = model.distribution, draws, model.seed
            chart = tally_chart(remembered("tally", inputs, lambda: tally(*inputs, report)))
        else:
            chart = error_chart(run) if view == "The error" else convergence_chart(run, separate)
        live_chart(chart, key="convergence")


left, right = frame.controls_and_results()
with left:
    controls.model()
    controls.event_box("Event, such as (7, 2, 3) or A > B")
    controls.event_refusal()
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        draws = settings.choice("Draws", "draws", DRAWS, 10_000, format_func="{:,}".format)
        runs = settings.choice("Runs", "runs", [1, 5, 20], width=76)
    with controls.seed_row():
        within = settings.choice("Accuracy", "within", [5, 1, 10, 20], format_func="±{}%".format)
with right:
    results(draws, runs, within)
