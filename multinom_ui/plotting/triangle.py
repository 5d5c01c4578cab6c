"""The triangle of outcomes for three categories: each corner is all n trials in one of them."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from multinom_core import Multinomial
from multinom_core.arrays import Floats, Ints
from multinom_core.distribution import compositions
from multinom_ui import text
from multinom_ui.plotting.chart import FAINT, GRID, INK, Figure, figure

CORNER_ANCHORS = ("left", "top"), ("right", "top"), ("center", "bottom")
_HEIGHT = math.sqrt(3) / 2
_MOST_SOCKETS = 20  # beyond this n, drawing each one slows the redraw


def place(outcomes: Ints | Floats, n: int) -> dict[str, Floats]:
    """Where outcomes are drawn. The corners are bottom left, bottom right and top, in order."""
    second, third = outcomes[:, 1] / max(n, 1), outcomes[:, 2] / max(n, 1)
    return {"x": second + third / 2, "y": third * _HEIGHT}


def outcome_at(x: float, y: float, n: int) -> tuple[int, int]:
    """The first two counts of the outcome drawn nearest to a point."""
    outcomes = compositions(n, 3)
    spots = place(outcomes, n)
    first, second, _ = outcomes[np.hypot(spots["x"] - x, spots["y"] - y).argmin()].tolist()
    return first, second


def dots(outcomes: Ints, n: int, areas: Floats, **marker: Any) -> dict[str, Any]:
    """A dot on each outcome. One of area 1 just touches its neighbours at any screen size."""
    return {
        "type": "scatter",
        "mode": "markers",
        **place(outcomes, n),
        "marker": {"size": diameters(areas), "opacity": 1, "line": {"width": 0}, **marker},
        "meta": {"unit": spacing(n)},
        "hoverinfo": "skip",
        "cliponaxis": False,
    }


def rings(outcomes: Ints, n: int, areas: Floats, width: float = 1.2) -> dict[str, Any]:
    """Open dots, to lie over the filled ones."""
    return dots(outcomes, n, areas, symbol="circle-open", color=INK, line={"width": width})


def diameters(areas: Floats) -> Floats:
    """Marker sizes for these areas, in units of the space between neighbours."""
    return (0.96 * np.sqrt(areas)).round(3)


def sockets(outcomes: Ints, pmf: Floats, three: Multinomial) -> list[dict[str, Any]]:
    """A faint place for every outcome, which gives its exact probability when pointed at."""
    pointable = {
        "type": "scatter",
        "mode": "none",  # Plotly finds the points, but draws nothing for them
        **place(outcomes, three.n),
        "customdata": np.column_stack([outcomes, pmf]),
        "hovertemplate": hover_text(three),
    }
    if three.n <= _MOST_SOCKETS:
        return [pointable, dots(outcomes, three.n, np.ones(len(pmf)), color=FAINT)]
    x, y = corners(spacing(three.n) / 2)
    floor = {"type": "scatter", "mode": "none", "x": x, "y": y, "hoverinfo": "skip"}
    return [pointable, {**floor, "fill": "toself", "fillcolor": FAINT}]


def hover_text(three: Multinomial) -> str:
    """A hover template for points whose custom data are the three counts and the probability."""
    names = [text.plotly(label) for label in three.labels]
    counts = ", ".join(f"{name} = %{{customdata[{j}]}}" for j, name in enumerate(names))
    return counts + "<br>probability %{customdata[3]:.4~g}<extra></extra>"


def corners(pad: float) -> tuple[list[float], list[float]]:
    """The x and the y of the three corners, moved out by `pad`."""
    return [-pad, 1 + pad, 0.5], [-pad, -pad, _HEIGHT + pad]


def triangle(
    traces: Sequence[dict[str, Any]],
    three: Multinomial,
    colours: Sequence[str],
    notes: Sequence[dict[str, Any]] = (),
) -> Figure:
    """The traces with named corners around them."""
    pad = spacing(three.n) / 2
    names = [
        {**name, "x": x, "y": y, "xanchor": across, "yanchor": down}
        for name, x, y, (across, down) in zip(
            corner_names(three, colours), *corners(pad), CORNER_ANCHORS, strict=True
        )
    ]
    hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
    return figure(
        traces,
        xaxis={**hidden, "range": [-pad, 1 + pad]},
        yaxis={**hidden, "range": [-pad, _HEIGHT + pad], "scaleanchor": "x"},
        margin={"l": 4, "r": 4, "t": 28, "b": 28},
        annotations=[*names, *notes],
    )


def corner_names(three: Multinomial, colours: Sequence[str]) -> list[dict[str, Any]]:
    """An annotation for each corner, still to be placed."""
    return [
        {
            "text": f"<b>{text.plotly(label, room)}</b> = {three.n}",
            "font": {"color": colour, "size": 15 if max(map(len, three.labels[:2])) < 9 else 12},
            "showarrow": False,
        }
        for label, colour, room in zip(three.labels, colours, (16, 16, 36), strict=True)
    ]


def callout(outcome: Ints, n: int, label: str) -> dict[str, Any]:
    """A label outside the triangle's nearer side, with a line to the outcome."""
    x, y = (float(values[0]) for values in place(outcome[None], n).values())
    return {
        "x": x,
        "y": y,
        "ax": 0.17 if x <= 0.5 else 0.83,
        "ay": 0.7,
        "axref": "x",
        "ayref": "y",
        "text": label,
        "arrowhead": 0,
        "arrowwidth": 1.2,
        "arrowcolor": INK,
        "bordercolor": GRID,
        "bgcolor": FAINT,
        "borderpad": 4,
    }


def spacing(n: int) -> float:
    """The diameter of a full dot, with the triangle's side as 1."""
    return 1 / max(n, 4)
