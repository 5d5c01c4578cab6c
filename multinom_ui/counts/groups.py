"""Several groups side by side, and the way to the same table in Regression."""

from typing import Any

import numpy as np
from markupsafe import Markup

from multinom_core.errors import quote
from multinom_core.inference.homogeneity import Homogeneity
from multinom_core.tables.groups import GroupCounts
from multinom_ui import markup, text
from multinom_ui.counts import verdict
from multinom_ui.plotting.chart import (
    ACCENT,
    FAINT,
    INK,
    PAPER,
    Chart,
    axis,
    category_colour,
    figure,
)
from multinom_ui.state.model_query import write_labels
from multinom_ui.state.page import MAX_ADDRESS_LENGTH

_MOST_GROUPS, _MOST_CATEGORIES = 15, 10
_SHORTFALL = "#d55e00"


def groups_chart(test: Homogeneity) -> Chart:
    """Each group's shares above the pooled ones, and beside them each cell's residual."""
    labels, shares, residuals = test.null.labels, test.shares, test.residuals
    rows = np.sort((-shares.sum(axis=1)).argsort(kind="stable")[:_MOST_GROUPS])
    columns = np.sort((-shares.sum(axis=0)).argsort(kind="stable")[:_MOST_CATEGORIES])
    places = [*range(len(rows)), len(rows) + 0.3]
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "name": text.plotly(labels[j], 18),
            "x": [*test.row_shares[rows, j], test.null.theta[j]],
            "y": places,
            "texttemplate": "%{x:.0%}",
            "textposition": "inside",
            "insidetextanchor": "middle",
            "textangle": 0,
            "textfont": {"color": INK},
            "marker": {"color": category_colour(j), "opacity": 0.6, "line": {"color": PAPER}},
            "hovertemplate": "%{x:.1%}",
        }
        for j in columns
    ]
    reach = max(np.abs(residuals).max(), 3)
    cells = {
        "type": "heatmap",
        "z": residuals[np.ix_(rows, columns)].round(9),
        "zmin": -reach,
        "zmax": reach,
        "colorscale": [[0, _SHORTFALL], [0.5, FAINT], [1, ACCENT]],
        "opacity": 0.6,
        "showscale": False,
        "texttemplate": "%{z:+.1f}",
        "textfont": {"color": INK},
        "xgap": 3,
        "ygap": 3,
        "hovertemplate": "residual %{z:.2f}<extra></extra>",
    }
    names = [*(text.plotly(test.groups[i], 18) + " " for i in rows), "<b>Together</b> "]
    down = axis("", showgrid=False, tickvals=places, ticktext=names, range=[places[-1] + 0.5, -0.5])
    across: dict[str, Any] = {
        "tickvals": list(range(len(columns))),
        "ticktext": [bar["name"] for bar in bars],
    }
    panels = [
        figure(
            bars,
            xaxis=axis("share of the group", range=[0, 1], tickformat=".0%"),
            yaxis=down,
            barmode="stack",
            showlegend=True,
            legend={
                "orientation": "h",
                "x": 0,
                "y": 1,
                "yanchor": "bottom",
                "traceorder": "normal",
            },
            meta={"share": 1.4, "phoneHeight": max(15, 8 + 1.5 * len(rows))},
        ),
        figure(
            [cells],
            xaxis=axis("residual", showgrid=False, **across),
            yaxis=down | {"tickvals": places[:-1], "range": [len(rows) - 0.5, -0.5]},
            meta={"phoneHeight": max(13, 6 + 1.5 * len(rows))},
        ),
    ]
    summary = "With one θ for all, the bars would be divided alike and the residuals be small."
    i, j = np.unravel_index(shares.argmax(), shares.shape)
    if shares[i, j]:
        summary += (
            f" {quote(test.groups[i])} departs most, with {test.counts[i, j]:,} of "
            f"{quote(labels[j])} where {text.number(test.expected[i, j])} are expected."
        )
    if len(rows) * len(columns) < shares.size:
        summary += (
            f" These are the {len(rows)} groups and {len(columns)} categories that depart most."
        )
    return Chart(panels, summary, lambda: verdict.cells(test).items())


def in_regression(test: Homogeneity) -> Markup:
    """A link to the regression on the group, whose null deviance is this table's G²."""
    labels = test.null.labels
    group = next(name for k in range(len(labels) + 1) if (name := "Group" + "_" * k) not in labels)
    query = {
        "table": GroupCounts(test.counts, test.groups, labels).csv(group),
        "response": write_labels(labels),
        "predictors": group,
        "labelled": group,
        "tab": "Groups",
    }
    link = markup.anchor(
        "Regression", "Open this table in Regression, where G² is the null deviance", query
    )
    if len(link) > MAX_ADDRESS_LENGTH:
        return markup.paragraph(
            "This table is too long for a link. To model it, paste it into Regression.", "small"
        )
    return link
