"""Typed or pasted counts, tested against a θ, or several groups against each other."""

from typing import Any

import streamlit as st

from multinom_core.tables.groups import GroupCounts
from multinom_core.tables.problem import Problem
from multinom_ui.counts.examples import EXAMPLES
from multinom_ui.counts.link import ALPHAS, HYPOTHESES, MOST_FITTED, TARGETS, CountsLink
from multinom_ui.counts.page import PAGE
from multinom_ui.counts.verdict import STATISTIC_NAMES
from multinom_ui.widgets.binding import bound
from multinom_ui.widgets.screen import Screen

MOST_CHOICES = 1000

screen = Screen(PAGE)
link = screen.link
problem = link.understood.problem
has_groups, is_one_set = isinstance(problem, GroupCounts), isinstance(problem, Problem)


def pair_menus(word: str) -> None:
    pair = link.pair
    places = sorted({*range(len(link.labels))[:MOST_CHOICES], *pair})

    def menu(label: str, name: str, chosen: int, other: int) -> None:
        def take(j: int) -> None:  # choosing the other one swaps them
            first, second = reversed(pair) if j == other else pair
            screen.set(**{"first": first, "second": second, name: j})

        bound(
            st.selectbox,
            label,
            name,
            chosen,
            take,
            options=places,
            format_func=link.labels.__getitem__,
            label_visibility="collapsed",
            width=140,
        )

    with st.container(horizontal=True, vertical_alignment="center", width="content", wrap=False):
        menu("First category", "first", *pair)
        st.markdown(word, width="content")
        menu("Second category", "second", *reversed(pair))


story, controls, results = screen.columns()
with story:
    screen.examples(EXAMPLES, CountsLink.opened, link.story)
    screen.controls()
with controls:
    if not has_groups:
        bound(
            st.selectbox,
            "Hypothesis",
            "against",
            link.hypothesis,
            lambda kind: screen.go(lambda now: now.with_hypothesis(kind)),
            options=[kind for kind in HYPOTHESES if kind != "pasted" or kind == link.hypothesis],
            format_func=HYPOTHESES.get,
        )
    screen.controls("question")
    with st.container(key="test-options").expander("Statistic, level and fitted parameters"):
        screen.select("Statistic", "stat", STATISTIC_NAMES, format_func=STATISTIC_NAMES.get)
        screen.select("Significance level α", "alpha", ALPHAS)
        if not has_groups and link.hypothesis != "hardy-weinberg":
            label = "Parameters of θ that were fitted to these counts"
            screen.widget(st.number_input, label, "fitted", min_value=0, max_value=MOST_FITTED)
with results:
    screen.tabs()
    with screen.options():
        if is_one_set and link.tab == "Lead":
            pair_menus("against")
        if is_one_set and link.tab == "Likelihood" and len(link.labels) > 3:
            pair_menus("and")
        if is_one_set and link.tab == "Power":
            looks: dict[str, Any] = {"label_visibility": "collapsed", "width": 210}
            screen.select(
                "Target power", "target", TARGETS, format_func="Target power {:.0%}".format, **looks
            )
    screen.picture()
