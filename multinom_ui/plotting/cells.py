"""A grid of small charts of one count each, drawn on a single pair of hidden axes.

Plotly's time goes on axes, annotations and the elements of bars, and a drag redraws all of them. So
here grid lines, ticks and headings are plain traces, and a cell's bars are one filled outline.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from multinom_core.arrays import Floats, Ints
from multinom_ui import text
from multinom_ui.plotting.chart import GRID, Figure, figure, rounded
from multinom_ui.plotting.traces import HIDDEN_AXIS, Trace, line, words

MOST_BARS = 45  # more than this stand without gaps
_COLUMN_STEP = 1.3  # a cell is 1 wide and 1 high
_ROW_STEP = 1.75


@dataclass(frozen=True)
class Cell:
    """The counts from `low` to `high` across, and probabilities up to `top`."""

    heading: str
    low: int
    high: int
    top: float
    row: int
    column: int = 0

    def x(self, counts: ArrayLike) -> list[float]:
        """Where counts are drawn."""
        across = (np.subtract(counts, self.low) + 0.6) / (self.high - self.low + 1.2)
        return (self.column * _COLUMN_STEP + across).round(4).tolist()

    def y(self, chances: ArrayLike) -> list[float]:
        """Where probabilities are drawn."""
        return (np.divide(chances, self.top) - self.row * _ROW_STEP).round(3).tolist()

    def place(self, counts: Ints | Floats, chances: Floats) -> Trace:
        """The x and y of those points that lie in the cell."""
        inside = (self.low - 0.6 <= counts) & (counts <= self.high + 0.6)
        return {"x": self.x(counts[inside]), "y": self.y(chances[inside].clip(max=self.top))}

    def outline(self, counts: Ints, chances: Floats, gaps: bool = True) -> Trace:
        """The x and y of a line of steps that runs round a bar for each of the counts."""
        half = (counts[1] - counts[0]) / 2 if len(counts) > 1 else 0.5
        if gaps and len(counts) <= MOST_BARS:
            edges = np.add.outer(counts, [-0.85 * half, 0.85 * half]).ravel()
            heights = np.outer(chances, [1, 0]).ravel()
        else:
            edges, heights = np.append(counts - half, counts[-1] + half), np.append(chances, 0)
        return {"x": self.x([edges[0], *edges]), "y": self.y([0, *heights])}

    def bars(self, counts: Ints, chances: Floats, colour: str) -> Trace:
        """A bar for each of the counts."""
        steps = line(self.outline(counts, chances), width=0, shape="hv")
        return {**steps, "fill": "toself", "fillcolor": colour}

    def pointable(self, counts: Ints, name: str, values: dict[str, Floats]) -> Trace:
        """Unseen points that give these named values of the count nearest to the pointer."""
        rows = [f"{what} %{{customdata[{i}]:.4~g}}" for i, what in enumerate(values, 1)]
        return {
            "mode": "none",
            "x": self.x(counts),
            "y": self.y([self.top / 2]) * len(counts),
            "customdata": list(zip(counts.tolist(), *map(rounded, values.values()), strict=True)),
            "hovertemplate": "<br>".join([f"{text.plotly(name)} = %{{customdata[0]:,d}}", *rows])
            + "<extra></extra>",
        }


def cell_figure(
    cells: Sequence[Cell], traces: Sequence[Trace], rows: int = 0, caption: str = ""
) -> Figure:
    """The traces, after one for grid lines, with room for at least `rows` rows of cells."""
    rows = max(rows, *(cell.row + 1 for cell in cells))
    columns = max(cell.column + 1 for cell in cells)
    grid: dict[str, list[Any]] = {"x": [], "y": []}
    ticks, headings = [], []
    gap = 0.015 * rows  # between a cell and its words, which are drawn only if it is on the axis
    for cell in cells:
        left, (floor, ceiling) = cell.column * _COLUMN_STEP, cell.y([0, cell.top])
        levels = _round_numbers(0, cell.top, 6 if rows == 1 else 2.5)
        for level, y in zip(levels, cell.y(levels), strict=True):
            grid["x"] += [left, left + 1, None]
            grid["y"] += [y, y, None]
            ticks.append(
                (left, y, text.significant(level, 2).replace(" ", "") + " ", "middle left")
            )
        most = min(7, 30 // columns // (len(f"{cell.high:,}") + 1) + 1)
        counts = _round_numbers(cell.low, cell.high, most, smallest_step=1)
        for count, x in zip(counts, cell.x(counts), strict=True):
            ticks.append((x, floor - gap, f"{count:,}", "bottom center"))
        headings.append((left, ceiling + gap, cell.heading, "top right"))
    has_room = columns == 1 and max(len(cell.heading) for cell in cells) < 36
    # A caption is the title of an axis that shows nothing else.
    across: dict[str, Any] = {"showgrid": False, "showticklabels": False, "zeroline": False}
    across |= {"visible": bool(caption), "title": {"text": caption, "standoff": 26}}
    return figure(
        [
            line(grid, GRID, 1),
            *traces,
            words(ticks, 14 if rows == 1 else 13),
            words(headings, 15 if has_room else 12),
        ],
        xaxis=HIDDEN_AXIS | across | {"range": [0, (columns - 1) * _COLUMN_STEP + 1]},
        yaxis=HIDDEN_AXIS | {"range": [-(rows - 1) * _ROW_STEP - 1.1 * gap, 1 + 1.1 * gap]},
        margin={"l": 52, "r": 16, "t": 22, "b": 48 if caption else 20},
        hoverdistance=-1,
        meta={"phoneHeight": max(7.5 * rows, 16)},
    )


def _round_numbers(low: float, high: float, most: float, smallest_step: int = 0) -> list[float]:
    """The multiples in this range of 1, 2 or 5 times a power of ten, at most `most` steps apart."""
    least = max((high - low) / most, smallest_step)
    power = 10 ** math.floor(math.log10(least))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
    return [k * step for k in range(int(-(-low // step)), int(high // step) + 1)]
