"""Observed counts against fitted ones, and their residuals."""

from typing import Any

import pandas as pd

from multinom_ui import text
from multinom_ui.plotting.chart import FAINT, INK, Chart, Figure, axis, figure
from multinom_ui.regression.curve_chart import series
from multinom_ui.regression.labels import chart_labels


def residual_chart(cells: pd.DataFrame, categories: tuple[str, ...], is_pooled: bool) -> Chart:
    """A mark for each cell, in two panels."""
    top = 1.06 * cells[["observed", "fitted"]].to_numpy().max()
    reach = max(3.0, 1.1 * cells["residual"].abs().max())

    def panel(column: str, scale: dict[str, Any], guide: dict[str, Any]) -> Figure:
        traces = []
        for j, name in enumerate(chart_labels(categories, 28)):
            own = cells[cells["category"] == categories[j]]
            points = {"x": own["fitted"].to_numpy(), "y": own[column].to_numpy()}
            groups = [text.plotly(group, 120) for group in own["group"]]
            hover = "%{text}<br>fitted %{x:,.2f}, " + column + " %{y:,.4~g}<extra></extra>"
            traces.append(
                series(j, name, True, mode="markers", text=groups, hovertemplate=hover) | points
            )
        return figure(
            traces,
            xaxis=axis("fitted count", range=[-0.03 * top, top], showgrid=False),
            yaxis=scale,
            shapes=[{"x0": 0, "x1": top, "layer": "below", **guide}],
            showlegend=True,
        )

    diagonal = {"type": "line", "y0": 0, "y1": top, "line": {"color": INK, "width": 1}}
    band = {"type": "rect", "y0": -2, "y1": 2, "fillcolor": FAINT, "line": {"width": 0}}
    panels = [
        panel("observed", axis("observed count", range=[-0.03 * top, top]), diagonal),
        panel("residual", axis("Pearson residual", range=[-reach, reach]), band),
    ]
    summary = "If the model fits, counts lie near the diagonal, and few residuals pass ±2."
    if is_pooled:
        summary += " Cases with a similar fitted θ are pooled, into up to ten marks a category."
    return Chart(panels, summary, cells.items)
