"""The pieces of a figure. The pointer passes over them, unless they are joined with `hover`."""

from collections.abc import Sequence
from typing import Any

from multinom_core.arrays import Floats
from multinom_ui.plotting.chart import INK, PAPER

Trace = dict[str, Any]

HIDDEN_AXIS: dict[str, Any] = {"visible": False, "fixedrange": True}
CAPTIONS_OUTSIDE = {"textposition": "outside", "constraintext": "none", "cliponaxis": False}


def line(points: Trace, colour: str = INK, width: float = 2, **style: Any) -> Trace:
    """A line through the points' x and y."""
    looks = {"color": colour, "width": width, **style}
    return {"mode": "lines", **points, "line": looks, "hoverinfo": "skip"}


def marks(points: Trace, **marker: Any) -> Trace:
    """A marker on each point, whole even at the chart's edge."""
    looks = {"marker": {"color": INK, **marker}, "cliponaxis": False, "showlegend": False}
    return {"mode": "markers", **points, **looks, "hoverinfo": "skip"}


def words(
    placed: Sequence[tuple[float, float, str, str]], size: int, colour: str | Sequence[str] = INK
) -> Trace:
    """Texts, each with its x, its y and its side of that point. Annotations redraw more slowly."""
    columns = zip(("x", "y", "text", "textposition"), zip(*placed, strict=True), strict=True)
    looks = {"textfont": {"size": size, "color": colour}, "cliponaxis": False, "showlegend": False}
    return {"mode": "text", **dict(columns), **looks, "hoverinfo": "skip"}


def bars(points: Trace, colour: str | Sequence[str], **marker: Any) -> Trace:
    """A bar for each point."""
    return {"type": "bar", **points, "marker": {"color": colour, **marker}, "hoverinfo": "skip"}


def key_marks(name: str, x: Any, y: Any, symbol: str, colour: str = INK) -> Trace:
    """Markers that the legend names, with an edge that sets them off from what is beneath."""
    looks = {"symbol": symbol, "size": 13, "color": colour, "line": {"color": PAPER, "width": 1.5}}
    return marks({"name": name, "x": x, "y": y}, **looks) | {"showlegend": True}


def hover(template: str) -> Trace:
    """What a trace says when it is pointed at."""
    return {"hovertemplate": f"{template}<extra></extra>", "hoverinfo": "all"}


def curve(name: str, x: Floats, y: Floats, **style: Any) -> Trace:
    """A line that the legend names."""
    return line({"name": name, "x": x, "y": y}, **style) | hover("%{y:.3~g} at %{x:,.4~r}")


def upright(x: float, **style: Any) -> dict[str, Any]:
    """A dotted line from the bottom of a panel to its top."""
    ends = {"x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1}
    return {"type": "line", **ends, "line": {"color": INK, "width": 1.2, "dash": "dot", **style}}
