"""The saturated model beside the null model: a θ for each group, and one θ for them all."""

import numpy as np

from multinom_core.logit.fit import Fit
from multinom_core.logit.residuals import group_name
from multinom_ui.plotting.chart import PAPER, Chart, axis, category_colour, figure
from multinom_ui.plotting.traces import line
from multinom_ui.regression.labels import chart_labels

_MOST_GROUPS = 24
_MOST_NUMBERED = 10  # rows that are tall enough to hold their numbers


def groups_chart(fit: Fit) -> Chart:
    """A bar for each group's shares, with the edges of the bar for all cases behind them."""
    groups = fit.groups
    shown = groups.in_order()[:_MOST_GROUPS]
    counts = np.column_stack([groups.counts[:, shown], groups.counts.sum(axis=1)])
    theta = counts / counts.sum(axis=0)
    names = [*(group_name(groups, i) for i in shown), "null model"]
    places = [*range(len(shown)), len(shown) + 0.5]
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "name": category,
            "x": theta[j],
            "y": places,
            "marker": {"color": category_colour(j), "line": {"color": PAPER, "width": 1}},
            "texttemplate": "%{x:.2f}" if len(shown) <= _MOST_NUMBERED else "",
            "textposition": "inside",
            "textangle": 0,
            "textfont": {"color": PAPER},
            "hovertemplate": "θ = %{x:.3f}",
        }
        for j, category in enumerate(chart_labels(fit.categories, 28))
    ]
    span = [places[-1] + 0.6, -0.6]
    edges = [
        line({"x": [edge, edge], "y": span, "showlegend": False, "zorder": -1}, dash="dot")
        for edge in theta[:-1, -1].cumsum().tolist()
    ]
    ticks = [f"{name} " for name in chart_labels(names[:-1], 24)] + ["<b>null model</b> "]
    panel = figure(
        [*bars, *edges],
        barmode="stack",
        bargap=0.35,
        xaxis=axis("θ", range=[0, 1], showgrid=False),
        yaxis=axis("", range=span, tickvals=places, ticktext=ticks, showgrid=False),
        showlegend=True,
        meta={"phoneHeight": max(22, len(shown))},
    )
    panel["layout"]["legend"]["traceorder"] = "normal"
    summary = (
        "The saturated model gives each group its own shares as θ. The null model gives them all "
        "the one θ of the last bar, which the dotted lines carry up."
    )
    if len(shown) < len(groups.totals):
        summary += f" These are the first {len(shown)} of {len(groups.totals):,} groups."
    shares = [(f"θ of {name}", row) for name, row in zip(fit.categories, theta, strict=True)]
    return Chart([panel], summary, lambda: [("group", names), ("n", counts.sum(axis=0)), *shares])
