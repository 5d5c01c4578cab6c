"""The joint pmf of three categories: a triangle of dots, or a heat map when n is large."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from multinom_core import Multinomial
from multinom_core.arrays import Floats, Ints
from multinom_ui import text
from multinom_ui.plotting import triangle
from multinom_ui.plotting.chart import (
    ACCENT,
    INK,
    SHADES,
    Figure,
    category_colour,
    count_axis,
    figure,
    steady_top,
)
from multinom_ui.plotting.normal import normal_ellipse
from multinom_ui.plotting.tables import count_columns, thinning_note
from multinom_ui.plotting.traces import Trace, line, marks
from multinom_ui.plotting.windows import Window, mass_window, whole_window

LARGEST_TRIANGLE = 40  # 861 outcomes; with more, the dots are too small to read
_MOST_LISTED = 400  # counts along each axis of the table, which is up to 160,000 rows
_SMALLEST_DOT = 0.002  # as a share of the largest one's area: less than a pixel


@dataclass(frozen=True)
class Joint:
    """Three categories and their colours, with the outcome to mark.

    `lit` is a category whose marked count picks out one slice of the outcomes.
    """

    three: Multinomial
    colours: Sequence[str]
    marked: Ints
    normal: bool = False
    pinned: Multinomial | None = None
    lit: int | None = None

    @property
    def is_triangle(self) -> bool:
        """Whether every outcome has its own dot."""
        return self.three.n <= LARGEST_TRIANGLE

    @cached_property
    def window(self) -> Window:
        """The outcomes that are drawn."""
        return whole_window(self.three) if self.is_triangle else mass_window(self.three, 101)

    def panel(self) -> Figure:
        """The picture."""
        return _triangle(self) if self.is_triangle else _heat_map(self)

    def counts_at(self, x: float, y: float) -> tuple[int, int] | None:
        """The first two counts of the outcome at a point of the picture, if there is one."""
        if self.is_triangle:
            return triangle.outcome_at(x, y, self.three.n)
        return (round(x), round(y)) if x + y <= self.three.n else None

    def table(self) -> text.Columns:
        """A row for each outcome in the picture's range, the ones that it skips too."""
        window = self.window.refined(_MOST_LISTED)
        outcomes = window.outcomes.reshape(-1, 3)
        outcomes = outcomes[outcomes[:, -1] >= 0]
        pmfs = {"probability" + thinning_note(max(window.steps)): self.three}
        pmfs |= {"pinned probability": self.pinned} if self.pinned else {}
        return [
            *count_columns(self.three.labels, outcomes),
            *((name, each.pmf(outcomes).tolist()) for name, each in pmfs.items()),
        ]


def corner_colours(pair: Sequence[int], palette: Sequence[int]) -> list[str]:
    """The colours of two categories and of the rest, which has none if it is a merger."""
    rest = category_colour(palette[3 - sum(pair)]) if len(palette) == 3 else INK
    return [*(category_colour(palette[j]) for j in pair), rest]


def _triangle(joint: Joint) -> Figure:
    outcomes, pmf, n = joint.window.outcomes, joint.window.pmf, joint.three.n
    old = joint.pinned.pmf(outcomes) if joint.pinned else np.zeros_like(pmf)
    full = max(pmf.max(), old.max())
    seen, was_seen = pmf > _SMALLEST_DOT * full, old > 5 * _SMALLEST_DOT * full
    traces = triangle.sockets(outcomes, pmf, joint.three)
    opacity: Any = 1
    if joint.lit is not None:
        in_slice = outcomes[:, joint.lit] == joint.marked[joint.lit]
        opacity = np.where(in_slice[seen], 1, 0.25).tolist()
        areas = np.ones(in_slice.sum())
        traces.append(
            triangle.dots(outcomes[in_slice], n, areas, color=joint.colours[joint.lit], opacity=0.4)
        )
    traces += [
        triangle.dots(outcomes[seen], n, pmf[seen] / full, color=ACCENT, opacity=opacity),
        triangle.rings(joint.marked[None], n, np.array([1.2]), width=2.5),
        triangle.callout(joint.marked, n, text.outcome(joint.marked)),
    ]
    if joint.pinned:
        traces.append(triangle.rings(outcomes[was_seen], n, old[was_seen] / full))
    if joint.normal:
        traces += [line(triangle.spots(points, n)) for points in _ellipses(joint.three)]
    return triangle.triangle(traces, joint.three, joint.colours)


def _heat_map(joint: Joint) -> Figure:
    window, marked, n = joint.window, joint.marked, joint.three.n
    names = [text.plotly(label) for label in joint.three.labels]
    bar = {"thickness": 10, "outlinewidth": 0, "exponentformat": "power", "tickfont": {"size": 13}}
    edge = {"width": 2, "color": SHADES[0][1]}
    traces: list[Trace] = [
        {
            "type": "heatmap",
            **_grid(window),
            "zmin": 0,
            "zmax": steady_top(window.pmf.max(), 1.2 / n),
            "colorscale": SHADES,
            "colorbar": bar,
            "hovertemplate": f"{names[0]} = %{{x:,d}}, {names[1]} = %{{y:,d}}"
            "<br>probability %{z:.4~g}<extra></extra>",
        },
        marks({"x": marked[:1], "y": marked[1:2]}, size=11, line=edge) | {"cliponaxis": True},
    ]
    if joint.normal:
        traces += [line({"x": each[:, 0], "y": each[:, 1]}) for each in _ellipses(joint.three)]
    if joint.pinned:
        traces.append(_contours(mass_window(joint.pinned, 61)))
    if joint.lit is not None:
        # The slice runs between the outcomes that give all other trials to one category.
        ends = np.full((2, 3), marked[joint.lit])
        ends[:, np.arange(3) != joint.lit] = (n - marked[joint.lit]) * np.eye(2, dtype=np.int64)
        traces.append(line({"x": ends[:, 0], "y": ends[:, 1]}, joint.colours[joint.lit], 3))
    axes = {}
    for key, span, name, colour in zip(
        ("xaxis", "yaxis"), window.spans, names, joint.colours, strict=False
    ):
        axes[key] = count_axis(f"count of <b>{name}</b>", *span)
        axes[key]["title"]["font"] = {"color": colour}
    return figure(traces, **axes)


def _grid(window: Window) -> Trace:
    return {"x": window.outcomes[:, 0, 0], "y": window.outcomes[0, :, 1], "z": window.pmf.T}


def _contours(window: Window) -> Trace:
    peak = window.pmf.max()
    levels = {"start": 0.1 * peak, "end": 0.7 * peak, "size": 0.5 * peak}
    return {
        "type": "contour",
        **_grid(window),
        "contours": {"coloring": "none", **levels},
        "line": {"color": INK, "width": 1.5, "dash": "dot"},
        "hoverinfo": "skip",
    }


def _ellipses(three: Multinomial) -> list[Floats]:
    return [normal_ellipse(three, level) for level in (0.5, 0.95)]
