"""Pickers for the model and the profile. The choices are the truth; a picker shows one part."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from typing import Any

import streamlit as st

from multinom_core import LogitFit
from multinom_ui import text
from multinom_ui.regression.profile import Profile, steps, still_valid, typical_profile
from multinom_ui.regression.source import Data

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


def picker(
    widget: Callable[..., object],
    label: str,
    key: str,
    value: object,
    take: Callable[[Any], None],
    **options: Any,
) -> None:
    """A widget that shows this value, and hands a new one to `take`."""
    if widget is st.multiselect:
        options |= {"select_all": False, "wrap": True}
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(label, key=key, on_change=lambda: take(st.session_state[key]), **options)


def choose_model(data: Data) -> None:
    """Pickers for the layout, the response, its counts and the predictors."""
    model, layout, columns = data.choices.model, data.choices.layout, list(data.frame.columns)
    _part(
        st.segmented_control,
        "Each row is",
        data,
        "layout",
        list(_LAYOUTS),
        format_func=_LAYOUTS.get,
        required=True,
        width="stretch",
        help=_LAYOUT_HELP,
    )
    if layout == "groups":
        _part(
            st.multiselect,
            "Response: a column of counts for each category",
            data,
            "response",
            columns,
        )
        if data.table:  # no example has such a column
            numbers = list(data.frame.select_dtypes("number").columns)
            label, hint = "Out of: each row's number of cases", "The sum of the counts"
            _part(st.selectbox, label, data, "trials", numbers, index=None, placeholder=hint)
    else:
        with st.container(horizontal=True, key="roles"):
            first = next(iter(model.response), None)
            picker(
                st.selectbox,
                "Response",
                "category_column",
                first,
                lambda name: data.change("response", (name,) if name else ()),
                options=columns,
            )
            if layout == "cells":
                others = [name for name in columns if name != first]
                _part(st.selectbox, "Counts", data, "weights", others)
    free = [name for name in columns if name not in (*model.response, model.weights, model.trials)]
    _part(
        st.multiselect, "Predictors", data, "predictors", free, placeholder="None: intercepts only"
    )


def choose_coding(data: Data, fit: LogitFit | None) -> None:
    """Pickers for the rest. Without a fit, those that need one can still undo a choice."""
    model = data.choices.model
    if fit or model.reference:
        names = fit.categories if fit else [model.reference]
        shown = fit.reference if fit else model.reference
        take, clearable = partial(data.change, "reference"), 0 if fit else None
        picker(
            st.selectbox,
            "Reference category",
            "reference",
            shown,
            take,
            options=names,
            index=clearable,
        )
    is_used = bool(model.interactions or model.categorical or model.baselines)
    more = st.expander(
        "Interactions, baselines, method",
        st.session_state.setdefault("more", is_used or data.choices.method != "auto"),
    )
    with more:
        pairs = list(combinations(model.predictors[:_MOST_CROSSED], 2))
        if pairs:
            chosen = {frozenset(each) for each in model.interactions}
            offered = [*model.interactions, *(p for p in pairs if frozenset(p) not in chosen)]
            offered.sort(key=lambda pair: sorted(map(model.predictors.index, pair)))
            _part(
                st.multiselect,
                "Interactions",
                data,
                "interactions",
                offered,
                format_func=" × ".join,
                placeholder="None",
            )
        levels = fit.design.levels if fit else {}
        if numbers := [p for p in model.predictors if p in model.categorical or not levels.get(p)]:
            _part(
                st.multiselect,
                "Treat as categories",
                data,
                "categorical",
                numbers,
                placeholder="None",
            )
        for place, (name, level) in enumerate(
            fit.design.baselines.items() if fit else model.baselines
        ):
            picker(
                st.selectbox,
                text.markdown(f"Baseline of {name}"),
                f"baseline{place}",
                level,
                partial(_set_pair, data, "baselines", model.baselines, name),
                options=levels.get(name) or [level],
                index=0 if fit else None,
            )
        _part(st.selectbox, "Method", data, "method", list(_METHODS), format_func=_METHODS.get)


def choose_profile(data: Data, fit: LogitFit, but: str | None = None) -> Profile:
    """A box for each predictor's value, which starts at a typical one."""
    profile, chosen = (
        dict(data.result(typical_profile)),
        still_valid(fit, dict(data.choices.profile)),
    )
    for place, (name, levels) in enumerate(fit.design.levels.items()):
        take = partial(_set_pair, data, "profile", data.choices.profile, name)
        label = text.markdown(text.short(name, 40))
        if levels:
            profile[name] = chosen.get(name, profile[name])
            if name != but:
                picker(st.selectbox, label, f"level{place}", profile[name], take, options=levels)
        else:
            step = data.result(steps)[name]
            profile[name] = chosen.get(name, round(float(profile[name]) / step, 2) * step)
            if name != but:
                picker(
                    st.number_input,
                    label,
                    f"value{place}",
                    profile[name],
                    take,
                    step=step,
                    format="%.12g",
                )
    return profile


def _set_pair(data: Data, part: str, pairs: Sequence[Any], name: str, value: object) -> None:
    data.change(
        part, [pair for pair in {**dict(pairs), name: value}.items() if pair[1] is not None]
    )


def _part(
    widget: Callable[..., object],
    label: str,
    data: Data,
    part: str,
    options: list[Any],
    **looks: Any,
) -> None:
    value = (vars(data.choices) | vars(data.choices.model))[part]
    shown = list(value) if isinstance(value, tuple) else value
    picker(widget, label, part, shown, partial(data.change, part), options=options, **looks)
