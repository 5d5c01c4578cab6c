"""The widgets for the model and for its views. The link is the truth, and each shows one part."""

from contextlib import nullcontext
from functools import partial
from itertools import combinations
from typing import Any

import streamlit as st

from multinom_core import LogitFit
from multinom_ui import text
from multinom_ui.regression.profile import profile_of, steps
from multinom_ui.regression.results import coefficient_names
from multinom_ui.regression.screen import DataScreen
from multinom_ui.regression.theory import as_in_programs
from multinom_ui.widgets.binding import menu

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
_MOST_CROSSED = 30


def choose_model(screen: DataScreen) -> None:
    """The response and the predictors. An example's layout is known, so it is among the rest."""
    link, columns = screen.link, list(screen.link.dataset.frame.columns)
    if link.own:
        _choose_layout(screen)
    if link.layout == "groups":
        _several(screen, "Response: a column of counts for each category", "response", columns)
    else:
        first = next(iter(link.response), None)
        with st.container(horizontal=True, key="roles"):
            screen.picker(
                st.selectbox,
                "Response",
                "category_column",
                first,
                lambda name: screen.set(response=(name,) if name else ()),
                options=columns,
            )
            if link.layout == "cells":
                others = [name for name in columns if name != first]
                take = partial(_set, screen, "counts")
                weights = link.roles.weights
                screen.picker(st.selectbox, "Counts", "counts", weights, take, options=others)
    if link.layout == "groups" and not link.dataset.credit:  # no example has such a column
        screen.picker(
            st.selectbox,
            "Out of: each row's number of cases",
            "trials",
            link.roles.trials,
            lambda name: screen.go(lambda link: link.out_of(name or "")),
            options=list(link.dataset.frame.select_dtypes("number").columns),
            index=None,
            placeholder="The sum of the counts",
        )
    free = [name for name in columns if name not in link.roles.columns]
    _several(screen, "Predictors", "predictors", free, placeholder="None: intercepts only")


def _choose_layout(screen: DataScreen) -> None:
    screen.picker(
        st.segmented_control,
        "Each row is",
        "layout",
        screen.link.layout,
        lambda layout: screen.go(lambda link: link.laid_out(layout)),
        options=list(_LAYOUTS),
        format_func=_LAYOUTS.get,
        required=True,
        width="stretch",
        help=_LAYOUT_HELP,
    )


def choose_terms(screen: DataScreen) -> None:
    """How the predictors enter the model."""
    link, frame = screen.link, screen.link.dataset.frame
    with _fold(screen, "Shape the predictors", link.interactions or link.categorical):
        numbers = [
            p for p in link.predictors if p in link.categorical or frame[p].dtype != "category"
        ]
        if numbers:
            _several(screen, "Treat as categories", "categorical", numbers)
        chosen = set(map(frozenset, link.interactions))
        pairs = combinations(link.predictors[:_MOST_CROSSED], 2)
        if offered := [*link.interactions, *(p for p in pairs if frozenset(p) not in chosen)]:
            offered.sort(key=lambda pair: sorted(map(link.predictors.index, pair)))
            _several(screen, "Interactions", "interactions", offered, format_func=" × ".join)


def choose_coding(screen: DataScreen, fit: LogitFit | None) -> None:
    """The reference, the baselines and the method. Without a fit, a choice can still be undone."""
    link, first = screen.link, 0 if fit else None
    is_used = link.reference or link.baselines or link.method != "auto"
    with _fold(screen, "Reference, baselines and method", is_used):
        if fit or link.reference:
            screen.picker(
                st.selectbox,
                "Reference category",
                "reference",
                fit.reference if fit else link.reference,
                partial(_set, screen, "reference"),
                options=fit.categories if fit else [link.reference],
                index=first,
            )
        for name, level in fit.design.baselines.items() if fit else link.baselines:
            screen.picker(
                st.selectbox,
                text.markdown(f"Baseline of {name}"),
                f"baseline {name}",
                level,
                partial(_set_pair, screen, "baselines", name),
                options=fit.design.levels[name] if fit else [level],
                index=first,
            )
        screen.select("Method", "method", _METHODS, format_func=_METHODS.get)
        if not link.own:
            _choose_layout(screen)


def view_options(screen: DataScreen, fit: LogitFit) -> None:
    """The widgets in the row above the open view."""
    link, small = screen.link, {"label_visibility": "collapsed", "width": 190}
    if link.tab == "Model" and len(link.predictors) > 1:
        screen.select(
            "Chart against", "against", link.predictors, format_func="By {}".format, **small
        )
        with st.popover("Other predictors"):
            choose_profile(screen, fit, but=link.against)
    if link.tab == "Odds ratios":
        names, place = coefficient_names(link)
        take, small["width"] = partial(_set, screen, "coefficient"), 340
        screen.picker(st.selectbox, "In words", "words", names[place], take, options=names, **small)
    if link.tab == "Textbook":
        menu(
            "Code it as in",
            "program",
            list(as_in_programs(link)),
            lambda program: screen.go(lambda link: as_in_programs(link)[program]),
        )


def choose_profile(screen: DataScreen, fit: LogitFit, but: str | None = None) -> None:
    """A box for each predictor's value, which starts at a typical one."""
    step = screen.link.analysis.result(steps)
    with nullcontext() if but else st.container(horizontal=True, key="profile"):
        for name, value in profile_of(screen.link).items():
            if name == but:
                continue
            label, take = (
                text.markdown(text.short(name, 40)),
                partial(_set_pair, screen, "at", name),
            )
            if levels := fit.design.levels[name]:
                screen.picker(st.selectbox, label, f"level {name}", value, take, options=levels)
            else:
                looks = {"step": step[name], "format": "%.12g"}
                screen.picker(st.number_input, label, f"value {name}", value, take, **looks)


def _fold(screen: DataScreen, label: str, is_used: object) -> Any:
    """It starts open if the link uses it. After that it is the user's to open and close."""
    return st.expander(label, st.session_state.setdefault(screen.key(label), bool(is_used)))


def _several(screen: DataScreen, label: str, name: str, options: list[Any], **looks: Any) -> None:
    screen.widget(st.multiselect, label, name, options=options, **{"placeholder": "None", **looks})


def _set(screen: DataScreen, name: str, value: object) -> None:
    screen.set(**{name: value})


def _set_pair(screen: DataScreen, parameter: str, name: str, value: object) -> None:
    screen.go(lambda link: link.with_pair(parameter, name, value))
