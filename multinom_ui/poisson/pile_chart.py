"""The kept draws beside the exact multinomial: on a triangle, or count by count."""

import numpy as np

from multinom_core import FilteredDraws
from multinom_core.arrays import Ints
from multinom_ui import text
from multinom_ui.plotting import triangle
from multinom_ui.plotting.cells import MOST_BARS, Cell, cell_figure
from multinom_ui.plotting.chart import ACCENT, INK, Figure, category_colour
from multinom_ui.plotting.joint import corner_colours
from multinom_ui.plotting.tables import count_columns
from multinom_ui.plotting.traces import Trace, line, marks
from multinom_ui.poisson.chart_parts import pointer, visible_counts
from multinom_ui.poisson.piles import Pile

_LARGEST_TRIANGLE = 30  # with more outcomes, too few kept draws land on each
_MOST_CHARTS = 8


class TrianglePile:
    """Dots that grow to fill rings."""

    def __init__(self, draws: FilteredDraws) -> None:
        self.draws, self.pile = draws, Pile(draws, [0, 1])
        self.piles, self.is_hit = [self.pile], self.pile.shares() > 0
        self.sight = "fill the rings, whose areas are the exact pmf; a square marks the latest"

    def panel(self) -> Figure:
        """The picture, without what `changes` gives."""
        three, outcomes, pmf = self.draws.distribution, self.pile.outcomes, self.pile.pmf
        areas = pmf / pmf.max()
        likely, square = areas > 0.002, {"symbol": "square-open", "line": {"width": 2}}
        traces = [
            *triangle.sockets(outcomes, pmf, three),
            triangle.dots(outcomes[self.is_hit], three.n, areas[self.is_hit], color=ACCENT),
            triangle.rings(outcomes[likely], three.n, areas[likely]),
            triangle.dots(outcomes[:1], three.n, np.ones(1), color=INK, **square),
        ]
        return triangle.triangle(traces, three, corner_colours([0, 1], [0, 1, 2]))

    def changes(self, kept: int) -> list[Trace]:
        """For each trace, once so many draws are kept."""
        filled = self.pile.shares(kept)[self.is_hit] / self.pile.pmf.max()
        # A few lucky draws must not cover the triangle, and one in thousands must still be seen.
        sizes = np.where(filled > 0, triangle.diameters(filled).clip(0.16, 1.3), 0)
        latest = triangle.spots(_latest(self.draws, kept), self.draws.distribution.n)
        return [{}, {}, {"marker": {"size": sizes.tolist()}}, {}, latest]

    def table(self) -> text.Columns:
        """A row for each outcome."""
        return [
            *count_columns(self.draws.distribution.labels, self.pile.outcomes),
            ("share of kept samples", self.pile.shares().tolist()),
            ("exact probability", self.pile.pmf.tolist()),
        ]


class BarPiles:
    """For each count, bars that grow up to marks."""

    def __init__(self, draws: FilteredDraws) -> None:
        labels = draws.distribution.labels
        # Of two counts, the first says everything.
        self.draws, self.labels = draws, labels[: 1 if len(labels) == 2 else _MOST_CHARTS]
        self.piles = [Pile(draws, [j]) for j in range(len(self.labels))]
        self.cells = [self._cell(j) for j in range(len(self.labels))]
        which = f"the first {_MOST_CHARTS} counts" if len(labels) > _MOST_CHARTS else "each count"
        self.sight = f"grow up to the multinomial's exact pmf for {which}; ▲ marks the latest"

    def panel(self) -> Figure:
        """The picture, without what `changes` gives."""
        traces = []
        for j, (pile, cell) in enumerate(zip(self.piles, self.cells, strict=True)):
            counts = np.arange(cell.low, cell.high + 1)
            values = {"share in the end": pile.shares()[counts], "exact": pile.pmf[counts]}
            exact = cell.place(counts, pile.pmf[counts])
            diamonds = marks(exact, size=9 if len(self.piles) == 1 else 5, symbol="diamond")
            traces += [
                cell.bars(counts, pile.shares()[counts], category_colour(j)),
                diamonds if len(counts) <= MOST_BARS else line(exact, width=1.5),
                pointer(),
                cell.pointable(counts, self.labels[j], values),
            ]
        return cell_figure(self.cells, traces)

    def changes(self, kept: int) -> list[Trace]:
        """For each trace, once so many draws are kept."""
        changes: list[Trace] = [{}]
        latest = _latest(self.draws, kept)
        for j, (pile, cell) in enumerate(zip(self.piles, self.cells, strict=True)):
            counts = np.arange(cell.low, cell.high + 1)
            heights = cell.outline(counts, pile.shares(kept)[counts])["y"]
            changes += [{"y": heights}, {}, cell.place(latest[:, j], np.zeros(len(latest))), {}]
        return changes

    def table(self) -> text.Columns:
        """A row for each category and count."""
        return [
            ("category", [label for label in self.labels for _ in self.piles[0].pmf]),
            ("count", self.piles[0].outcomes[:, 0].tolist() * len(self.piles)),
            ("share of kept samples", np.concatenate([pile.shares() for pile in self.piles])),
            ("exact probability", np.concatenate([pile.pmf for pile in self.piles])),
        ]

    def _cell(self, j: int) -> Cell:
        pile, size = self.piles[j], len(self.piles)
        heading = f"<b>{text.plotly(self.labels[j], 16)}</b>"
        heading += " in the kept samples" if size <= 3 else ""
        low, high = visible_counts(pile.pmf)[[0, -1]].tolist()
        top = 1.12 * max(pile.pmf.max(), pile.shares().max())
        return Cell(heading, low, high, top, *divmod(j, 1 if size <= 3 else 2))


def pile_picture(draws: FilteredDraws) -> TrianglePile | BarPiles:
    """The whole pmf where a picture can hold it, and otherwise each count's own."""
    is_triangle = len(draws.rates) == 3 and draws.distribution.n <= _LARGEST_TRIANGLE
    return TrianglePile(draws) if is_triangle else BarPiles(draws)


def _latest(draws: FilteredDraws, kept: int) -> Ints:
    """The last of so many kept draws, in a row of its own; no row while there are none."""
    return draws.counts[draws.kept[:kept][-1:]]
