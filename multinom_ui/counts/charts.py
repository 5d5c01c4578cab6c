"""Observed counts beside expected ones, and one category's lead over another."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.errors import quote
from multinom_core.inference.goodness import GoodnessOfFit
from multinom_core.inference.intervals import Difference, goodman_bounds
from multinom_ui import text
from multinom_ui.counts import verdict
from multinom_ui.plotting.chart import ACCENT, INK, PAPER, Chart, axis, category_colour, figure
from multinom_ui.plotting.traces import Trace, line, marks, words

WITH_LEGEND: dict[str, Any] = {"showlegend": True, "margin": {"l": 8, "r": 8, "t": 32, "b": 8}}
_MOST_BARS = 20
_FURTHEST_RESIDUAL = 1e6


def upright(x: float, **style: Any) -> dict[str, Any]:
    """A dotted line from the bottom of a panel to its top."""
    ends = {"x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1}
    return {"type": "line", **ends, "line": {"color": INK, "width": 1.2, "dash": "dot", **style}}


def curve(name: str, x: Floats, y: Floats, **style: Any) -> Trace:
    """A line that the legend names."""
    hover = {"hovertemplate": "%{y:.3~g} at %{x:,.4~r}<extra></extra>", "hoverinfo": "all"}
    return line({"name": name, "x": x, "y": y}, **style) | hover


def key_marks(name: str, x: Any, y: Any, symbol: str, colour: str = INK) -> Trace:
    """Markers that the legend names, with an edge that sets them off from what is beneath."""
    looks = {"symbol": symbol, "size": 13, "color": colour, "line": {"color": PAPER, "width": 1.5}}
    return marks({"name": name, "x": x, "y": y}, **looks) | {"showlegend": True}


def stacked(names: Sequence[str], parts: Mapping[str, Sequence[Any]]) -> text.Columns:
    """The parts of a chart, one below another in one table. Each has a column, or None, by name."""
    rows = [
        (part, *cells)
        for part, columns in parts.items()
        for cells in zip_longest(*([] if each is None else each for each in columns), fillvalue="")
    ]
    return zip(["part", *names], zip(*rows, strict=True), strict=True)


def observed_chart(test: GoodnessOfFit, alpha: float) -> Chart:
    """Bars with their intervals and the expected counts, and beside them the residuals."""
    labels, n, shares, residuals = test.null.labels, test.null.n, test.shares, test.residuals
    _, lower, upper = goodman_bounds(test.counts, 1 - alpha)
    shown = np.sort((-shares).argsort(kind="stable")[:_MOST_BARS])
    places, counts = list(range(len(shown))), test.counts[shown]
    marker = {"color": [category_colour(j) for j in shown], "opacity": 0.7, "line": {"width": 0}}
    bars = {"type": "bar", "orientation": "h", "y": places, "marker": marker, "showlegend": False}
    whiskers = {"array": n * upper[shown] - counts, "arrayminus": counts - n * lower[shown]}
    observed = {
        **bars,
        "x": counts,
        "error_x": {**whiskers, "color": INK, "thickness": 1.2, "width": 4},
        "hovertemplate": "observed %{x:,}<extra></extra>",
    }
    expected = key_marks("expected, nθ", test.expected[shown], places, "diamond")
    expected |= {"hovertemplate": "expected %{x:,.4~r}<extra></extra>", "hoverinfo": "all"}
    finite = np.isfinite(residuals[shown])
    reach = np.abs(residuals[shown]).max(where=finite, initial=2.5).clip(max=_FURTHEST_RESIDUAL)
    departures = {
        **bars,
        "x": residuals[shown].clip(-reach, reach),
        "text": [f"{shares[j]:.0%}" if abs(residuals[j]) <= reach else "off scale" for j in shown],
        "textposition": "outside",
        "constraintext": "none",
        "cliponaxis": False,
        "hovertemplate": "residual %{x:.2f}<extra></extra>",
    }
    names = [text.plotly(labels[j], 18) + " " for j in shown]
    rows = {"tickvals": places, "ticktext": names, "range": [len(shown) - 0.5, -0.5]}
    common: dict[str, Any] = {
        "yaxis": axis("", showgrid=False, **rows),
        "margin": {"l": 8, "r": 8, "t": 40, "b": 8},
        "bargap": 0.3,
    }
    height = max(13, 6 + len(shown))
    statistic = verdict.shared_statistic(test)
    panels = [
        figure(
            [observed, expected],
            xaxis=axis("observed count", rangemode="tozero"),
            showlegend=True,
            meta={"share": 1.4, "phoneHeight": height},
            **common,
        ),
        figure(
            [departures],
            xaxis=axis(f"residual, and share of {statistic}", range=[-1.5 * reach, 1.5 * reach]),
            shapes=[upright(0, dash="solid")],
            meta={"phoneHeight": height},
            **common,
        ),
    ]
    summary = (
        f"Whiskers are n times {text.percent(1 - alpha)} intervals for all the true shares at once."
    )
    if shares[worst := shares.argmax()]:
        summary += f" {quote(labels[worst])} departs most, with {shares[worst]:.0%} of {statistic}."
    if len(shown) < len(labels):
        summary += f" These are the {len(shown)} of {len(labels):,} that depart most."
    columns = {"observed": test.counts, "expected": test.expected, "theta": test.null.theta}
    columns |= {"lower": lower, "upper": upper, "residual": residuals, "share": shares}
    columns |= {"whisker from": n * lower, "whisker to": n * upper}
    return Chart(
        panels,
        summary,
        lambda: [("category", labels), *((name, each.tolist()) for name, each in columns.items())],
    )


def lead_chart(
    difference: Difference, names: tuple[str, str], alpha: float, is_clear: bool
) -> Chart:
    """The interval, on a line that is level at its middle. `is_clear` is the test's verdict."""
    points = [100 * value for value in (difference.lower, difference.estimate, difference.upper)]
    lower, estimate, upper = map(text.number, points)
    reach, ends = 1.3 * max(map(abs, points)), {"x": points, "y": [0, 0, 0]}
    placed = [
        (points[0], -0.03, lower, "bottom center"),
        (points[1], 0.06, f"<b>{estimate}</b>", "top center"),
        (points[2], -0.03, upper, "bottom center"),
        (reach / 2, 0.9, f"{text.plotly(names[0], 18)} ahead", "middle center"),
        (-reach / 2, 0.9, f"{text.plotly(names[1], 18)} ahead", "middle center"),
    ]
    dots = marks(ends, size=[12, 22, 12], color=ACCENT, opacity=1, line={"width": 0})
    panel = figure(
        [line(ends, ACCENT, 5), dots, words(placed, 15)],
        xaxis=axis("lead, in percentage points", range=[-reach, reach]),
        yaxis=axis("", range=[-1, 1], visible=False),
        shapes=[upright(0)],
        meta={"phoneHeight": 12},
    )
    method = "Wald" if difference.method == "wald" else "score"
    summary = f"The {text.percent(1 - alpha)} {method} interval, {lower} to {upper}, is approximate"
    if is_clear == (points[0] <= 0 <= points[2]):
        summary += "; where it and the exact test disagree, as here, the test decides"
    header = "lead of", "over", "lower, in points", "estimate, in points", "upper, in points"
    columns = [(name, [value]) for name, value in zip(header, [*names, *points], strict=True)]
    return Chart([panel], f"{summary}.", lambda: columns)
