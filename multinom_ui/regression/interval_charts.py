"""Estimates with their intervals: odds ratios, marginal effects, and one predicted θ."""

from typing import Any

import numpy as np
import pandas as pd

from multinom_core.logit.curves import Prediction
from multinom_core.logit.fit import Fit, LogitFit
from multinom_ui import text
from multinom_ui.plotting.chart import FAINT, INK, Chart, Figure, axis, category_colour, figure
from multinom_ui.regression.curve_chart import series, whiskers
from multinom_ui.regression.labels import chart_labels

_MOST_INTERVALS = 60
_WHISKERS = "; whiskers are 95% intervals."


def slopes_chart(fit: Fit, ratios: pd.DataFrame) -> Chart:
    """The forest plot of `odds_ratios_by_step`, but for the intercepts."""
    slopes = ratios.query("term != 'Intercept'")
    slopes = slopes.assign(term=slopes["label"]).drop(columns="label")
    return odds_chart(slopes, fit.categories, fit.reference if isinstance(fit, LogitFit) else None)


def odds_chart(table: pd.DataFrame, categories: tuple[str, ...], reference: str | None) -> Chart:
    """A forest plot. Proportional odds has no reference, and one odds ratio for each term."""
    against = (
        f"against {text.plotly(reference)}" if reference is not None else "of a higher category"
    )
    odds = f"a category's odds against “{reference}”"
    if reference is None:
        table, categories, odds = (
            table.assign(category="higher"),
            ("higher",),
            f"the odds {against}",
        )
    ends = table.filter(like="odds_ratio").clip(1e-12, 1e12)
    decades = np.ptp(np.log10(ends.to_numpy()))
    ticks: dict[str, Any] = {}
    if decades < 7:
        ticks = {"minorloglabels": "complete", "exponentformat": "none"}
        ticks |= {"dtick": "D2" if decades < 3 else 1} if decades > 1 else {}
    scale = axis(f"odds ratio {against}", type="log", **ticks)
    panel, cut, drawn = _forest(table, ends.to_numpy(), categories, scale, 1)
    summary = f"Right of 1, a term raises {odds}{cut}"
    return Chart([panel], summary, drawn.items)


def effects_chart(table: pd.DataFrame, categories: tuple[str, ...]) -> Chart:
    """A forest plot of changes in θ."""
    ends = table.filter(["estimate", "lower", "upper"]).to_numpy()
    panel, cut, drawn = _forest(table, ends, categories, axis("average change in θ"), 0)
    summary = f"A term's effects add up to 0, and do not depend on the reference{cut}"
    return Chart([panel], summary, drawn.items)


def prediction_chart(prediction: Prediction, categories: tuple[str, ...]) -> Chart:
    """A bar for each category, with its value and interval beside its name."""
    ends = {name: rows[0] for name, rows in vars(prediction).items() if rows is not None}
    theta, *limits = ends.values()
    places = list(range(len(categories)))
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": theta,
        "y": places,
        "width": 0.6,
        "marker": {"color": [category_colour(j) for j in places]},
        "error_x": whiskers(0, theta, *limits) | {"color": INK, "width": 5},
        "hovertemplate": "%{x:.6g}<extra></extra>",
    }
    between = "<br>" if len(categories) <= 7 else ": "
    labels = [
        f"{name}{between}<b>{text.plotly(share(theta[j]))}</b>"
        + f" ({' to '.join(text.plotly(share(end[j])) for end in limits)})" * bool(limits)
        for j, name in enumerate(chart_labels(categories, 28))
    ]
    panel = figure([bars], xaxis=axis("fitted probability", range=[0, 1]), yaxis=_rows(labels))
    columns = [("category", categories), *ends.items()]
    summary = f"The bars are the fitted θ of such a case{_WHISKERS if limits else '.'}"
    return Chart([panel], summary, lambda: columns)


def share(value: float) -> str:
    """A fitted θ, which is never quite 0 or 1."""
    return "< 0.001" if value < 0.0005 else "> 0.999" if value > 0.9995 else f"{value:.3f}"


def _rows(labels: list[str]) -> dict[str, Any]:
    places = list(range(len(labels)))
    limits = [len(labels) - 0.5, -0.5]
    return axis(
        "", tickvals=places, ticktext=labels, range=limits, showgrid=False, ticklabelstandoff=8
    )


def _forest(
    table: pd.DataFrame, ends: Any, categories: tuple[str, ...], scale: dict[str, Any], null: float
) -> tuple[Figure, str, pd.DataFrame]:
    """A row for each term, with a mark for each category; the end of its summary; its table."""
    owners = table["category"].to_numpy()
    present = [(j, name) for j, name in enumerate(categories) if name in owners]
    terms = table["term"][owners == present[0][1]].tolist()
    shown = terms[: max(_MOST_INTERVALS // len(present), 1)]
    traces, gap, labels = [], min(0.22, 0.8 / len(present)), chart_labels(categories, 28)
    for place, (j, name) in enumerate(present):
        middle, *limits = ends[owners == name][: len(shown)].T
        y = np.arange(len(shown)) + gap * (place - (len(present) - 1) / 2)
        hover = labels[j] + ": %{x:.4g}<extra></extra>"
        trace = series(j, labels[j], mode="markers", x=middle, y=y, hovertemplate=hover)
        trace["marker"]["size"] = 11 if len(shown) * len(present) <= 20 else 7
        traces.append(trace | {"error_x": whiskers(j, middle, *limits)})
    rule = {"type": "line", "x0": null, "x1": null, "yref": "paper", "y0": 0, "y1": 1}
    stripe = {
        "type": "rect",
        "xref": "paper",
        "x0": 0,
        "x1": 1,
        "fillcolor": FAINT,
        "layer": "below",
    }
    stripes = [
        stripe | {"y0": row - 0.5, "y1": row + 0.5, "line": {"width": 0}}
        for row in range(0, len(shown), 2)
    ]
    panel = figure(
        traces,
        xaxis=scale,
        yaxis=_rows(chart_labels(shown, 32)),
        shapes=[*stripes, rule | {"line": {"color": INK, "width": 1}}],
        showlegend=len(categories) > 1,
        meta={"phoneHeight": 24},
    )
    ending = _WHISKERS if limits else "."
    if shown != terms:
        ending += f" These are the first {len(shown)} of {len(terms):,} terms."
    return panel, ending, table[table["term"].isin(shown)]
