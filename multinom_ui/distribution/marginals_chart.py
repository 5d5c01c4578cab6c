"""Each count by itself is a binomial. These are its bars, alone or in a column."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from multinom_core import Multinomial
from multinom_ui import text
from multinom_ui.plotting.chart import INK, PAPER, Figure, axis, count_axis, figure, steady_top
from multinom_ui.plotting.normal import normal_curve
from multinom_ui.plotting.windows import Window, mass_window

_MOST_COUNTS = 151
_MOST_BARS = 45  # more than this are drawn as one outline, which is quicker


@dataclass(frozen=True)
class Marginal:
    """One count against the rest, with the value to mark and the pinned one to compare."""

    binomial: Multinomial
    colour: str
    marked: int
    pinned: Multinomial | None = None
    condition: str = ""

    @cached_property
    def window(self) -> Window:
        """The counts that are drawn."""
        return mass_window(self.binomial, _MOST_COUNTS)

    @cached_property
    def log_chance(self) -> float:
        """The log probability of the marked count."""
        counts = [self.marked, self.binomial.n - self.marked]
        return self.binomial.logpmf(counts[: len(self.binomial.theta)])


def marginal_column(marginals: Sequence[Marginal], normal: bool, rows: int = 0) -> Figure:
    """The marginals one under another. Trace 4i is the bars of the i-th."""
    traces, layout, notes = [], {}, []
    rows = rows or len(marginals)
    for row, marginal in enumerate(marginals):
        number = str(row + 1) if row else ""
        drawn, span, top = _traces(marginal, normal)
        traces += [{**trace, "xaxis": f"x{number}", "yaxis": f"y{number}"} for trace in drawn]
        gap = 0.5 / rows if rows > 1 else 0
        height = (1 - gap * (rows - 1)) / rows
        bottom = 1 - height - row * (height + gap)
        title = f"count of {text.plotly(marginal.binomial.labels[0])}" * (rows == 1)
        fixed = {"automargin": False, "tickfont": {"size": 13}}
        layout[f"xaxis{number}"] = count_axis(title, *span) | fixed | {"anchor": f"y{number}"}
        layout[f"yaxis{number}"] = axis(
            "",
            range=[0, top],
            domain=[max(bottom, 0), min(bottom + height, 1)],
            anchor=f"x{number}",
            nticks=3 if rows > 1 else 6,
            **fixed,
        )
        notes.append(_heading(marginal, bottom + height))
    margin = {"l": 52, "r": 16, "t": 26, "b": 24 if rows > 1 else 52}
    layout["meta"] = {"phoneHeight": max(8 * rows, 15)}
    return figure(traces, **layout, annotations=notes, margin=margin, bargap=0.15, hovermode="x")


def marginal_table(marginals: Sequence[Marginal]) -> text.Columns:
    """A row for each category and count."""
    rows = [
        (marginal.binomial.labels[0], count, chance)
        for marginal in marginals
        for window in [marginal.window]
        for count, chance in zip(window.outcomes[:, 0].tolist(), window.pmf.tolist(), strict=True)
    ]
    return list(zip(("category", "count", "probability"), zip(*rows, strict=True), strict=True))


def _traces(
    marginal: Marginal, normal: bool
) -> tuple[list[dict[str, Any]], tuple[int, int], float]:
    """The bars, the mark, the normal curve and the pinned outline; and both axes' extents."""
    binomial, window = marginal.binomial, marginal.window
    (low, high), peak = window.spans[0], window.pmf.max()
    steps = {"type": "scatter", "mode": "lines"}
    shape: dict[str, Any] = {
        "type": "bar",
        "marker": {"color": marginal.colour, "line": {"width": 0}},
    }
    if len(window.pmf) > _MOST_BARS:
        shape = {
            **steps,
            "line": {"width": 0, "shape": "hvh"},
            "fill": "tozeroy",
            "fillcolor": marginal.colour,
        }
    name = text.plotly(binomial.labels[0])
    hover = name + " = %{x:,d}<br>probability %{y:.4~g}<extra></extra>"
    bars = {**shape, "x": window.outcomes[:, 0], "y": window.pmf, "hovertemplate": hover}
    mark = {
        "type": "scatter",
        "mode": "markers",
        "x": [marginal.marked],
        "y": [math.exp(marginal.log_chance)],
        "marker": {"color": INK, "size": 10, "line": {"color": PAPER, "width": 1.5}},
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    curve = outline = {**steps, "visible": False}
    if normal:
        x, y = normal_curve(binomial, 0)
        curve = {**steps, "x": x, "y": y, "line": {"color": INK, "width": 2}, "hoverinfo": "skip"}
    if marginal.pinned:
        old = mass_window(marginal.pinned, _MOST_COUNTS)
        line = {"color": INK, "width": 1.5, "shape": "hvh", "dash": "dot"}
        outline = {
            **steps,
            "x": old.outcomes[:, 0],
            "y": old.pmf,
            "line": line,
            "hoverinfo": "skip",
        }
        low, high = min(low, old.spans[0][0]), max(high, old.spans[0][1])
        peak = max(peak, old.pmf.max())
    # This much room holds the bars of any θ from about 0.1 to 0.9.
    top = steady_top(peak, 1.45 / math.sqrt(binomial.n + 1))
    return [bars, mark, curve, outline], (low, high), top


def _heading(marginal: Marginal, y: float) -> dict[str, Any]:
    name = text.plotly(marginal.binomial.labels[0], 16)
    given = f" | {text.plotly(marginal.condition)}" * bool(marginal.condition)
    chance = text.probability(marginal.log_chance, marginal.binomial.is_certain, digits=3)
    return {
        "text": f"P(<b>{name}</b> = {marginal.marked:,}{given}) = {chance}",
        **{
            "xref": "paper",
            "yref": "paper",
            "x": 0,
            "y": y,
            "xanchor": "left",
            "yanchor": "bottom",
        },
        "showarrow": False,
        "font": {"size": 15 if len(name + given) < 9 else 12},
    }
