"""Drawing trials one by one, and counting the orders in which they can come."""

import math
from dataclasses import dataclass
from itertools import islice

import streamlit as st

from multinom_core.errors import counted
from multinom_core.ranking import most_likely
from multinom_core.trials import MAX_SEQUENCE, Trials, draw_trials, orderings
from multinom_ui import chips, frame, text
from multinom_ui.chart import live_chart
from multinom_ui.figures.trials import falling_trials
from multinom_ui.model import Model
from multinom_ui.working import pmf_working

_MOST_CHIPS = 40
_MOST_ORDERINGS = 60


@dataclass
class _Run:
    """How many trials are drawn. It starts at the model's n, and again whenever that changes."""

    n: int
    drawn: int
    new: int = 0
    presses: int = 0

    def add(self, more: int) -> None:
        self.new = min(more, MAX_SEQUENCE - self.drawn)
        self.drawn += self.new
        self.presses += 1

    def reset(self) -> None:
        self.drawn = self.new = 0


def draw(model: Model) -> None:
    """The sequence, its count vector, and observed beside expected shares."""
    distribution, labels = model.distribution, model.distribution.labels
    run: _Run | None = st.session_state.get("run")
    if run is None or run.n != distribution.n:
        presses = run.presses if run else 0
        run = _Run(distribution.n, min(distribution.n, MAX_SEQUENCE), presses=presses)
        st.session_state["run"] = run
    trials = draw_trials(distribution, run.drawn, rng=model.seed)
    with frame.option_row():
        for more in (1, 10, 1000):
            full = run.drawn == MAX_SEQUENCE
            st.button(
                f"Draw {more:,}", type="primary", disabled=full, on_click=run.add, args=(more,)
            )
        st.button("Reset", on_click=run.reset)
        st.markdown(
            f"#### {counted(run.drawn, 'trial')}: y = {text.outcome(trials.counts())}",
            width="content",
            anchors=False,
        )
    latest = trials.sequence[-_MOST_CHIPS:].tolist()
    strip = chips.sequence(latest, labels) or "No trials yet. Draw one."
    story, family = st.columns([3, 2])
    story.html(f'<div class="sequence"><div>{strip}</div></div>')
    story.text(_lesson(trials))
    family.html(chips.family_map(run.drawn, len(labels)))
    live_chart(falling_trials(trials, run.new), key="trials", room_for=410, play_once=run.presses)
    run.new = 0


def _lesson(trials: Trials) -> str:
    theta, labels = trials.distribution.theta, trials.distribution.labels
    one, many = ("Bernoulli", "binomial") if len(labels) == 2 else ("Multinoulli", "multinomial")
    if len(trials.sequence) == 1:
        j = trials.sequence[0]
        return (
            f"One trial is a {one}: y has a single 1, for {labels[j]} (θ = {text.share(theta[j])})."
        )
    if len(trials.sequence) == MAX_SEQUENCE:
        return f"A sequence stops at {MAX_SEQUENCE:,} trials. Reset to draw again."
    return f"Each trial is a {one}. Forget their order, and the counts are {many}."


def coefficient(model: Model) -> None:
    """Every ordering of a few trials that gives the same counts."""
    labels = model.distribution.labels
    with frame.option_row():
        n = st.segmented_control(
            "Trials",
            range(2, 7),
            default=4,
            required=True,
            format_func="n = {}".format,
            label_visibility="collapsed",
        )
        small = model.with_n(n).distribution
        choices = most_likely(small, 30)
        names = [
            ", ".join(f"{counts[j]} × {labels[j]}" for j in counts.nonzero()[0])
            for counts in choices
        ]
        chosen = st.selectbox("Counts", names, key=f"counts_of_{n}", label_visibility="collapsed")
        counts = choices[names.index(chosen)]
    log_number, log_each = small.log_factors(counts)
    number, each = round(math.exp(log_number)), text.probability(log_each, small.is_certain, 4)
    st.markdown(
        f"**{counted(number, 'ordering')}** of these counts. Each multiplies the same θs, so each "
        f"has probability **{each}**. The coefficient counts them."
    )
    listed = [
        f"<li>{chips.sequence(order, labels)}</li>"
        for order in islice(orderings(counts.tolist()), _MOST_ORDERINGS)
    ]
    more = f"<li>and {number - len(listed):,} more</li>" * (number > len(listed))
    st.html(f'<ol class="orderings" tabindex="0">{"".join(listed)}{more}</ol>')
    chance = text.pmf(small, counts)
    st.markdown(f"{pmf_working(small, counts)} = **{chance}**")
