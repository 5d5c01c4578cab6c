"""Sliders for β, with no data: straight log-odds turn into probability curves."""

import numpy as np
import streamlit as st

from multinom_core import InputError
from multinom_core.logit.sandbox import logit_lines
from multinom_ui.plotting.chart import INK, category_colour
from multinom_ui.regression.address import number_within
from multinom_ui.regression.curve_chart import sandbox_chart
from multinom_ui.state import settings
from multinom_ui.widgets.chart import live_chart
from multinom_ui.widgets.number_sliders import Slider, number_sliders
from multinom_ui.widgets.sliders import follows_the_sliders

_LIMIT = 4
_BETA: tuple[float, ...] = 1, 1, -1, 2.5
_X = 0.5
_LABELS = "B intercept", "B slope", "C intercept", "C slope"
STORY = "Three categories, one predictor x, and no data: you choose β."
_RULE = r"""
$\theta_j = \dfrac{e^{\eta_j}}{1 + e^{\eta_B} + e^{\eta_C}}$, with log-odds $\eta_j$.

A is the reference, so its log-odds are 0. Where two lines cross, so do their curves.

A θ can fall although its slope is positive: give B a positive slope, and C a steeper one.
"""


def controls() -> None:
    """The sliders."""
    number_sliders(_sliders, _move)
    st.markdown(_RULE)


@follows_the_sliders
def picture() -> None:
    """The lines and the curves, with the working at one x."""
    *beta, x = _values()
    lines, here = logit_lines(beta, np.linspace(-_LIMIT, _LIMIT, 161)), logit_lines(beta, [x])
    equations = (
        rf"${{\log(\theta_{name}/\theta_A) = {intercept:zg} {slope:+zg}\,x}}$"
        for name, intercept, slope in zip("BC", beta[::2], beta[1::2], strict=True)
    )
    st.markdown(" &emsp; ".join(equations))
    live_chart(sandbox_chart(lines, here), key="sandbox")


def _beta(text: str) -> tuple[float, ...]:
    if text.count(",") != len(_BETA) - 1:
        raise InputError("Give four numbers: B's intercept and slope, then C's.")
    return tuple(number_within(part, _LIMIT) for part in text.split(","))


def _values() -> list[float]:
    x = settings.read("x", lambda text: number_within(text, _LIMIT), _X)
    return [*settings.read("beta", _beta, _BETA), x]


def _sliders() -> list[Slider]:
    colours = [*(category_colour(j) for j in (1, 1, 2, 2)), INK]
    return [
        Slider(label, -_LIMIT, _LIMIT, 0.1, value, f"{value:zg}".replace("-", "−"), colour=colour)
        for label, value, colour in zip((*_LABELS, "x"), _values(), colours, strict=True)
    ]


def _move(row: int, value: float) -> None:
    values = _values()
    values[row] = value
    *beta, x = (f"{each:zg}" for each in values)
    settings.put(beta=",".join(beta), x=x)
