"""The widgets for the model and for its views. The link is the truth, and each shows one part."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import Any

import streamlit as st

from multinom_core import LogitFit
from multinom_core.logit.fit import Fit
from multinom_ui import text
from multinom_ui.regression import edits, levels
from multinom_ui.regression.labels import told_apart
from multinom_ui.regression.link import RegressionLink
from multinom_ui.regression.profile import steps
from multinom_ui.regression.results import coefficient_names
from multinom_ui.regression.screen import DataScreen, pair
from multinom_ui.regression.theory import as_in_programs
from multinom_ui.widgets.binding import bound, menu

Looks = dict[str, Any]

_LAYOUTS = {"cases": "a case", "cells": "a cell", "groups": "a group"}
_LAYOUT_HELP = (
    "**A case:** one column names its category. **A cell:** another column says how many cases "
    "it stands for. **A group:** each category has a column of counts."
)
_METHODS = {
    "auto": "Maximum likelihood; Firth's if separated",
    "ml": "Maximum likelihood only",
    "firth": "Firth's penalised fit",
}
_SHAPES = {
    "numbers": "a number",
    "log": "its log",
    "quadratic": "a quadratic",
    "categories": "categories",
    "score": "scores 0, 1, 2, … for its levels in order",
}
_MOST_SHAPED = 30


def choose_model(screen: DataScreen) -> None:
    """The response and the predictors. An example's layout is known, so it is among the rest."""
    link, frame = screen.link, screen.link.dataset.frame
    if not link.dataset.example:
        _choose_layout(screen)
    if link.layout == "groups":
        screen.pick("Response: its columns of counts", "response", link.response, frame)
    else:
        first = next(iter(link.response), None)
        with st.container(horizontal=True, key="roles"):
            screen.pick("Response", "category_column", first, frame, edits.explaining)
            if link.layout == "cells":
                others = (name for name in frame if name != first)
                screen.pick("Counts", "counts", link.roles.weights, others)
    if link.layout == "groups" and not link.dataset.example:  # no example has such a column
        label, numbers = "Out of: each row's number of cases", frame.select_dtypes("number")
        looks: Looks = {"index": None, "placeholder": "The sum of the counts"}
        screen.pick(label, "trials", link.roles.trials, numbers, edits.out_of, **looks)
    taken = link.roles.columns
    free = (name for name in frame if name not in taken)
    screen.pick("Predictors", "predictors", link.predictors, free)


def _choose_layout(screen: DataScreen) -> None:
    def take(layout: str) -> None:
        screen.go(lambda link: edits.laid_out(link, layout))

    looks = {"options": list(_LAYOUTS), "format_func": _LAYOUTS.get, "help": _LAYOUT_HELP}
    shown = screen.link.layout
    bound(st.segmented_control, "Each row is", "layout", shown, take, required=True, **looks)


def offer_better_model(screen: DataScreen) -> None:
    """The next step of an example's story."""
    example = screen.link.dataset.example
    if example and example.better:
        step = partial(screen.go, edits.improved)
        is_taken = bool(screen.link.transforms)
        st.button(example.better[0], "better", type="primary", on_click=step, disabled=is_taken)


def choose_kind(screen: DataScreen, fit: Fit | None) -> str | None:
    """Proportional odds, where the response may have an order. Gives the column that it orders."""
    link, example = screen.link, screen.link.dataset.example
    is_usual = bool(example and link.response == example.model.response)
    if link.ordinal or (link.may_be_ordered and fit and len(fit.categories) > 2):
        screen.toggle("Ordered response: proportional odds", "ordinal")
    if link.ordinal and link.response and not is_usual:
        levels.choose_order(screen, link.response_name, "The response, from lowest to highest")
        return link.response_name
    return None


