"""The triangle of outcomes for three categories: each corner is all n trials in one of them."""

import math
from collections.abc import Sequence
from typing import Any

from multinom_core import Multinomial
from multinom_core.arrays import Floats, Ints
from multinom_ui import text
from multinom_ui.figures.chart import FAINT, GRID, INK, Figure, figure

_HEIGHT = math.sqrt(3) / 2


def place(outcomes: Ints, n: int) -> dict[str, Floats]:
    """Where outcomes are drawn. The corners are bottom left, bottom right and top, in order."""
    second, third = outcomes[:, 1] / max(n, 1), outcomes[:, 2] / max(n, 1)
    return {"x": second + third / 2, "y": third * _HEIGHT}


def dots(outcomes: Ints, n: int, areas: Floats | float, **marker: Any) -> dict[str, Any]:
    """A dot on each outcome. One of area 1 just touches its neighbours at any screen size."""
    return {
        "type": "scatter",
        "mode": "markers",
        **place(outcomes, n),
        "marker": {"size": diameters(areas), "opacity": 1, "line": {"width": 0}, **marker},
        "meta": {"unit": _spacing(n)},
        "hoverinfo": "skip",
        "cliponaxis": False,
    }


def diameters(areas: Floats | float) -> Floats | list[float]:
    """Marker sizes for these areas, in units of the space between neighbours."""
    return [0.96 * areas**0.5] if isinstance(areas, float) else (0.96 * areas**0.5).round(3)


def sockets(outcomes: Ints, pmf: Floats, three: Multinomial) -> dict[str, Any]:
    """A faint disc for every outcome, which gives its exact probability when pointed at."""
    names = [text.plotly(label) for label in three.labels]
    counts = ", ".join(f"{name} = %{{customdata[{j}]}}" for j, name in enumerate(names))
    return {
        **dots(outcomes, three.n, 0 * pmf + 1, color=FAINT),
        "customdata": [[*row, p] for row, p in zip(outcomes.tolist(), pmf.tolist(), strict=True)],
        "hoverinfo": "all",
        "hovertemplate": counts + "<br>probability %{customdata[3]:.4~g}<extra></extra>",
    }


def triangle(
    traces: Sequence[dict[str, Any]],
    three: Multinomial,
    colours: Sequence[str],
    notes: Sequence[dict[str, Any]] = (),
) -> Figure:
    """The traces with named corners around them."""
    pad = _spacing(three.n) / 2
    corners = [(-pad, -pad, "left", "top"), (1 + pad, -pad, "right", "top")]
    corners.append((0.5, _HEIGHT + pad, "center", "bottom"))
    names = [
        {
            "x": x,
            "y": y,
            "xanchor": across,
            "yanchor": down,
            "text": f"<b>{text.plotly(label, 18)}</b> = {three.n}",
            "font": {"color": colour, "size": 17},
            "showarrow": False,
        }
        for (x, y, across, down), label, colour in zip(corners, three.labels, colours, strict=True)
    ]
    hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
    return figure(
        traces,
        xaxis={**hidden, "range": [-pad, 1 + pad]},
        yaxis={**hidden, "range": [-pad, _HEIGHT + pad], "scaleanchor": "x"},
        margin={"l": 4, "r": 4, "t": 28, "b": 28},
        annotations=[*names, *notes],
    )


def callout(outcome: Ints, n: int, label: str) -> dict[str, Any]:
    """A label outside the triangle's nearer side, with a line to the outcome."""
    x, y = (float(values[0]) for values in place(outcome[None], n).values())
    return {
        "x": x,
        "y": y,
        "ax": 0.12 if x <= 0.5 else 0.88,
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


def _spacing(n: int) -> float:
    return 1 / max(n, 4)
