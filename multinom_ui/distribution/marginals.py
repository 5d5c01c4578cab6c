"""Each count by itself is a binomial. These are its bars, alone or in a column."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from multinom_core import Multinomial
from multinom_ui import text
from multinom_ui.plotting.cells import Cell, cell_figure
from multinom_ui.plotting.chart import PAPER, Figure, steady_top
from multinom_ui.plotting.normal import normal_curve
from multinom_ui.plotting.tables import thinning_note
from multinom_ui.plotting.traces import Trace, line, marks
from multinom_ui.plotting.windows import Window, mass_window

_MOST_COUNTS = 151
_MOST_LISTED = 10_000


@dataclass(frozen=True)
class Marginal:
    """One count against the rest, with the value to mark and what to compare it with."""

    binomial: Multinomial
    colour: str
    marked: int
    normal: bool = False
    pinned: Multinomial | None = None
    condition: str = ""

    @cached_property
    def window(self) -> Window:
        """The counts that are drawn."""
        return mass_window(self.binomial, _MOST_COUNTS)

    @cached_property
    def pinned_window(self) -> Window | None:
        """The pinned distribution's."""
        return mass_window(self.pinned, _MOST_COUNTS) if self.pinned else None

    @cached_property
    def log_chance(self) -> float:
        """The log probability of the marked count."""
        counts = [self.marked, self.binomial.n - self.marked]
        return self.binomial.logpmf(counts[: len(self.binomial.theta)])

    @property
    def has_curve(self) -> bool:
        """Whether a normal curve is drawn, which needs a count that varies."""
        return self.normal and not self.binomial.is_certain

    def cell(self, row: int) -> Cell:
        """A chart with room for the bars, and for the pinned ones."""
        windows = [window for window in (self.window, self.pinned_window) if window]
        ends = [end for window in windows for end in window.spans[0]]
        # This much room holds the bars of any θ from about 0.1 to 0.9.
        usual = 1.45 / math.sqrt(self.binomial.n + 1)
        top = steady_top(max(window.pmf.max() for window in windows), usual)
        name = text.plotly(self.binomial.labels[0], 16)
        given = f" | {text.plotly(self.condition)}" if self.condition else ""
        chance = text.probability(self.log_chance, self.binomial.is_certain, digits=3)
        heading = f"P(<b>{name}</b> = {self.marked:,}{given}) = {chance}"
        return Cell(heading, min(ends), max(ends), top, row)


def marginal_column(marginals: Sequence[Marginal], rows: int = 0) -> Figure:
    """The marginals one under another."""
    cells = [marginal.cell(row) for row, marginal in enumerate(marginals)]
    pointable, drawn = [], []
    marked: Trace = {"x": [], "y": []}
    for marginal, cell in zip(marginals, cells, strict=True):
        binomial, counts = marginal.binomial, marginal.window.outcomes[:, 0]
        values = {"probability": marginal.window.pmf}
        drawn.append(cell.bars(counts, marginal.window.pmf, marginal.colour))
        if marginal.has_curve:
            drawn.append(line(cell.place(*normal_curve(binomial, 0))))
        if marginal.pinned and (old := marginal.pinned_window):
            steps = cell.outline(old.outcomes[:, 0], old.pmf, gaps=False)
            drawn.append(line(steps, width=1.5, shape="hv", dash="dot"))
            outcomes = np.column_stack([counts, marginal.pinned.n - counts])
            values["pinned"] = marginal.pinned.pmf(outcomes[:, : len(marginal.pinned.theta)])
        pointable.append(cell.pointable(counts, binomial.labels[0], values))
        spot = cell.place(np.array([marginal.marked]), np.exp([marginal.log_chance]))
        marked = {axis: marked[axis] + spot[axis] for axis in marked}
    dots = marks(marked, size=10, line={"color": PAPER, "width": 1.5})
    is_alone = max(rows, len(marginals)) == 1
    caption = f"count of {text.plotly(marginals[0].binomial.labels[0])}" if is_alone else ""
    return cell_figure(cells, [*pointable, *drawn, dots], rows, caption)


def count_at(marginals: Sequence[Marginal], trace: int, x: float) -> tuple[int, int]:
    """Which of a column's marginals was clicked, and at what count."""
    row = min(trace, len(marginals)) - 1  # the grid lines come first, and then what is pointable
    counts = marginals[row].window.outcomes[:, 0]
    distances = np.abs(np.subtract(marginals[row].cell(row).x(counts), x))
    return row, int(counts[distances.argmin()])


def marginal_table(marginals: Sequence[Marginal], name: str = "probability") -> text.Columns:
    """A row for each category and count. Pinned and normal values follow their category's."""
    rows, step = [], 1
    for marginal in marginals:
        label = marginal.binomial.labels[0]
        for title, window in (label, marginal.window), (f"{label}, pinned", marginal.pinned_window):
            if window:
                listed = window.refined(_MOST_LISTED)
                step = max(step, *listed.steps)
                pairs = zip(listed.outcomes[:, 0].tolist(), listed.pmf.tolist(), strict=True)
                rows += [(title, *pair) for pair in pairs]
        if marginal.has_curve:
            pairs = zip(*normal_curve(marginal.binomial, 0), strict=True)
            rows += [(f"{label}, normal density", *pair) for pair in pairs]
    names = "category", "count", name + thinning_note(step)
    return list(zip(names, zip(*rows, strict=True), strict=True))
