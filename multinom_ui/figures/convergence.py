"""A running estimate closing in on the exact probability."""

import math
from collections.abc import Iterable
from typing import Any

from multinom_core.simulation import Convergence
from multinom_ui import text
from multinom_ui.figures.chart import ACCENT, ACCENT_WASH, INK, Chart, axis, figure


def convergence_chart(run: Convergence) -> Chart:
    """The estimate, the exact value, and the band in which 95% of runs stay."""
    # The first few estimates leap between 0 and 1, and would flatten the rest.
    shown = run.draws >= min(run.draws[-1] // 100, 100)
    line = {"type": "scatter", "mode": "lines", "x": run.draws[shown]}
    edge = {**line, "line": {"width": 0}, "hoverinfo": "skip"}
    traces: list[dict[str, Any]] = [
        {**edge, "y": run.lower[shown], "showlegend": False},
        {
            **edge,
            "y": run.upper[shown],
            "fill": "tonexty",
            "fillcolor": ACCENT_WASH,
            "name": "95% of runs",
        },
        {
            **line,
            "x": run.draws[shown][[0, -1]],
            "y": [run.exact] * 2,
            "name": "exact",
            "line": {"color": INK, "width": 2, "dash": "dash"},
            "hoverinfo": "skip",
        },
        {
            **line,
            "y": run.estimates[shown],
            "name": "simulated share",
            "line": {"color": ACCENT, "width": 3},
            "cliponaxis": False,
            "hovertemplate": "%{y:.4~g} after %{x:,} draws<extra></extra>",
        },
    ]
    top = max(run.upper[shown].max(), run.estimates[shown].max(), run.exact) or 1 / run.draws[-1]
    panel = figure(
        traces,
        xaxis=axis("draws (log scale)", type="log", dtick=1, tickformat=","),
        yaxis=axis("share of draws with this outcome", range=[-0.02 * top, 1.05 * top]),
        showlegend=True,
        hovermode="x",
        margin={"l": 8, "r": 32, "t": 8, "b": 8},
    )
    summary = (
        "The simulated share closes in on the exact value, but slowly: "
        "100 times the draws make the band only 10 times narrower."
    )
    if run.exact == 1:
        summary = "This outcome is certain, or all but, so every draw has it."
    elif run.log_exact == -math.inf:
        summary = "This outcome is impossible, because it counts a category whose θ is 0."
    elif run.expected_hits < 5:
        summary = (
            f"This outcome comes about once in {text.from_log(-run.log_exact, 2)} draws, too "
            "rarely for this run to measure. Take more draws, a smaller n or a likelier outcome."
        )
    columns: dict[str, Iterable[object]] = {
        "draws": run.draws,
        "hits": run.hits,
        "simulated share": run.estimates,
        "lower": run.lower,
        "upper": run.upper,
        "exact": [run.exact] * len(run.draws),
    }
    return Chart([panel], summary, columns.items)
