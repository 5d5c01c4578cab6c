"""Several groups side by side."""

import numpy as np

from multinom_core.errors import quote
from multinom_core.inference.homogeneity import Homogeneity
from multinom_ui import text
from multinom_ui.counts.tables import cell_columns
from multinom_ui.plotting.chart import (
    ACCENT,
    FAINT,
    INK,
    PAPER,
    Chart,
    axis,
    category_colour,
    figure,
    row_axis,
)
from multinom_ui.plotting.traces import bars

_MOST_GROUPS, _MOST_CATEGORIES = 15, 10
_SHORTFALL = "#d55e00"
_CAPTIONS_INSIDE = {
    "texttemplate": "%{x:.0%}",
    "textposition": "inside",
    "insidetextanchor": "middle",
    "textangle": 0,
    "textfont": {"color": INK},
}


def groups_chart(test: Homogeneity) -> Chart:
    """Each group's shares above the pooled ones, and beside them each cell's residual."""
    labels, shares, residuals = test.null.labels, test.shares, test.residuals
    rows = np.sort((-shares.sum(axis=1)).argsort(kind="stable")[:_MOST_GROUPS])
    columns = np.sort((-shares.sum(axis=0)).argsort(kind="stable")[:_MOST_CATEGORIES])
    places = [*range(len(rows)), len(rows) + 0.3]
    names = [text.plotly(labels[j], 18) for j in columns]
    thetas = np.vstack([test.row_shares[rows], test.null.theta])
    level = {"orientation": "h", "y": places, **_CAPTIONS_INSIDE}
    pieces = [
        bars(level, category_colour(j), opacity=0.6, line={"color": PAPER})
        | {"name": name, "x": thetas[:, j], "hovertemplate": "%{x:.1%}", "hoverinfo": "all"}
        for j, name in zip(columns, names, strict=True)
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
    down = row_axis([test.groups[i] for i in rows])
    with_pooled = down | {"tickvals": places, "range": [places[-1] + 0.5, -0.5]}
    with_pooled["ticktext"] = [*down["ticktext"], "<b>Together</b> "]
    panels = [
        figure(
            pieces,
            xaxis=axis("share of the group", range=[0, 1], tickformat=".0%"),
            yaxis=with_pooled,
            barmode="stack",
            showlegend=True,
            meta={"share": 1.4, "phoneHeight": max(15, 8 + 1.5 * len(rows))},
        ),
        figure(
            [cells],
            xaxis=axis(
                "residual", showgrid=False, tickvals=list(range(len(names))), ticktext=names
            ),
            yaxis=down,
            meta={"phoneHeight": max(13, 6 + 1.5 * len(rows))},
        ),
    ]
    panels[0]["layout"]["legend"]["traceorder"] = "normal"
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
    return Chart(panels, summary, lambda: cell_columns(test).items())
