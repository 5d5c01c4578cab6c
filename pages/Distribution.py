"""The joint pmf under the sliders, and the probability of one outcome."""

import streamlit as st

from multinom_ui.distribution.link import marginal_groups
from multinom_ui.distribution.page import PAGE
from multinom_ui.widgets.model_examples import model_examples
from multinom_ui.widgets.screen import Screen

screen = Screen(PAGE)
link = screen.link
labels = link.labels

story, controls, results = screen.columns()
with story:
    model_examples(screen)
with controls:
    screen.controls()
with results:
    screen.tabs()
    with screen.options():
        if link.tab == "Joint pmf" and len(labels) > 3:
            screen.category("First category", "first", labels)
            screen.category("Second category", "second", labels, without=link.first)
        if link.tab == "Joint pmf" and len(labels) > 2:
            screen.toggle("3-D", "relief")
        if link.tab == "Marginals" and len(groups := marginal_groups(link)) > 1:
            name = "Categories {}".format
            screen.select(
                "Which", "group", groups, format_func=name, label_visibility="collapsed", width=200
            )
        if link.tab in ("Joint pmf", "Marginals"):
            screen.toggle("Normal approximation", "normal")
        if link.tab == "Fix a count":
            screen.category("The count to fix", "fix", labels)
        if link.tab == "Merge":
            screen.widget(
                st.multiselect,
                "Categories to merge",
                "merge",
                options=range(len(labels)),
                format_func=labels.__getitem__,
                placeholder="Categories to merge",
                label_visibility="collapsed",
                select_all=False,
                width=300,
            )
    screen.picture()
