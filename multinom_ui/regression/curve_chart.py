"""Probabilities against one predictor, as fitted and as observed."""

from functools import partial
from typing import Any

import numpy as np

from multinom_ui import text
from multinom_ui.plotting.chart import Chart, axis, category_colour, figure
from multinom_ui.regression.curves import FittedCurves

_DASHES = "solid", "dash", "dot", "dashdot", "longdash"
_SYMBOLS = "circle", "square", "diamond", "triangle-up", "triangle-down", "star", "cross"
_MOST_TICKS = 30


def series(position: int, name: str, hollow: bool = False, **trace: Any) -> dict[str, Any]:
    """A trace in a category's colour. Its dashes and its symbol tell it apart too."""
    colour, symbol = category_colour(position), _SYMBOLS[position % len(_SYMBOLS)]
    marker = {"color": colour, "size": 11, "symbol": symbol + "-open" * hollow}
    return {
        "type": "scatter",
        "name": text.plotly(name),
        "legendgroup": str(position),
        "line": {"color": colour, "width": 3, "dash": _DASHES[position % len(_DASHES)]},
        "marker": marker | {"line": {"width": 2 * hollow}},
        **trace,
    }


def whiskers(position: int, middle: Any, lower: Any = None, upper: Any = None) -> dict[str, Any]:
    """Error bars in a category's colour, if there are limits."""
    if lower is None:
        return {"visible": False}
    ends = {"array": np.asarray(upper - middle), "arrayminus": np.asarray(middle - lower)}
    return {"type": "data", "color": category_colour(position), "thickness": 2, "width": 0, **ends}


def fitted_probabilities(curves: FittedCurves) -> Chart:
    """Curves in bands for a number, or points with whiskers for levels; and the observed shares."""
    fitted, observed, levels = curves.fitted, curves.observed, curves.values
    every_end = {"": fitted.theta, " lower": fitted.lower, " upper": fitted.upper}
    ends = {end: values for end, values in every_end.items() if values is not None}
    bands, traces, ticks = [], [], {}
    for j, name in enumerate(curves.categories):
        theta, *limits = (values[:, j] for values in ends.values())
        hover, places = text.plotly(name) + ": %{y:.3f}", observed.places
        line = series(j, name, y=theta, hovertemplate=hover + "<extra></extra>")
        if isinstance(levels, tuple):
            # Levels stand at 0, 1, 2, …, so that two with the same short name stay apart.
            gap = min(0.14, 0.7 / len(curves.categories))
            x = np.arange(len(levels)) + gap * (j - (len(curves.categories) - 1) / 2)
            places = x[places.astype(int)] + 0.4 * gap
            line |= {"x": x, "mode": "lines+markers", "error_y": whiskers(j, theta, *limits)}
            line["line"]["width"] = 1.5
            every = len(levels) // _MOST_TICKS + 1
            ticks = {
                "tickvals": list(range(0, len(levels), every)),
                "ticktext": [text.plotly(level, 18) for level in levels[::every]],
                "range": [-0.5, len(levels) - 0.5],
            }
        else:
            line |= {"x": levels, "mode": "lines", "showlegend": False}
            traces.append(
                series(j, name, True, mode="lines+markers", x=[None], y=[None])
            )  # the key
        if limits and not isinstance(levels, tuple):
            outline = {"x": np.r_[levels, levels[::-1]], "y": np.r_[limits[1], limits[0][::-1]]}
            fill = {"fill": "toself", "fillcolor": category_colour(j), "opacity": 0.16}
            bands.append(
                series(j, name, mode="none", showlegend=False, hoverinfo="skip") | outline | fill
            )
        dots = series(
            j, name, True, mode="markers", x=places, y=observed.shares[:, j], showlegend=False
        )
        about = hover + " of %{customdata:,} cases<extra></extra>"
        traces += [line, dots | {"customdata": observed.cases, "hovertemplate": about}]
    panel = figure(
        [*bands, *traces],
        xaxis=axis(text.plotly(curves.predictor, 50), showgrid=False, **ticks),
        yaxis=axis("probability", range=[-0.03, 1.03]),
        showlegend=True,
    )
    return Chart([panel], _summary(curves), partial(_table, curves))


def _table(curves: FittedCurves) -> text.Columns:
    """A row for each point of each curve, then one for each hollow mark."""
    values, fitted, observed = curves.values, curves.fitted, curves.observed
    is_levels = isinstance(values, tuple)
    places = [values[int(at)] for at in observed.places] if is_levels else observed.places
    rows: list[tuple[object, ...]] = []
    for j, name in enumerate(curves.categories):
        for i, value in enumerate(values):
            limits = ("" if end is None else end[i, j] for end in (fitted.lower, fitted.upper))
            rows.append(("fitted", name, value, fitted.theta[i, j], *limits, ""))
        marks = zip(places, observed.shares[:, j], observed.cases, strict=True)
        rows += [("observed", name, at, share, "", "", int(cases)) for at, share, cases in marks]
    header = (
        "kind",
        "category",
        curves.predictor or "group",
        "probability",
        "lower",
        "upper",
        "cases",
    )
    held = [(f"{name}, held at", [value] * len(rows)) for name, value in curves.held.items()]
    return [*zip(header, zip(*rows, strict=True), strict=True), *held]


def _summary(curves: FittedCurves) -> str:
    held = [
        f"{name} = {value if isinstance(value, str) else f'{value:.6g}'}"
        for name, value in curves.held.items()
    ]
    where = f" at {', '.join(held)}" if len(held) <= 4 else " with the other predictors held fixed"
    limits = " with 95% limits" * (curves.fitted.lower is not None)
    fitted = f"Fitted θ{limits}{where * bool(held)}"
    if not len(curves.observed.cases):
        return f"{fitted}; no case is like this."
    is_near = any(not isinstance(value, str) for value in curves.held.values())
    among = " of the cases nearest that" if is_near else ""
    return f"{fitted}; hollow marks are observed shares{among}."
