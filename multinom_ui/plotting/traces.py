"""Lines, marks and words that are only to look at: the pointer passes over them."""

from collections.abc import Sequence
from typing import Any

from multinom_ui.plotting.chart import INK

Trace = dict[str, Any]

HIDDEN_AXIS: dict[str, Any] = {"visible": False, "fixedrange": True}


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
