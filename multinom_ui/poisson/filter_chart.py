"""The animation: Poisson draws are kept or discarded, and the kept ones pile up into the pmf."""

import math
from collections.abc import Sequence

from multinom_core import FilteredDraws
from multinom_core.arrays import Ints
from multinom_core.poisson.filtering import Pile
from multinom_ui import text
from multinom_ui.plotting.chart import (
    INK,
    PAPER,
    Chart,
    Figure,
    axis,
    category_colour,
    count_axis,
    figure,
)
from multinom_ui.poisson import chart_parts as parts
from multinom_ui.poisson.pile_chart import pile_picture

_ROWS = 8  # draws on show at once
_SINGLE_DRAWS = 20


def keep_or_discard(draws: FilteredDraws, pair: Sequence[int] = (0, 1)) -> Chart:
    """The draws, the pile and the live figures. `pair` are the counts to correlate."""
    first_kept = (draws.kept[:3] + 1).tolist()  # however rare they are, these are seen to land
    # The finished picture shows a draw of each kind.
    end = int(draws.kept[-1]) + 1 if draws.has_enough else len(draws.counts)
    moments = parts.moments(end, _SINGLE_DRAWS, also=first_kept)
    picture = pile_picture(draws, moments)
    draw_panel, draw_changes = _latest_draws(draws, moments)
    frames = [
        {
            "caption": _caption(draws, moment, kept),
            "hold": 1400 if moment in first_kept else 650 if moment <= _SINGLE_DRAWS else 220,
            "readings": readings,
            "changes": changes,
            "opens": moment == end,
        }
        for moment, kept, readings, *changes in zip(
            moments.tolist(),
            draws.kept_after(moments),
            _readings(draws, picture.piles, pair, moments),
            draw_changes,
            picture.changes,
            strict=True,
        )
    ]
    summary = f"The kept draws {picture.sight}."
    table = picture.table  # so that a chart that is kept does not keep the piles
    return Chart([draw_panel, picture.panel], summary, lambda: table, lambda: frames)


def _caption(draws: FilteredDraws, moment: int, kept: int) -> str:
    counts, total = draws.counts[moment - 1].tolist(), draws.totals[moment - 1]
    working = " + ".join(map(str, counts)) + " =" if len(counts) <= 8 else "total"
    verdict = "kept" if total == draws.distribution.n else "discarded"
    return f"Draw {moment:,}: {working} {total}, {verdict}. Kept so far: {kept:,}."


def _readings(
    draws: FilteredDraws, piles: Sequence[Pile], pair: Sequence[int], moments: Ints
) -> list[list[tuple[str, str, str]]]:
    """For each moment, each live figure's name, its value, and what to compare it with."""
    distribution = draws.distribution
    chance = text.probability(draws.log_keep_probability, digits=3)
    names = ", ".join(distribution.labels[j] for j in pair)
    corr = f"corr({names})" if len(names) <= 10 else "Correlation"
    first, second = pair
    can_vary = distribution.sd()[[first, second]].all()
    exact = _decimals(distribution.corr()[first, second]) if can_vary else "none"
    return [
        [
            (
                "Share kept",
                text.from_log(math.log(share), 3) if share else "0",
                f"P(total = {distribution.n:,}) = {chance}",
            ),
            ("Distance from the pmf", _decimals(distance), f"by chance alone: {_decimals(noise)}"),
            (f"{corr}, all draws", _decimals(among_all), "independent: 0"),
            (f"{corr}, kept draws", _decimals(among_kept), f"multinomial: {exact}"),
        ]
        for share, distance, noise, among_all, among_kept in zip(
            draws.share_kept(moments),
            *draws.distance(piles, moments),
            *draws.correlations(pair, moments),
            strict=True,
        )
    ]


def _decimals(value: float) -> str:
    return "…" if math.isnan(value) else f"{value:z.3f}".replace("-", "−")


def _latest_draws(draws: FilteredDraws, moments: Ints) -> tuple[Figure, parts.Changes]:
    """Each draw is a bar made of its counts. It is kept if it ends exactly on the line at n."""
    n, rows = draws.distribution.n, {"y": list(range(_ROWS)), "hoverinfo": "skip"}
    changes, longest = [], max(n, 1)
    for moment in moments.tolist():
        latest = slice(max(moment - _ROWS, 0), moment)
        totals = draws.totals[latest][::-1].tolist()
        marker = {"opacity": [1 if total == n else 0.3 for total in totals]}
        pieces = [{"x": part, "marker": marker} for part in draws.counts[latest][::-1].T.tolist()]
        verdicts = [f" <b>{t} kept</b>" if t == n else f" {t} discarded" for t in totals]
        changes.append([*pieces, {"text": verdicts + [""] * (_ROWS - len(totals))}])
        longest = max(longest, *totals)
    edge = {"color": PAPER, "width": 1}
    bars = [
        {**rows, "type": "bar", "orientation": "h", "marker": {"color": colour, "line": edge}}
        for colour in map(category_colour, range(len(draws.rates)))
    ]
    right = 1.03 * longest
    ends = {"type": "scatter", "mode": "text", "textposition": "middle right", "cliponaxis": False}
    line = {"color": INK, "width": 1.5, "dash": "dot"}
    above = {"x": n, "y": 1, "yref": "paper", "yanchor": "bottom", "showarrow": False}
    panel = figure(
        [*bars, {**rows, **ends, "x": [right] * _ROWS}],
        barmode="stack",
        bargap=0.3,
        xaxis=count_axis("total of the counts", 0, longest) | {"range": [0, right]},
        yaxis=axis("latest draws", range=[_ROWS - 0.5, -0.6], showticklabels=False, showgrid=False),
        shapes=[
            {"type": "line", "x0": n, "x1": n, "y0": 0, "y1": 1, "yref": "paper", "line": line}
        ],
        annotations=[{**above, "text": f"n = {n:,}"}],
        meta={"share": 0.7, "phoneHeight": 14},
        margin={"l": 8, "r": 76 + 8 * len(str(longest)), "t": 26, "b": 8},
    )
    return panel, changes
