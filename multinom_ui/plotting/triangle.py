"""The triangle of outcomes for three categories: each corner is all n trials in one of them."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from multinom_core import Multinomial
from multinom_core.arrays import Floats, Ints
from multinom_core.distribution import compositions
from multinom_ui import text
from multinom_ui.plotting.chart import FAINT, INK, Figure, figure, rounded
from multinom_ui.plotting.traces import HIDDEN_AXIS, Trace, line, marks, words

_NAME_SIDES = "bottom right", "bottom left", "top center"
_NAME_GAP = 0.008
_ALL_TRIALS = "{name} = {n}"
_HEIGHT = math.sqrt(3) / 2
_MOST_SOCKETS = 20  # beyond this n, drawing each one slows the redraw


def place(outcomes: Ints | Floats, n: int) -> dict[str, Floats]:
    """Where outcomes are drawn. The corners are bottom left, bottom right and top, in order."""
    second, third = outcomes[:, 1] / max(n, 1), outcomes[:, 2] / max(n, 1)
    return {"x": second + third / 2, "y": third * _HEIGHT}


def spots(outcomes: Ints | Floats, n: int) -> Trace:
    """`place`, with no more digits than a screen can show."""
    return {axis: values.round(4).tolist() for axis, values in place(outcomes, n).items()}


def outcome_at(x: float, y: float, n: int) -> tuple[int, int]:
    """The first two counts of the outcome drawn nearest to a point."""
    outcomes = compositions(n, 3)
    drawn = place(outcomes, n)
    first, second, _ = outcomes[np.hypot(drawn["x"] - x, drawn["y"] - y).argmin()].tolist()
    return first, second


def dots(outcomes: Ints, n: int, areas: Floats, **marker: Any) -> Trace:
    """A dot on each outcome. One of area 1 just touches its neighbours at any screen size."""
    looks = {"size": diameters(areas).tolist(), "opacity": 1, "line": {"width": 0}, **marker}
    return {**marks(spots(outcomes, n), **looks), "meta": {"unit": spacing(n)}}


def rings(outcomes: Ints, n: int, areas: Floats, width: float = 1.2) -> Trace:
    """Open dots, to lie over the filled ones."""
    return dots(outcomes, n, areas, symbol="circle-open", color=INK, line={"width": width})


def diameters(areas: Floats) -> Floats:
    """Marker sizes for these areas, in units of the space between neighbours."""
    return (0.96 * np.sqrt(areas)).round(3)


def sockets(outcomes: Ints, pmf: Floats, three: Multinomial) -> list[Trace]:
    """A faint place for every outcome, which gives its exact probability when pointed at."""
    pointable = {
        "mode": "none",  # Plotly finds the points, but draws nothing for them
        **spots(outcomes, three.n),
        "customdata": list(zip(*outcomes.T.tolist(), rounded(pmf), strict=True)),
        "hovertemplate": hover_text(three),
    }
    if three.n <= _MOST_SOCKETS:
        return [pointable, dots(outcomes, three.n, np.ones(len(pmf)), color=FAINT)]
    x, y = corners(spacing(three.n) / 2)
    floor = {"mode": "none", "x": x, "y": y, "hoverinfo": "skip"}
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
    traces: Sequence[Trace], three: Multinomial, colours: Sequence[str], wording: str = _ALL_TRIALS
) -> Figure:
    """The traces with named corners around them."""
    pad = spacing(three.n) / 2
    names, size = corner_names(three, wording)
    placed = list(zip(*corners(pad + _NAME_GAP), names, _NAME_SIDES, strict=True))
    hidden = {**HIDDEN_AXIS, "constrain": "domain"}
    reach = pad + _NAME_GAP + 1e-3  # a text whose point is off the axes is not drawn
    return figure(
        [*traces, words(placed, size, colours)],
        xaxis={**hidden, "range": [-reach, 1 + reach]},
        yaxis={**hidden, "range": [-reach, _HEIGHT + reach], "scaleanchor": "x"},
        margin={"l": 4, "r": 4, "t": 24, "b": 24},
    )


def corner_names(three: Multinomial, wording: str = _ALL_TRIALS) -> tuple[list[str], int]:
    """What to write at each corner, and in what size of type."""
    names = [
        wording.format(name=f"<b>{text.plotly(label, room)}</b>", n=three.n)
        for label, room in zip(three.labels, (16, 16, 36), strict=True)
    ]
    return names, 15 if max(map(len, three.labels[:2])) < 9 else 12


def callout(outcome: Ints, n: int, label: str) -> Trace:
    """A label outside the triangle's nearer side, with a line to the outcome."""
    (x,), (y,) = spots(outcome[None], n).values()
    across, side = (0.24, "middle left") if x <= 0.5 else (0.76, "middle right")
    written = {"mode": "lines+text", "text": ["", f" {label} "], "textposition": side}
    return line({"x": [x, across], "y": [y, 0.66]}, width=1.2) | written | {"cliponaxis": False}


def spacing(n: int) -> float:
    """The diameter of a full dot, with the triangle's side as 1."""
    return 1 / max(n, 4)
