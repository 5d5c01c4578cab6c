"""The animation: Poisson draws are kept or discarded, and the kept ones pile up into the pmf."""

from typing import Any

import numpy as np

from multinom_core import FilteredDraws
from multinom_core.arrays import Floats, Ints
from multinom_core.windows import mass_window, whole_window
from multinom_ui import text
from multinom_ui.figures import triangle
from multinom_ui.figures.chart import (
    ACCENT,
    INK,
    PAPER,
    Chart,
    Figure,
    axis,
    category_colour,
    count_axis,
    figure,
)
from multinom_ui.figures.joint import corner_colours

_ROWS = 8  # draws on show at once
_SINGLE_DRAWS = 20
_LEAPS = 50
_LARGEST_TRIANGLE = 20  # with more outcomes, too few kept draws land on each

Changes = list[list[dict[str, Any]]]  # for each frame, for each trace


def keep_or_discard(draws: FilteredDraws) -> Chart:
    """One draw at a time at first, and then in ever longer leaps."""
    leaps = (
        (np.linspace(_SINGLE_DRAWS ** (1 / 3), len(draws.counts) ** (1 / 3), _LEAPS) ** 3)
        .round()
        .astype(np.int64)
    )
    # The slow start must show at least one kept draw.
    moments = np.unique(np.concatenate([np.arange(1, _SINGLE_DRAWS), draws.kept[:3] + 1, leaps]))
    distribution = draws.distribution
    is_triangle = len(distribution.theta) > 2 and distribution.n <= _LARGEST_TRIANGLE
    pair = [0, 1] if is_triangle else [0]
    shown = distribution.keep(pair)
    window = whole_window(shown) if is_triangle else mass_window(shown, 201)
    piles = draws.pile(pair, window.outcomes, moments)
    if is_triangle:
        pile_panel, pile_changes = _dot_pile(draws, window.outcomes, window.pmf, piles)
        target = "fill the rings, whose areas are the exact multinomial pmf"
    else:
        pile_panel, pile_changes = _bar_pile(draws, window.outcomes[:, 0], window.pmf, piles)
        target = (
            f"grow up to the marks, the multinomial's exact pmf for the count of {shown.labels[0]}"
        )
    draw_panel, draw_changes = _latest_draws(draws, moments)
    frames = [
        {
            "caption": _caption(draws, moment, kept),
            "hold": 1100
            if moment - 1 in draws.kept[:3]
            else 450
            if moment <= _SINGLE_DRAWS
            else 170,
            "changes": changes,
        }
        for moment, kept, *changes in zip(
            moments.tolist(), draws.kept_after(moments), draw_changes, pile_changes, strict=True
        )
    ]
    summary = f"Only draws that add up to {distribution.n:,} are kept, and they {target}."
    if len(draws.kept) < 100:
        summary = (
            f"At these rates {len(draws.kept)} of {len(draws.counts):,} draws add up to "
            f"{distribution.n:,}, too few to build the pmf. Choose λ = nθ, which keeps the most."
        )
    return Chart(
        [draw_panel, pile_panel],
        summary,
        lambda: [
            *zip(shown.labels, window.outcomes.T.tolist(), strict=True),
            ("share of kept draws", piles[-1].tolist()),
            ("exact probability", window.pmf.tolist()),
        ],
        frames,
    )


def _caption(draws: FilteredDraws, moment: int, kept: int) -> str:
    counts, total = draws.counts[moment - 1].tolist(), draws.totals[moment - 1]
    working = " + ".join(map(str, counts)) + " =" if 1 < len(counts) <= 6 else "total"
    verdict = "kept" if total == draws.distribution.n else "discarded"
    return f"Draw {moment:,}: {working} {total}, {verdict}. Kept so far: {kept:,}."


