"""Two ways to a smaller multinomial: fix one count, or merge categories."""

from dataclasses import replace

import numpy as np
import streamlit as st

from multinom_core import InputError, Multinomial
from multinom_core.errors import whole_number
from multinom_ui import text
from multinom_ui.distribution.pmf_chart import Scene, pmf_chart, slice_chart
from multinom_ui.state import session, settings
from multinom_ui.state.model import Model
from multinom_ui.widgets import frame
from multinom_ui.widgets.chart import live_chart


def fix_a_count(model: Model) -> None:
    """One slice of the pmf, and the conditional distribution that it is."""
    distribution, labels = _with_several_categories(model), model.distribution.labels
    with frame.option_row():
        st.text("Fix")
        fixed = settings.category("Fix", "fix", labels, default=len(labels) - 1)
        label, user = labels[fixed], session.current()
        st.text("at")
        # Like the other boxes, this one changes only when a slider is let go.
        st.session_state["fixed_count"] = int(user.settled.outcome[fixed])
        st.number_input(
            "at the count",
            0,
            user.settled.distribution.n,
            key="fixed_count",
            label_visibility="collapsed",
            width=140,
            on_change=lambda: user.settle(
                user.model.with_counts({fixed: st.session_state["fixed_count"]})
            ),
        )
    count, others = int(model.outcome[fixed]), np.delete(model.outcome, fixed)
    conditional = distribution.given({fixed: count})
    chance = text.pmf(conditional, others)
    st.text(
        f"Given {label} = {count:,}, the other counts are multinomial with "
        f"{text.parameters(conditional)}. {text.outcome(others)} now has probability {chance}."
    )
    chart = slice_chart(Scene(distribution, model.outcome), fixed, conditional)
    live_chart(chart, key="conditional")


def merge(model: Model) -> None:
    """The multinomial that is left when categories count as one."""
    labels = _with_several_categories(model).labels
    with frame.option_row():

        def positions(typed: str) -> list[int]:
            places = (whole_number(j, "A category", 1, len(labels)) for j in typed.split(",") if j)
            return [place - 1 for place in dict.fromkeys(places)]

        last_two = [*range(len(labels))[-2:]] if model.preset and len(labels) > 2 else []
        chosen = settings.read("merge", positions, last_two)
        st.multiselect(
            "Categories to merge",
            range(len(labels)),
            format_func=labels.__getitem__,
            placeholder="Categories to merge",
            label_visibility="collapsed",
            select_all=False,
            wrap=True,
            **settings.shown_as("merge", chosen, lambda new: ",".join(str(j + 1) for j in new)),
        )
        smaller = model.merged(chosen)
        settle, is_same = session.current().settle, len(chosen) < 2
        st.button("Make it the model", disabled=is_same, on_click=settle, args=(smaller,))
    merged, outcome = smaller.distribution, smaller.outcome
    chance = text.pmf(merged, outcome)
    st.text(
        "Choose two or more categories, to count them as one."
        if is_same
        else f"Merging adds the θs and leaves a multinomial, with {text.parameters(merged)}. "
        f"The outcome becomes {text.outcome(outcome)}, with probability {chance}."
    )
    palette = [*(j for j in range(len(labels)) if j not in chosen), *chosen[:1]]
    # The merged category stands last, and is the one to look at.
    pair = (0, 1) if len(palette) <= 3 else (0, len(palette) - 1)
    chart = pmf_chart(Scene(merged, outcome, palette=palette), pair)
    live_chart(replace(chart, locate=None), key="merged")


def _with_several_categories(model: Model) -> Multinomial:
    if len(model.outcome) == 1:
        raise InputError("This needs at least two categories. Add one.")
    return model.distribution
