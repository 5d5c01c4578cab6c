"""The statistic's null distribution beside χ², and power as n grows."""

from typing import Any

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.inference.goodness import GoodnessOfFit
from multinom_core.inference.power import Power, Study
from multinom_core.inference.sampling import NullDistribution
from multinom_ui import text
from multinom_ui.counts import verdict
from multinom_ui.counts.charts import upright
from multinom_ui.plotting.chart import ACCENT, INK, PAPER, Chart, axis, figure

_BELOW_LEGEND = {"l": 8, "r": 8, "t": 32, "b": 8}


def _curve(name: str, x: Floats, y: Floats, **line: Any) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "lines",
        "name": name,
        "x": x,
        "y": y,
        "line": {"color": INK, "width": 2, **line},
        "hovertemplate": "%{y:.3~g} at %{x:,.4~r}<extra></extra>",
    }


def null_chart(test: GoodnessOfFit, null: NullDistribution, alpha: float) -> Chart:
    """A histogram under the χ² curve, and the two tails, which are the p-values."""
    symbol, edges = verdict.SYMBOLS[test.statistic_name], null.edges
    middles, source = (edges[1:] + edges[:-1]) / 2, "simulated" if null.draws else "exact"
    bars = {
        "type": "bar",
        "name": source,
        "x": middles,
        "y": null.masses,
        "marker": {"color": ACCENT, "opacity": 0.65, "line": {"width": 0}},
        "hovertemplate": "%{y:.3~g}<extra></extra>",
    }
    is_inside = edges[0] <= test.statistic <= edges[-1]
    note = {"x": np.clip(test.statistic, edges[0], edges[-1]), "y": 1, "yref": "paper"}
    is_left = note["x"] < middles[len(middles) // 2]
    note |= {"text": "observed" if is_inside else "observed: off the chart", "showarrow": False}
    common: dict[str, Any] = {
        "xaxis": axis(symbol, range=[edges[0], edges[-1]], showgrid=False),
        "shapes": [upright(test.statistic)] if is_inside else [],
        "annotations": [{**note, "xanchor": "left" if is_left else "right", "yanchor": "top"}],
        "showlegend": True,
        "margin": _BELOW_LEGEND,
    }
    chi_square = f"χ², {null.df:,} df"
    curve = _curve(chi_square, middles, null.chi_square_masses, shape="spline")
    tails = [
        _curve(source, null.values, null.tails, color=ACCENT, width=3, shape="vh"),
        _curve(chi_square, null.values, null.chi_square_tails, dash="dash"),
    ]
    panels = [
        figure([bars, curve], yaxis=axis("probability"), bargap=0.08, **common),
        figure(tails, yaxis=axis("p-value", type="log", range=[-3.3, 0.1], dtick=1), **common),
    ]
    how_often = f"in {null.size:.1%} of {f'{null.draws:,} draws' if null.draws else 'all samples'}"
    summary = (
        f"If θ is right, a χ² test at the {100 * alpha:g}% level rejects it {how_often}. "
        "Where the two lines part, χ² gives a wrong p-value."
    )
    if test.fitted_parameters:
        summary = (
            "This is for a θ fixed in advance. Fitting θ to the counts makes the statistic "
            f"smaller, so the test itself uses χ² on {test.df:,} df."
        )
    columns = {"from": edges[:-1], "to": edges[1:], source: null.masses}
    columns["chi-square"] = null.chi_square_masses
    return Chart(panels, summary, lambda: [(name, each.tolist()) for name, each in columns.items()])


def power_chart(study: Study, now: Power, needed: Power, target: float) -> Chart:
    """The textbook curve, with the test's own power at this n and at the n that is needed."""
    textbook = study.chi_square_trials(target)
    sizes = np.unique(np.linspace(0, max(2 * needed.n, 1.15 * now.n), 200).round())
    powers = study.chi_square_power(sizes)
    points = {
        "type": "scatter",
        "mode": "markers+text",
        "name": "this test",
        "x": [now.n, needed.n],
        "y": [now.value, needed.value],
        "text": [f"your n = {now.n:,}", f"<b>needed: n = {needed.n:,}</b>"],
        "textposition": ["bottom right" if now.n < needed.n / 2 else "top left", "bottom right"],
        "marker": {"size": 14, "color": ACCENT, "line": {"color": PAPER, "width": 2}},
        "cliponaxis": False,
        "hovertemplate": "%{y:.1%}<extra></extra>",
    }
    across = {"xref": "paper", "x0": 0, "x1": 1, "yref": "y", "y0": target, "y1": target}
    panel = figure(
        [_curve("noncentral χ²", sizes, powers), points],
        xaxis=axis("n", range=[0, sizes[-1]]),
        yaxis=axis("power", range=[0, 1.05], tickformat=".0%"),
        shapes=[upright(0) | across],
        showlegend=True,
        margin=_BELOW_LEGEND,
    )
    summary = (
        f"With this truth (w = {text.number(study.effect_size)}), power is "
        f"{verdict.power_text(now)} at n = {now.n:,}. It reaches {target:.0%} at "
        f"n {'≈' if needed.interval else '='} {needed.n:,} ({verdict.METHODS[needed.method]})"
    )
    summary += "." if textbook == needed.n else f"; the textbook's χ² formula says {textbook:,}."
    return Chart([panel], summary, lambda: [("n", sizes.tolist()), ("power", powers.tolist())])
