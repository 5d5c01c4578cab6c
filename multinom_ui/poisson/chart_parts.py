"""What the two Poisson animations share: their pace, and small charts of one count each."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_ui.plotting.chart import INK, PAPER, Figure, axis, count_axis, figure

Trace = dict[str, Any]
Changes = list[list[Trace]]  # for each frame, for each trace

MOST_BARS = 45  # more than this are drawn as one outline, which is quicker
_LEAPS = 45


def moments(draws: int, singles: int, also: Sequence[int] = ()) -> Ints:
    """The numbers of draws to show: one at a time at first, and then in ever longer leaps."""
    leaps = np.linspace(singles ** (1 / 3), draws ** (1 / 3), _LEAPS) ** 3
    return np.array(sorted({*range(1, singles), *also, *map(round, leaps.tolist())}))


def span(pmf: Floats) -> slice:
    """The counts that are likely enough to see, or all of them if they are few."""
    seen = np.flatnonzero(pmf > 3e-4 * pmf.max())
    if len(pmf) <= 17:
        return slice(0, len(pmf))
    return slice(0 if seen[-1] <= 30 else int(seen[0]), max(int(seen[-1]), 4) + 1)


def bars(shown: slice, colour: str, what: str) -> Trace:
    """A bar for each count. Its heights, `y`, are still to be given."""
    counts = {
        "x0": shown.start,
        "dx": 1,
        "hovertemplate": f"%{{x}}: {what} %{{y:.4~g}}<extra></extra>",
    }
    if shown.stop - shown.start <= MOST_BARS:
        return {**counts, "type": "bar", "marker": {"color": colour, "line": {"width": 0}}}
    outline = {"line": {"width": 0, "shape": "hvh"}, "fill": "tozeroy", "fillcolor": colour}
    return {**counts, "type": "scatter", "mode": "lines", **outline}


def pointer() -> Trace:
    """A mark on the axis for the latest draw. Its place, `x`, is still to be given."""
    marker = {
        "symbol": "triangle-up",
        "size": 14,
        "color": INK,
        "line": {"color": PAPER, "width": 1},
    }
    return {
        "type": "scatter",
        "mode": "markers",
        "y": [0],
        "marker": marker,
        "cliponaxis": False,
        "hoverinfo": "skip",
        "showlegend": False,
    }


def small_charts(cells: Sequence[tuple[str, slice, float, list[Trace]]]) -> Figure:
    """A grid with a chart for each heading, range of counts, peak and list of traces."""
    columns = 1 if len(cells) <= 3 else 2
    rows = math.ceil(len(cells) / columns)
    traces, layout, headings = [], {}, []
    for place, (heading, shown, peak, drawn) in enumerate(cells):
        number = str(place + 1) if place else ""
        x, y = f"x{number}", f"y{number}"
        traces += [{**trace, "xaxis": x, "yaxis": y} for trace in drawn]
        fixed = {"automargin": False, "tickfont": {"size": 13}}
        layout[f"xaxis{number}"] = count_axis("", shown.start, shown.stop - 1) | fixed
        layout[f"yaxis{number}"] = axis("", range=[0, 1.12 * peak], nticks=8 // rows + 1, **fixed)
        corner = {"xref": f"{x} domain", "yref": f"{y} domain", "x": 0, "y": 1}
        anchors = {"xanchor": "left", "yanchor": "bottom", "borderpad": 0, "showarrow": False}
        headings.append({"text": heading, **corner, **anchors, "font": {"size": 14}})
    grid = {"rows": rows, "columns": columns, "pattern": "independent", "ygap": 0.1 * rows + 0.15}
    return figure(
        traces,
        **layout,
        grid=grid,
        annotations=headings,
        margin={"l": 40, "r": 8, "t": 26, "b": 26},
        bargap=0.15,
        meta={"phoneHeight": max(7 * rows, 17)},
    )
