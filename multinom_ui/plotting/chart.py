"""What a figure builder returns, and the look that all figures share.

Figures are Plotly's plain dictionaries: its graph objects would validate them on every redraw.
A colour is a name from the theme, which the browser looks up, so no figure knows light from dark.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from multinom_core.arrays import Floats
from multinom_ui import text

Figure = dict[str, Any]

INK = "theme:text-color"
PAPER = "theme:background-color"
FAINT = "theme:secondary-background-color"
GRID = "theme:border-color"
ACCENT = "theme:primary-color"
SHADES = [[step / 9, f"theme:chart-sequential-colors:{step}"] for step in range(10)]
ACCENT_WASH = "theme:chart-sequential-colors:1"
WITH_LEGEND: dict[str, Any] = {"showlegend": True, "margin": {"l": 8, "r": 8, "t": 32, "b": 8}}


@dataclass(frozen=True)
class Chart:
    """Panels that stand side by side, or stack on a phone.

    `summary` is the sentence that says what to see. `table` gives the data, only when downloaded,
    and `frames` the animation, only when it is sent. Each frame has a caption, the milliseconds to
    hold it, and for each panel a list of changes to its traces (see `changed` in chart.js).
    The panels by themselves show one frame, whose caption, readings and position are `at_rest`.
    `locate` turns a click (panel, trace, x, y) into counts by category, or None, and `click_hint`
    follows the summary wherever a click works.
    """

    panels: Sequence[Figure]
    summary: str
    table: Callable[[], text.Columns]
    frames: Callable[[], Sequence[dict[str, Any]]] = list
    locate: Callable[[int, int, float, float], dict[int, int] | None] | None = None
    at_rest: dict[str, Any] = field(default_factory=dict)
    click_hint: str = ""


def category_colour(position: int) -> str:
    """The colour that a category has everywhere."""
    return f"theme:chart-categorical-colors:{position}"


def axis(title: str, **options: Any) -> dict[str, Any]:
    """An axis that a stray drag cannot zoom, and that lets a finger scroll the page."""
    return {
        "title": {"text": title, "standoff": 8},
        "gridcolor": GRID,
        "linecolor": GRID,
        "zeroline": False,
        "fixedrange": True,
        "automargin": True,
        "exponentformat": "power",
        **options,
    }


def count_axis(title: str, low: int, high: int) -> dict[str, Any]:
    """An axis for counts, with ticks on whole numbers only."""
    few_ticks = {"nticks": 3 if high > 10**4 else 7, "tickangle": 0}
    ticks = {"dtick": 1} if high - low <= 6 else few_ticks
    return axis(title, range=[low - 0.6, high + 0.6], showgrid=False, tickformat=",d", **ticks)


def row_axis(names: Sequence[str], most: int = 18) -> dict[str, Any]:
    """An axis for level bars at 0, 1, 2, … from the top, with names of at most this length."""
    texts, span = [text.plotly(name, most) + " " for name in names], [len(names) - 0.5, -0.5]
    return axis("", showgrid=False, tickvals=list(range(len(names))), ticktext=texts, range=span)


def steady_top(peak: float, usual: float) -> float:
    """The top of a probability axis. It holds still at `usual`, and doubles only when it must."""
    return min(usual * 2 ** max(math.ceil(math.log2(1.1 * peak / usual)), 0), 1.1)


def figure(traces: Sequence[dict[str, Any]], **layout: Any) -> Figure:
    """Traces in the shared layout."""
    return {
        "data": traces,
        "layout": {
            "paper_bgcolor": PAPER,
            "plot_bgcolor": PAPER,
            "font": {"color": INK, "size": 15, "family": "Source Sans, Arial, sans-serif"},
            "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
            "hoverlabel": {"bgcolor": FAINT, "bordercolor": GRID, "font": {"color": INK}},
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "showlegend": False,
            "dragmode": False,
            "hovermode": "closest",
            **layout,
        },
    }


def rounded(values: Floats) -> list[float]:
    """No more digits than a screen can show."""
    return [float(f"{value:.5g}") for value in values.tolist()]
