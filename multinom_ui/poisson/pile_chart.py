"""The kept draws beside the exact multinomial: on a triangle, or count by count."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from multinom_core import FilteredDraws
from multinom_core.arrays import Ints
from multinom_core.poisson.filtering import Pile
from multinom_ui import text
from multinom_ui.plotting import triangle
from multinom_ui.plotting.chart import ACCENT, INK, Figure, category_colour
from multinom_ui.plotting.joint import corner_colours
from multinom_ui.poisson import chart_parts as parts

_LARGEST_TRIANGLE = 30  # with more outcomes, too few kept draws land on each
_MOST_CHARTS = 8


@dataclass(frozen=True)
class PilePicture:
    """`sight` finishes the sentence that says what the kept draws do."""

    piles: list[Pile]
    panel: Figure
    changes: parts.Changes
    sight: str
    table: text.Columns


def pile_picture(draws: FilteredDraws, moments: Ints) -> PilePicture:
    """The whole pmf where a picture can hold it, and otherwise each count's own."""
    latest = [draws.counts[draws.kept[:kept][-1:]] for kept in draws.kept_after(moments)]
    is_triangle = len(draws.rates) == 3 and draws.distribution.n <= _LARGEST_TRIANGLE
    return (_dots if is_triangle else _bars)(draws, moments, latest)


def _dots(draws: FilteredDraws, moments: Ints, latest: Sequence[Ints]) -> PilePicture:
    three, pile = draws.distribution, draws.pile([0, 1], moments)
    areas = pile.pmf / pile.pmf.max()
    hit, likely = pile.shares[-1] > 0, areas > 0.002
    # A few lucky draws must not cover the triangle, and one in thousands must still be seen.
    filled = pile.shares[:, hit] / pile.pmf.max()
    sizes = np.where(filled > 0, triangle.diameters(filled).clip(0.16, 1.3), 0)
    traces = [
        triangle.dots(pile.outcomes[hit], three.n, areas[hit], color=ACCENT),
        triangle.rings(pile.outcomes[likely], three.n, areas[likely]),
        triangle.dots(pile.outcomes, three.n, np.ones(1), symbol="square-open", color=INK),
    ]
    traces[-1]["marker"]["line"] = {"width": 2}
    floor = triangle.sockets(pile.outcomes, pile.pmf, three)
    return PilePicture(
        [pile],
        triangle.triangle([*floor, *traces], three, corner_colours([0, 1], [0, 1, 2])),
        [
            [*[{}] * len(floor), {"marker": {"size": size}}, {}, triangle.place(last, three.n)]
            for size, last in zip(sizes, latest, strict=True)
        ],
        "fill the rings, whose areas are the exact multinomial pmf; a square marks the latest",
        [
            *zip(three.labels, pile.outcomes.T.tolist(), strict=True),
            ("share of kept draws", pile.shares[-1].tolist()),
            ("exact probability", pile.pmf.tolist()),
        ],
    )


def _bars(draws: FilteredDraws, moments: Ints, latest: Sequence[Ints]) -> PilePicture:
    labels = draws.distribution.labels
    # Of two counts, the first says everything.
    shown = labels[: 1 if len(labels) == 2 else _MOST_CHARTS]
    piles = [draws.pile([j], moments) for j in range(len(shown))]
    changes: parts.Changes = [[] for _ in moments]
    cells = []
    for j, pile in enumerate(piles):
        span = parts.span(pile.pmf)
        exact = {
            "type": "scatter",
            "mode": "markers" if span.stop - span.start <= parts.MOST_BARS else "lines",
            "x0": span.start,
            "y": pile.pmf[span],
            "marker": {"color": INK, "size": 9 if len(piles) == 1 else 5, "symbol": "diamond"},
            "line": {"color": INK, "width": 1.5},
            "hovertemplate": "%{x}: exact %{y:.4~g}<extra></extra>",
        }
        traces = [parts.bars(span, category_colour(j), "share"), exact, parts.pointer()]
        heading = f"<b>{text.plotly(labels[j], 16)}</b>" + " in the kept draws" * (len(piles) <= 3)
        cells.append((heading, span, max(pile.pmf.max(), pile.shares[-1].max()), traces))
        for change, shares, last in zip(changes, pile.shares, latest, strict=True):
            change += [{"y": shares[span].round(5).tolist()}, {}, {"x": last[:, j]}]
    which = f"the first {len(shown)} counts" if len(labels) > _MOST_CHARTS else "each count"
    return PilePicture(
        piles,
        parts.small_charts(cells),
        changes,
        f"grow up to the multinomial's exact pmf for {which}; ▲ marks the latest",
        [
            ("category", [label for label in shown for _ in piles[0].pmf]),
            ("count", piles[0].outcomes[:, 0].tolist() * len(piles)),
            ("share of kept draws", np.concatenate([p.shares[-1] for p in piles]).tolist()),
            ("exact probability", np.concatenate([p.pmf for p in piles]).tolist()),
        ],
    )
