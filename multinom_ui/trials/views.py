"""Drawing trials one by one, and counting the orders in which they can come."""

import math
from dataclasses import dataclass
from functools import partial
from itertools import islice

import streamlit as st

from multinom_core.errors import counted, whole_number
from multinom_core.ranking import most_likely
from multinom_core.trials import MAX_SEQUENCE, Trials, draw_trials, orderings
from multinom_ui import text
from multinom_ui.state import session, settings
from multinom_ui.state.model import Model
from multinom_ui.trials import chips
from multinom_ui.trials.falling_chart import falling_trials
from multinom_ui.widgets import frame
from multinom_ui.widgets.chart import live_chart
from multinom_ui.working import pmf_working

_MOST_CHIPS = 40
_MOST_ORDERINGS = 60


@dataclass
class _Run:
    """The n that the sequence began with, and the trials that are still to be seen falling."""

    n: int
    new: int = 0
    presses: int = 0

    def draw(self, before: int, after: int) -> None:
        after = min(after, MAX_SEQUENCE)
        self.new, self.presses = max(after - before, 0), self.presses + 1
        settings.write(drawn=str(after))


def draw(model: Model) -> None:
    """The sequence, its count vector, and observed beside expected shares."""
    distribution, labels = model.distribution, model.distribution.labels
    run: _Run = st.session_state.setdefault("run", _Run(distribution.n))
    if run.n != distribution.n and not session.current().shows_the_link:
        settings.forget("drawn")
    run.n = distribution.n
    parse = partial(whole_number, name="It", lowest=0, highest=MAX_SEQUENCE)
    drawn = settings.read("drawn", parse, min(distribution.n, MAX_SEQUENCE))
    trials = draw_trials(distribution, drawn, rng=model.seed)
    with frame.option_row():
        for more in (1, 10, 1000):
            st.button(
                f"Draw {more:,}",
                type="primary",
                disabled=drawn == MAX_SEQUENCE,
                on_click=run.draw,
                args=(drawn, drawn + more),
            )
        st.button("Clear", on_click=run.draw, args=(drawn, 0))
        st.container(key="headline", width="content").markdown(
            f"**{counted(drawn, 'trial')}: y = {text.outcome(trials.counts())}**", width="content"
        )
    latest = trials.sequence[-_MOST_CHIPS:].tolist()
    strip = chips.sequence(latest, labels) or "No trials yet. Draw one."
    story, family = st.container(key="sequence").columns([3, 2])
    story.html(f'<div class="sequence"><div>{strip}</div></div>')
    story.text(_lesson(trials))
    family.html(chips.family_map(drawn, len(labels)))
    live_chart(falling_trials(trials, run.new), key="trials", play_once=run.presses)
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
        return f"A sequence stops at {MAX_SEQUENCE:,} trials. Clear it to draw again."
    return f"Each trial is a {one}. Forget their order, and the counts are {many}."


def coefficient(model: Model) -> None:
    """Every ordering of a few trials that gives the same counts."""
    labels = model.distribution.labels
    with frame.option_row():
        n = settings.choice(
            "Trials",
            "size",
            range(2, 7),
            default=4,
            widget=st.segmented_control,
            required=True,
            format_func="{} trials".format,
            label_visibility="collapsed",
        )
        small = model.with_n(n).distribution
        choices = most_likely(small, 30)
        names = [
            ", ".join(f"{counts[j]} × {labels[j]}" for j in counts.nonzero()[0])
            for counts in choices
        ]
        counts = choices[settings.category("Counts", "rank", names, width="stretch")]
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
    st.html(
        f'<ol class="orderings" tabindex="0" aria-label="Orderings">{"".join(listed)}{more}</ol>'
    )
    chance = text.pmf(small, counts)
    st.markdown(f"{pmf_working(small, counts)} = **{chance}**")