def _latest_draws(draws: FilteredDraws, moments: Ints) -> tuple[Figure, Changes]:
    """Each draw is a bar made of its counts. It is kept if it ends exactly on the line at n."""
    n, labels = draws.distribution.n, draws.distribution.labels
    rows = {"y": list(range(_ROWS)), "hoverinfo": "skip"}
    changes, longest = [], n
    for moment in moments.tolist():
        latest = slice(max(moment - _ROWS, 0), moment)
        totals = draws.totals[latest][::-1].tolist()
        marker = {"opacity": [1 if total == n else 0.3 for total in totals]}
        parts = [{"x": part, "marker": marker} for part in draws.counts[latest][::-1].T.tolist()]
        verdicts = [f" <b>{total} kept</b>" if total == n else f" {total}" for total in totals]
        changes.append([*parts, {"x": totals, "text": verdicts}])
        longest = max(longest, *totals)
    bars = [
        {
            **rows,
            "type": "bar",
            "orientation": "h",
            "name": text.plotly(label, 14),
            "marker": {"color": category_colour(j), "line": {"color": PAPER, "width": 1}},
            "showlegend": False,
        }
        for j, label in enumerate(labels)
    ]
    ends = {**rows, "type": "scatter", "mode": "text", "textposition": "middle right"}
    panel = figure(
        [*bars, {**ends, "cliponaxis": False}],
        barmode="stack",
        bargap=0.3,
        xaxis={**count_axis("total of the counts", 0, longest), "range": [0, 1.12 * longest + 1]},
        yaxis=axis("latest draws", range=[_ROWS - 0.5, -0.6], showticklabels=False, showgrid=False),
        shapes=[
            {
                "type": "line",
                **{"x0": n, "x1": n, "y0": 0, "y1": 1, "yref": "paper", "layer": "below"},
                "line": {"color": INK, "width": 1.5, "dash": "dot"},
            }
        ],
        annotations=[
            {
                "x": n,
                "y": 1,
                "yref": "paper",
                "yanchor": "bottom",
                "text": f"n = {n}",
                "showarrow": False,
            }
        ],
        meta={"share": 0.6},
        margin={"l": 8, "r": 24, "t": 28, "b": 8},
    )
    return panel, changes


def _dot_pile(
    draws: FilteredDraws, outcomes: Ints, pmf: Floats, piles: Floats
) -> tuple[Figure, Changes]:
    shown, full = draws.distribution.keep([0, 1]), pmf.max()
    # One draw in thousands would be too small to see.
    sizes = np.where(piles > 0, np.maximum(triangle.diameters(piles / full), 0.16), 0)
    traces = [
        *triangle.sockets(outcomes, pmf, shown),
        triangle.dots(outcomes, shown.n, 0 * pmf, color=ACCENT),
        triangle.rings(outcomes, shown.n, pmf / full),
    ]
    panel = triangle.triangle(traces, shown, corner_colours([0, 1], list(range(len(draws.rates)))))
    return panel, [[{}, {}, {"marker": {"size": size}}] for size in sizes]


def _bar_pile(
    draws: FilteredDraws, counts: Ints, pmf: Floats, piles: Floats
) -> tuple[Figure, Changes]:
    name = text.plotly(draws.distribution.labels[0])
    traces = [
        {
            "type": "bar",
            "x": counts,
            "marker": {"color": category_colour(0), "line": {"width": 0}},
            "hovertemplate": "%{x}: share %{y:.3~g}<extra></extra>",
        },
        {
            "type": "scatter",
            "mode": "markers",
            "x": counts,
            "y": pmf,
            "marker": {"color": INK, "size": 8 if len(counts) < 40 else 3.5, "symbol": "diamond"},
            "hovertemplate": "%{x}: exact %{y:.3~g}<extra></extra>",
        },
    ]
    panel = figure(
        traces,
        xaxis=count_axis(f"count of {name} in the kept draws", int(counts[0]), int(counts[-1])),
        yaxis=axis("share", range=[0, 1.08 * max(pmf.max(), piles[-1].max())]),
        bargap=0.15,
    )
    return panel, [[{"y": pile}] for pile in piles]
