"""Probabilities against one predictor, as fitted and as observed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from multinom_core.errors import quote
from multinom_ui import text
from multinom_ui.plotting.chart import Chart, Figure, axis, category_colour, figure
from multinom_ui.plotting.traces import HIDDEN_AXIS
from multinom_ui.regression.curves import FittedCurves
from multinom_ui.regression.labels import chart_labels

_DASHES = "solid", "dash", "dot", "dashdot", "longdash"
_SYMBOLS = "circle", "square", "diamond", "triangle-up", "triangle-down", "star", "cross"
_MOST_TICKS = 30


def series(position: int, name: str, hollow: bool = False, **trace: Any) -> dict[str, Any]:
    """A trace in a category's colour, dashes and symbol. `name` is its chart label."""
    colour, symbol = category_colour(position), _SYMBOLS[position % len(_SYMBOLS)]
    marker = {"color": colour, "size": 11, "symbol": symbol + "-open" * hollow}
    return {
        "type": "scatter",
        "name": name,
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


def fitted_probabilities(curves: FittedCurves, rival: FittedCurves | None = None) -> Chart:
    """Curves in bands for a number, or points with whiskers for levels; and the observed shares.

    A `rival` is the nominal fit, which is drawn faintly under proportional odds.
    """
    panel = _panel(curves, rival)
    return Chart([panel], _summary(curves, rival), partial(_table, [(curves, rival)]))


def for_each_level(name: str, pairs: Sequence[tuple[FittedCurves, FittedCurves | None]]) -> Chart:
    """Such a panel for each level of a second predictor, on one scale, and their key."""
    levels = chart_labels([str(curves.held[name]) for curves, _ in pairs], 18)
    panels = [_panel(curves, rival, most_letters=8) for curves, rival in pairs]
    for panel, level in zip(panels, levels, strict=True):
        title = {"text": f"<b>{level}</b>", "yref": "paper", "y": 1, "yanchor": "bottom"}
        title["font"] = {"size": 15}
        panel["layout"] |= {"showlegend": False, "title": title, "meta": {"phoneHeight": 13}}
        panel["layout"]["margin"]["t"] = 26
        panel["layout"]["xaxis"] |= {"ticklabeloverflow": "allow"}
        panel["layout"]["yaxis"]["title"]["text"] = ""
    first, rival = pairs[0]
    categories = enumerate(chart_labels(first.categories, 16))
    key = figure(
        [series(j, label, mode="lines+markers", x=[None], y=[None]) for j, label in categories],
        xaxis=HIDDEN_AXIS,
        yaxis=HIDDEN_AXIS,
        showlegend=True,
        legend={"x": 0, "y": 1, "yanchor": "top"},
        meta={"share": 0.22 * len(pairs), "phoneHeight": 1.5 + 1.3 * len(first.categories)},
    )
    others = replace(first, held={n: value for n, value in first.held.items() if n != name})
    summary = f"A panel for each level of {quote(name)}. {_summary(others, rival)}"
    return Chart([*panels, key], summary, partial(_table, pairs))


def _panel(curves: FittedCurves, rival: FittedCurves | None, most_letters: int = 18) -> Figure:
    fitted, observed, values = curves.fitted, curves.observed, curves.values
    has_levels, size = isinstance(values, tuple), len(curves.categories)
    behind, traces = [], []
    for j, name in enumerate(chart_labels(curves.categories, 28)):
        theta, *limits = (end[:, j] for end in vars(fitted).values() if end is not None)
        hover, x, places = name + ": %{y:.3f}", np.asarray(values), observed.places
        line = series(j, name, y=theta, hovertemplate=hover + "<extra></extra>")
        plain = partial(series, j, name, showlegend=False, hoverinfo="skip")
        if has_levels:
            # Levels stand at 0, 1, 2, …, and the categories a little apart around each.
            gap = min(0.14, 0.7 / size)
            x = np.arange(len(values)) + gap * (j - (size - 1) / 2)
            places = x[places.astype(int)] + 0.4 * gap
            line |= {"x": x, "mode": "lines+markers", "error_y": whiskers(j, theta, *limits)}
            line["line"]["width"] = 1.5
        else:
            line |= {"x": x, "mode": "lines", "showlegend": False}
            traces.append(series(j, name, True, mode="lines+markers", x=[None], y=[None]))  # key
        if rival:
            broad = {"color": category_colour(j), "width": 9}
            behind.append(
                plain(mode="lines", x=x, y=rival.fitted.theta[:, j], line=broad, opacity=0.25)
            )
        elif limits and not has_levels:
            outline = {"x": np.r_[x, x[::-1]], "y": np.r_[limits[1], limits[0][::-1]]}
            fill = {"fill": "toself", "fillcolor": category_colour(j), "opacity": 0.16}
            behind.append(plain(mode="none") | outline | fill)
        dots = series(j, name, True, mode="markers", x=places, y=observed.shares[:, j])
        about = hover + " of %{customdata:,} cases<extra></extra>"
        dots |= {"customdata": observed.cases, "hovertemplate": about, "showlegend": False}
        traces += [line, dots]
    ticks = _ticks(values, most_letters) if isinstance(values, tuple) else {}
    return figure(
        [*behind, *traces],
        xaxis=axis(chart_labels([curves.predictor], 3 * most_letters)[0], showgrid=False, **ticks),
        yaxis=axis("probability", range=[-0.03, 1.03]),
        showlegend=True,
    )


def _ticks(levels: tuple[str, ...], most_letters: int) -> dict[str, Any]:
    every = len(levels) // _MOST_TICKS + 1
    return {
        "tickvals": list(range(0, len(levels), every)),
        "ticktext": chart_labels(levels[::every], most_letters),
        "range": [-0.5, len(levels) - 0.5],
    }


def _table(pairs: Sequence[tuple[FittedCurves, FittedCurves | None]]) -> text.Columns:
    first = pairs[0][0]
    header = ["kind", "category", first.predictor or "group", "probability", "lower", "upper"]
    header += ["cases", *(f"{name}, held at" for name in first.held)]
    rows = [
        (*row, *curves.held.values()) for curves, rival in pairs for row in _rows(curves, rival)
    ]
    return zip(header, zip(*rows, strict=True), strict=True)


def _rows(curves: FittedCurves, rival: FittedCurves | None) -> Iterator[tuple[object, ...]]:
    """A row for each point of each curve, then one for each hollow mark."""
    values, observed = curves.values, curves.observed
    is_levels = isinstance(values, tuple)
    places = [values[int(at)] for at in observed.places] if is_levels else observed.places
    fits = {"fitted": curves.fitted} | ({"nominal": rival.fitted} if rival else {})
    for j, name in enumerate(curves.categories):
        for (kind, fitted), (i, value) in product(fits.items(), enumerate(values)):
            ends = ("" if end is None else end[i, j] for end in vars(fitted).values())
            yield kind, name, value, *ends, ""
        for at, share, cases in zip(places, observed.shares[:, j], observed.cases, strict=True):
            yield "observed", name, at, share, "", "", int(cases)


def _summary(curves: FittedCurves, rival: FittedCurves | None) -> str:
    held = [
        f"{name} = {value if isinstance(value, str) else f'{value:.6g}'}"
        for name, value in curves.held.items()
    ]
    where = f" at {', '.join(held)}"
    where = where if len(where) <= 100 else " with the other predictors held fixed"
    fitted = "Fitted θ" if curves.fitted.lower is None else "Fitted θ with 95% limits"
    if rival:
        fitted = "Proportional odds (thin lines) over the nominal fit (broad, pale ones)"
    fitted += where if held else ""
    if not len(curves.observed.cases):
        return f"{fitted}; no case is like this."
    is_near = any(not isinstance(value, str) for value in curves.held.values())
    among = " of the cases nearest that" if is_near else ""
    return f"{fitted}; hollow marks are observed shares{among}."
