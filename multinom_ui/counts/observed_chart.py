"""Observed counts beside expected ones."""

from typing import Any

import numpy as np

from multinom_core.errors import quote
from multinom_core.inference.goodness import GoodnessOfFit
from multinom_core.inference.intervals import goodman_bounds
from multinom_ui import text
from multinom_ui.counts import verdict
from multinom_ui.plotting.chart import INK, Chart, axis, category_colour, figure, row_axis
from multinom_ui.plotting.traces import CAPTIONS_OUTSIDE, Trace, bars, hover, key_marks, upright

_MOST_BARS = 20
_FURTHEST_RESIDUAL = 1e6


def observed_chart(test: GoodnessOfFit, alpha: float) -> Chart:
    """Bars with their intervals and the expected counts, and beside them the residuals."""
    labels, n, shares, residuals = test.null.labels, test.null.n, test.shares, test.residuals
    _, lower, upper = goodman_bounds(test.counts, 1 - alpha)
    shown = np.sort((-shares).argsort(kind="stable")[:_MOST_BARS])
    places, counts = list(range(len(shown))), test.counts[shown]
    colours, level = [category_colour(j) for j in shown], {"orientation": "h", "y": places}
    each_bar = bars(level, colours, opacity=0.7) | {"showlegend": False}
    whiskers: Trace = {"array": n * upper[shown] - counts, "arrayminus": counts - n * lower[shown]}
    whiskers |= {"color": INK, "thickness": 1.2, "width": 4}
    observed = each_bar | {"x": counts, "error_x": whiskers} | hover("observed %{x:,}")
    expected = key_marks("expected, nθ", test.expected[shown], places, "diamond")
    expected |= hover("expected %{x:,.4~r}")
    finite = np.isfinite(residuals[shown])
    reach = np.abs(residuals[shown]).max(where=finite, initial=2.5).clip(max=_FURTHEST_RESIDUAL)
    captions = [f"{shares[j]:.0%}" if abs(residuals[j]) <= reach else "off scale" for j in shown]
    departures = each_bar | {"x": residuals[shown].clip(-reach, reach), "text": captions}
    departures |= CAPTIONS_OUTSIDE | hover("residual %{x:.2f}")
    common: dict[str, Any] = {
        "yaxis": row_axis([labels[j] for j in shown]),
        "margin": {"l": 8, "r": 8, "t": 40, "b": 8},
        "bargap": 0.3,
    }
    height = max(13, 6 + len(shown))
    statistic = verdict.shared_statistic(test)
    panels = [
        figure(
            [observed, expected],
            xaxis=axis("observed count", rangemode="tozero"),
            showlegend=True,
            meta={"share": 1.4, "phoneHeight": height},
            **common,
        ),
        figure(
            [departures],
            xaxis=axis(f"residual, and share of {statistic}", range=[-1.5 * reach, 1.5 * reach]),
            shapes=[upright(0, dash="solid")],
            meta={"phoneHeight": height},
            **common,
        ),
    ]
    summary = (
        f"Whiskers are n times {text.percent(1 - alpha)} intervals for all the true shares at once."
    )
    if shares[worst := shares.argmax()]:
        summary += f" {quote(labels[worst])} departs most, with {shares[worst]:.0%} of {statistic}."
    if len(shown) < len(labels):
        summary += f" These are the {len(shown)} of {len(labels):,} that depart most."
    columns = {"observed": test.counts, "expected": test.expected, "theta": test.null.theta}
    columns |= {"lower": lower, "upper": upper, "residual": residuals, "share": shares}
    columns |= {"whisker from": n * lower, "whisker to": n * upper}
    return Chart(
        panels,
        summary,
        lambda: [("category", labels), *((name, each.tolist()) for name, each in columns.items())],
    )
