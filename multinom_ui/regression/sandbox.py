"""Sliders for β, with no data: straight log-odds turn into probability curves."""

from functools import partial
from typing import Any

import numpy as np

from multinom_core.logit.sandbox import LogitLines, logit_lines
from multinom_ui import markup, text
from multinom_ui.plotting.chart import INK, Chart, Figure, axis, category_colour, figure
from multinom_ui.plotting.picture import Headline, Picture
from multinom_ui.regression.choices import number_within
from multinom_ui.regression.curve_chart import series
from multinom_ui.regression.link import SANDBOX_LIMIT, RegressionLink
from multinom_ui.state.controls import Slider

STORY = "Three categories, one predictor x, and no data: you choose β. A is the reference."
_SLIDERS = {
    "beta1": ("B intercept", category_colour(1)),
    "beta2": ("B slope", category_colour(1)),
    "beta3": ("C intercept", category_colour(2)),
    "beta4": ("C slope", category_colour(2)),
    "x": ("x", INK),
}


def controls(link: RegressionLink) -> list[Slider]:
    """The sandbox's sliders, while it is open."""
    values = [*link.beta, link.x]

    def move(place: int, typed: str) -> RegressionLink:
        moved = [*values[:place], number_within(typed, SANDBOX_LIMIT), *values[place + 1 :]]
        return link.changed(beta=tuple(moved[:-1]), x=moved[-1])

    track = -SANDBOX_LIMIT, SANDBOX_LIMIT, 0.1
    return [
        Slider(name, label, values[j], _signed(values[j]), partial(move, j), *track, colour=colour)
        for j, (name, (label, colour)) in enumerate(_SLIDERS.items())
        if link.tab == "Sandbox"
    ]


def picture(link: RegressionLink) -> Picture:
    """The lines and the curves, with the working at one x."""
    lines = logit_lines(link.beta, np.linspace(-SANDBOX_LIMIT, SANDBOX_LIMIT, 161))
    here = logit_lines(link.beta, [link.x])
    equations = (
        markup.formula(rf"\log(\theta_{name}/\theta_A) = {intercept:z.2f} {slope:+z.2f}\,x")
        for name, intercept, slope in zip("BC", link.beta[::2], link.beta[1::2], strict=True)
    )
    theta = Headline(f"θ of A, B and C at x = {_signed(link.x)}", _three(here.theta))
    return Picture([theta], markup.side_by_side(*equations), sandbox_chart(lines, here))


def _signed(value: float, digits: int = 6) -> str:
    return f"{value:z.{digits}g}".replace("-", "−")


def _three(values: Any) -> str:
    return text.outcome(_signed(value, 3) for value in values[:, 0])


def sandbox_chart(lines: LogitLines, here: LogitLines) -> Chart:
    """Straight log-odds beside the probabilities that they make, both marked at one x."""
    x = float(here.x[0])

    def panel(title: str, values: Any, marks: Any, limits: list[float]) -> Figure:
        traces = []
        for j, name in enumerate("ABC"):
            traces.append(series(j, name, mode="lines", x=lines.x, y=values[j]))
            traces.append(series(j, name, mode="markers", x=[x], y=marks[j], showlegend=False))
        rule = {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1}
        return figure(
            traces,
            xaxis=axis("x", range=lines.x[[0, -1]], showgrid=False),
            yaxis=axis(title, range=limits, hoverformat=".3f"),
            shapes=[rule | {"line": {"color": INK, "width": 1}, "layer": "below"}],
            showlegend=True,
        )

    panels = [
        panel("log-odds against A", lines.log_odds, here.log_odds, [-10, 10]),
        panel("probability", lines.theta, here.theta, [-0.03, 1.03]),
    ]
    summary = (
        f"The log-odds {_three(here.log_odds)} give the odds {_three(here.odds)}, and dividing by "
        "their sum gives θ. Where two lines cross, so do their curves."
    )
    names = [f"{what} {name}" for what in ("log-odds", "θ") for name in "ABC"]
    every = np.hstack([np.vstack([each.x, each.log_odds, each.theta]) for each in (lines, here)])
    in_order = every[:, np.unique(every[0].round(12), return_index=True)[1]]
    columns = list(zip(["x", *names], in_order, strict=True))
    return Chart(panels, summary, lambda: columns)
