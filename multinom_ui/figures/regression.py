"""Fitted probabilities against one predictor."""

from typing import Any

from multinom_core.logit.curves import Curves
from multinom_ui import text
from multinom_ui.figures.chart import Chart, axis, category_colour, figure

_DASHES = ("solid", "dash", "dot", "dashdot", "longdash")


def fitted_probabilities(curves: Curves) -> Chart:
    """Curves for a numeric predictor, and bars for the levels of a categorical one."""
    ticks: dict[str, Any] = {"showgrid": False}
    traces = []
    for j, category in enumerate(curves.categories):
        name, colour = text.plotly(category), category_colour(j)
        trace: dict[str, Any] = {
            "name": name,
            "y": curves.theta[:, j],
            "hovertemplate": name + ": %{y:.3f}<extra></extra>",
        }
        if isinstance(curves.values, tuple):
            # Levels stand at 0, 1, 2, …, so that two with the same short name stay apart.
            places = list(range(len(curves.values)))
            ticks |= {"tickvals": places, "ticktext": [text.plotly(v, 18) for v in curves.values]}
            trace |= {"type": "bar", "x": places, "marker": {"color": colour, "line": {"width": 0}}}
            if curves.theta.size <= 24:
                trace |= {
                    "texttemplate": "%{y:.2f}",
                    "textposition": "outside",
                    "cliponaxis": False,
                }
        else:
            line = {"color": colour, "width": 3, "dash": _DASHES[j % len(_DASHES)]}
            trace |= {"type": "scatter", "mode": "lines", "x": curves.values, "line": line}
        traces.append(trace)
    panel = figure(
        traces,
        xaxis=axis(text.plotly(curves.predictor, 50), **ticks),
        yaxis=axis("fitted probability", range=[-0.01, 1.03]),
        showlegend=True,
        hovermode="x",
    )
    held = [
        f"{name} = {value if isinstance(value, str) else f'{value:.4g}'}"
        for name, value in curves.held.items()
    ]
    summary = "The fitted probabilities add up to 1"
    summary += f" at every value of {curves.predictor}" if curves.predictor else ""
    summary += f"; here {', '.join(held)}." if held else "."
    columns = [
        (curves.predictor, curves.values),
        *zip(curves.categories, curves.theta.T, strict=True),
    ]
    return Chart([panel], summary, lambda: columns)
