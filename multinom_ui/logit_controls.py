"""Pickers for the regression model. The model is the truth, and each picker only shows its part."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from multinom_core import LogitFit, LogitModel
from multinom_ui.data_source import Data


def choose_model(data: Data) -> None:
    """Pickers for the response, its counts and the predictors."""
    model, columns = data.model, list(data.frame.columns)
    countable = {*data.frame.select_dtypes("number").columns, model.weights}
    _picker(
        st.multiselect,
        "Response: a column, or one of counts for each category",
        data,
        "response",
        columns,
    )
    if len(model.response) == 1:
        _picker(
            st.selectbox,
            "Counts",
            data,
            "weights",
            [name for name in columns if name in countable and name not in model.response],
            index=None,
            placeholder="None: each row is one case",
        )
    free = [name for name in columns if name not in (*model.response, model.weights)]
    _picker(
        st.multiselect, "Predictors", data, "predictors", free, placeholder="None: intercepts only"
    )


def choose_coding(data: Data, fit: LogitFit | None) -> None:
    """Pickers for the reference category, and for predictors to treat as categories."""
    if fit:
        _picker(
            st.selectbox, "Reference category", data, "reference", fit.categories, fit.reference
        )
    levels = fit.design.levels if fit else {}
    could_be = [
        p for p in data.model.predictors if p in data.model.categorical or not levels.get(p)
    ]
    if could_be:
        _picker(
            st.multiselect, "Treat as categories", data, "categorical", could_be, placeholder="None"
        )


def changed(model: LogitModel, part: str, value: Any) -> LogitModel:
    """The model with one part changed, and without the choices that this makes void."""
    value = tuple(value) if isinstance(value, list) else value
    model = LogitModel(**{**vars(model), part: value})
    if part == "response":
        weights = None if model.weights in model.response else model.weights
        model = replace(model, reference=None, weights=weights)
    predictors = tuple(p for p in model.predictors if p not in (*model.response, model.weights))
    categorical = tuple(name for name in model.categorical if name in predictors)
    return replace(model, predictors=predictors, categorical=categorical)


def _picker(
    widget: Callable[..., object],
    label: str,
    data: Data,
    part: str,
    choices: Sequence[str],
    default: str | None = None,
    **options: Any,
) -> None:
    def take() -> None:
        data.model = changed(data.model, part, st.session_state[part])

    value = getattr(data.model, part)
    st.session_state[part] = list(value) if isinstance(value, tuple) else value or default
    if widget is st.multiselect:
        options |= {"select_all": False, "wrap": True}
    widget(label, choices, key=part, on_change=take, **options)