def choose_terms(screen: DataScreen) -> None:
    """How the predictors enter the model."""
    link = screen.link
    is_used = link.categorical or link.transforms or link.interactions
    with screen.fold("Logs, scores and interactions", is_used):
        for name in link.predictors[:_MOST_SHAPED]:
            is_numbers = link.dataset.has_numbers(name)
            label, shapes = f"Take {name} as", _SHAPES if is_numbers else ["categories", "score"]
            change, shape = partial(edits.with_shape, name=name), link.shape(name)
            screen.pick(label, f"shape {name}", shape, shapes, change, format_func=_SHAPES.get)
        chosen = set(map(frozenset, link.interactions))
        pairs = combinations(link.predictors[:_MOST_SHAPED], 2)
        if offered := [*link.interactions, *(p for p in pairs if frozenset(p) not in chosen)]:
            offered.sort(key=lambda names: sorted(map(link.predictors.index, names)))
            cut = told_apart(link.predictors, 16)
            looks: Looks = {"format_func": lambda names: " × ".join(cut[name] for name in names)}
            screen.pick("Interactions", "interactions", link.interactions, offered, **looks)


def choose_coding(screen: DataScreen, fit: Fit | None) -> None:
    """The reference, the baselines and the method. Without a fit, a choice can still be undone."""
    link, first = screen.link, 0 if fit else None
    is_used = link.reference or link.baselines or link.method != "auto"
    with screen.fold("Reference, baselines and method", is_used):
        if isinstance(fit, LogitFit):
            screen.pick("Reference category", "reference", fit.reference, fit.categories)
        elif link.reference and not link.ordinal:
            screen.select("Reference category", "reference", [link.reference], index=None)
        for name, level in fit.design.baselines.items() if fit else link.baselines:
            if link.shape(name) != "score":
                label, options = f"Baseline of {name}", fit.design.levels[name] if fit else [level]
                change = pair("baselines", name)
                screen.pick(label, f"baseline {name}", level, options, change, index=first)
        if not link.ordinal:
            screen.select("Method", "method", _METHODS, format_func=_METHODS.get)
        if link.dataset.example:
            _choose_layout(screen)


def view_options(screen: DataScreen, fit: Fit) -> None:
    """The widgets in the row above the open view."""
    link = screen.link
    if link.tab == "Model" and len(link.predictors) > 1:
        with st.popover("Chart", key="chart"):
            screen.pick("Chart against", "against", link.against, link.predictors)
            if link.panel_choices:
                label = "Side by side, for each level of"
                screen.pick(
                    label, "by", link.by, link.panel_choices, index=None, placeholder="None"
                )
            if others := [name for name in link.predictors if name not in (link.against, link.by)]:
                st.caption("Hold the others at")
                choose_profile(screen, fit, others)
    if link.tab == "Compare":
        label, keep = "Keep this model", RegressionLink.keeping
        looks: Looks = {} if link.kept else {"type": "primary"}
        st.button(label, key="keep", on_click=screen.go, args=(keep,), **looks)
    if link.tab == "Odds ratios" and (link.predictors or not link.ordinal):
        names, place = coefficient_names(link)
        looks = {"format_func": told_apart(names, 55).get, "label_visibility": "collapsed"}
        screen.pick("In words", "coefficient", names[place], names, width=420, **looks)
    if link.tab == "Textbook" and not link.ordinal:

        def recode(program: str) -> None:
            screen.go(lambda link: as_in_programs(link)[program])

        menu("Code it as in", "program", list(as_in_programs(link)), recode)


def choose_profile(screen: DataScreen, fit: Fit, names: Sequence[str]) -> None:
    """A box for each of these predictors' values, which starts at a typical one."""
    profile, step = screen.link.profile, screen.link.analysis.result(steps)

    def take(name: str, value: float) -> None:
        screen.go(lambda link: edits.with_pair(link, "at", name, value))

    for name in names:
        if options := fit.design.levels[name]:
            screen.pick(name, f"level {name}", profile[name], options, pair("at", name))
        else:
            label, looks = text.markdown(name), {"step": step[name], "format": "%.12g"}
            bound(
                st.number_input, label, f"value {name}", profile[name], partial(take, name), **looks
            )
