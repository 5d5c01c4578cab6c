"""The animation: Poisson draws are kept or discarded, and the kept ones pile up into the pmf."""

import math
from collections.abc import Sequence

import numpy as np

from multinom_core import FilteredDraws
from multinom_core.arrays import Ints
from multinom_ui import text
from multinom_ui.plotting.animation import Frame, animated
from multinom_ui.plotting.chart import (
    PAPER,
    Chart,
    Figure,
    axis,
    category_colour,
    count_axis,
    figure,
)
from multinom_ui.plotting.tables import side_by_side
from multinom_ui.plotting.traces import Trace, bars, line
from multinom_ui.poisson import chart_parts as parts
from multinom_ui.poisson.pile_chart import pile_picture
from multinom_ui.poisson.piles import Pile, correlation, distance

_ROWS = 8  # draws on show at once
_SINGLE_DRAWS = 20


def keep_or_discard(draws: FilteredDraws, pair: Sequence[int] = ()) -> Chart:
    """The draws and the pile, ready to play.

    Given a `pair` of counts to correlate, it shows the finished run with its live figures.
    """
    first_kept = (draws.kept[:3] + 1).tolist()  # however rare they are, these are seen to land
    # The finished picture shows a draw of each kind.
    end = int(draws.kept[-1]) + 1 if draws.has_enough else len(draws.counts)
    moments = parts.moments(end, _SINGLE_DRAWS, also=first_kept)
    is_ready = draws.has_enough and not pair
    opening = int(moments.searchsorted(max(_ROWS, first_kept[0]))) if is_ready else None
    picture = pile_picture(draws)

    def frame(moment: int) -> Frame:
        kept = int(draws.kept.searchsorted(moment))
        return {
            "caption": _caption(draws, moment, kept),
            "hold": 1400 if moment in first_kept else 650 if moment <= _SINGLE_DRAWS else 220,
            "readings": _readings(draws, picture.piles, pair, moment, kept) if pair else [],
            "changes": [_bar_changes(draws, moment), picture.changes(kept)],
            "opens": moment == end,
        }

    def table() -> text.Columns:
        latest = _latest(end if opening is None else moments[opening])[::-1]
        counts = zip(draws.distribution.labels, draws.counts[latest].T, strict=True)
        rows = [("sample", latest + 1), *((f"{label} in that sample", y) for label, y in counts)]
        return side_by_side(picture.table(), [*rows, ("its total", draws.totals[latest])])

    summary = f"Press Play, and the kept samples {picture.sight}."
    if not draws.has_enough:
        summary = "Too few samples are kept to build the exact multinomial pmf beside them."
    panels = [_bar_panel(draws, moments), picture.panel()]
    return animated(panels, summary, table, frame, moments, opening)


def _caption(draws: FilteredDraws, moment: int, kept: int) -> str:
    counts, total = draws.counts[moment - 1].tolist(), draws.totals[moment - 1]
    working = " + ".join(map(str, counts)) + " =" if len(counts) <= 8 else "total"
    verdict = "kept" if total == draws.distribution.n else "discarded"
    return f"Sample {moment:,}: {working} {total}, {verdict}. Kept so far: {kept:,}."


def _readings(
    draws: FilteredDraws, piles: Sequence[Pile], pair: Sequence[int], moment: int, kept: int
) -> list[tuple[str, str, str]]:
    """Each live figure's name, its value, and what to compare it with."""
    distribution = draws.distribution
    chance = text.probability(draws.log_keep_probability, digits=3)
    names = ", ".join(distribution.labels[j] for j in pair)
    corr = f"corr({names})" if len(names) <= 10 else "Correlation"
    first, second = pair
    can_vary = distribution.sd()[[first, second]].all()
    exact = _decimals(distribution.corr()[first, second]) if can_vary else "none"
    share, (gap, noise) = text.significant(kept / moment, 3), distance(piles, kept)
    so_far = draws.counts[:moment, pair]
    among_all, among_kept = correlation(so_far), correlation(so_far[draws.kept[:kept]])
    return [
        ("Share kept", share, f"P(total = {distribution.n:,}) = {chance}"),
        ("Distance from the pmf", _decimals(gap), f"by chance alone: {_decimals(noise)}"),
        (f"{corr}, all samples", _decimals(among_all), "independent: 0"),
        (f"{corr}, kept samples", _decimals(among_kept), f"multinomial: {exact}"),
    ]


def _decimals(value: float) -> str:
    return "…" if math.isnan(value) else f"{value:z.3f}".replace("-", "−")


def _latest(moment: int) -> Ints:
    """The positions of the draws on show, newest first."""
    return np.arange(moment - 1, max(moment - _ROWS, 0) - 1, -1)


def _bar_panel(draws: FilteredDraws, moments: Ints) -> Figure:
    """Each draw is a bar made of its counts. It is kept if it ends exactly on the line at n."""
    n, rows = draws.distribution.n, {"y": list(range(_ROWS)), "hoverinfo": "skip"}
    ever_shown = (moments[:, None] - 1 - np.arange(_ROWS)).clip(0)
    longest = max(n, 1, int(draws.totals[ever_shown].max()))
    edge, right = {"color": PAPER, "width": 1}, 1.03 * longest
    level = rows | {"orientation": "h"}
    pieces = [bars(level, category_colour(j), line=edge) for j in range(len(draws.rates))]
    verdicts = rows | {"mode": "text", "x": [right] * _ROWS, "textposition": "middle right"}
    total = line({"x": [n, n], "y": [_ROWS - 0.5, -0.6]}, width=1.5, dash="dot")
    total |= {"mode": "lines+text", "text": ["", f"n = {n:,}"], "textposition": "top center"}
    unclipped = {"cliponaxis": False}
    return figure(
        [*pieces, verdicts | unclipped, total | unclipped],
        barmode="stack",
        bargap=0.3,
        xaxis=count_axis("total of the counts", 0, longest) | {"range": [0, right]},
        yaxis=axis(
            "latest samples", range=[_ROWS - 0.5, -0.6], showticklabels=False, showgrid=False
        ),
        meta={"share": 0.7, "phoneHeight": 14},
        margin={"l": 30, "r": 96 + 8 * len(str(longest)), "t": 26, "b": 52},
    )


def _bar_changes(draws: FilteredDraws, moment: int) -> list[Trace]:
    n, latest = draws.distribution.n, _latest(moment)
    totals = draws.totals[latest].tolist()
    marker = {"opacity": [1 if total == n else 0.3 for total in totals]}
    pieces = [{"x": part, "marker": marker} for part in draws.counts[latest].T.tolist()]
    verdicts = [f" <b>total {t}: keep</b>" if t == n else f" total {t}: discard" for t in totals]
    return [*pieces, {"text": verdicts + [""] * (_ROWS - len(totals))}]
