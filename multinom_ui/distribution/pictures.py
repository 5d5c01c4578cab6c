"""The Distribution page's pictures of the whole pmf."""

from dataclasses import replace
from typing import Any

import streamlit as st

from multinom_core import Multinomial, parse_theta
from multinom_core.checks import MAX_TRIALS
from multinom_core.errors import whole_number
from multinom_core.ranking import most_likely
from multinom_ui import text
from multinom_ui.distribution.pmf_chart import Scene, marginals_chart, pmf_chart
from multinom_ui.plotting.bars import likeliest_chart
from multinom_ui.plotting.joint import LARGEST_TRIANGLE
from multinom_ui.state import settings
from multinom_ui.state.model import Model
from multinom_ui.widgets.chart import live_chart
from multinom_ui.widgets.frame import option_row

_MARGINALS_AT_ONCE = 9


def joint(model: Model) -> None:
    """The joint pmf beside its marginals."""
    distribution = model.distribution
    with option_row():
        pair = _pair(distribution)
        has_triangle = len(distribution.theta) > 2 and distribution.n <= LARGEST_TRIANGLE
        in_3d = settings.toggle("3-D", "relief", disabled=not has_triangle)
        scene = _scene(model)
    chart = pmf_chart(scene, pair, in_3d, with_marginals=True)
    if len(distribution.theta) <= 3:
        chart = replace(chart, summary=f"{chart.summary} Click an outcome for its working.")
    live_chart(chart, key="pmf")


def marginals(model: Model) -> None:
    """Every count's own distribution."""
    everyone = range(len(model.outcome))
    groups = [everyone[j : j + _MARGINALS_AT_ONCE] for j in everyone[::_MARGINALS_AT_ONCE]]
    with option_row():
        group = groups[0]
        if len(groups) > 1:
            by_name = {f"{group[0] + 1} to {group[-1] + 1}": group for group in groups}
            looks: dict[str, Any] = {"label_visibility": "collapsed", "width": 200}
            looks["format_func"] = "Categories {}".format
            group = by_name[settings.choice("Categories", "group", by_name, **looks)]
        scene = _scene(model)
    live_chart(marginals_chart(scene, group), key="marginals")


def likeliest(model: Model) -> None:
    """The ten most likely outcomes."""
    chart = likeliest_chart(model.distribution, most_likely(model.distribution, 10), model.outcome)
    live_chart(chart, key="likeliest")


def _pair(distribution: Multinomial) -> list[int]:
    """Which two categories to draw, where there are too many to draw them all."""
    labels = distribution.labels
    if len(labels) <= 3:
        return [0, 1]
    first = settings.category("First category", "first", labels)
    return [first, settings.category("Second category", "second", labels, 1, without=first)]


def _scene(model: Model) -> Scene:
    """Controls for what is laid over the pmf."""
    normal = settings.toggle("Normal approximation", "normal")
    pinned = settings.read("pin", _pinned, None)
    pin = None if pinned else "{n};{theta}".format(**model.texts).replace(" ", "")
    st.button(
        f"Unpin {text.parameters(pinned, most=4)}" if pinned else "Pin to compare",
        key="pin",
        icon=":material/keep:",
        type="tertiary",
        on_click=lambda: settings.write(pin=pin),
    )
    return Scene(model.distribution, model.outcome, normal, pinned)


def _pinned(typed: str) -> Multinomial:
    n, _, theta = typed.partition(";")
    return Multinomial(whole_number(n, "n", 0, MAX_TRIALS), parse_theta(theta))
