"""What would be seen if θ were right: the statistic beside χ², or the number of heterozygotes."""

import math
from typing import Any

import numpy as np
from scipy.special import chdtri

from multinom_core.inference import statistics
from multinom_core.inference.goodness import GoodnessOfFit
from multinom_core.inference.hardy_weinberg import given_alleles, rare_first
from multinom_core.inference.homogeneity import Homogeneity
from multinom_ui import text
from multinom_ui.counts import verdict
from multinom_ui.counts.null_histogram import NullHistogram
from multinom_ui.plotting.chart import ACCENT, GRID, WITH_LEGEND, Chart, axis, count_axis, figure
from multinom_ui.plotting.tables import stacked
from multinom_ui.plotting.traces import bars, curve, hover, upright

_MOST_BARS = 200


def statistic_chart(test: GoodnessOfFit, null: NullHistogram, alpha: float) -> Chart:
    """A histogram under the χ² curve, and the two tails, which are the p-values."""
    symbol, edges = verdict.SYMBOLS[test.statistic_name], null.edges
    middles, source = (edges[1:] + edges[:-1]) / 2, "simulated" if null.draws else "exact"
    masses = bars({"name": source, "x": middles, "y": null.masses}, ACCENT, opacity=0.65)
    common: dict[str, Any] = {
        "xaxis": axis(symbol, range=[edges[0], edges[-1]], showgrid=False),
        **_observed_mark(test.statistic, edges[0], edges[-1]),
        **WITH_LEGEND,
    }
    chi_square = f"χ², {null.df:,} df"
    smooth = curve(chi_square, middles, null.chi_square_masses, shape="spline")
    histogram = [masses | hover("%{y:.3~g}"), smooth]
    tails = [
        curve(source, null.values, null.tails, colour=ACCENT, width=3, shape="vh"),
        curve(chi_square, null.values, null.chi_square_tails, dash="dash"),
    ]
    panels = [
        figure(histogram, yaxis=axis("probability"), bargap=0.08, **common),
        figure(tails, yaxis=axis("p-value", type="log", range=[-3.3, 0.1], dtick=1), **common),
    ]
    samples = f"{null.draws:,} simulated samples" if null.draws else "all samples"
    has_groups = isinstance(test, Homogeneity)
    supposing = "If the groups share one θ" if has_groups else "If θ is right"
    summary = (
        f"{supposing}, a χ² test at the {text.percent(alpha)} level rejects that in "
        f"{null.size:.1%} of {samples}. The second panel has the p-value of each value of the "
        "statistic: where its two lines part, χ² is wrong."
    )
    if test.fitted_parameters and not has_groups:
        summary = (
            "This is for a θ fixed in advance. Fitting θ to the counts makes the statistic "
            f"smaller: in large samples it follows χ² on {test.df:,} df."
        )
    parts = {
        "probability": (edges[:-1], edges[1:], null.masses, null.chi_square_masses),
        "p-value": (null.values, None, null.tails, null.chi_square_tails),
        "observed": ([test.statistic], None, None, None),
    }
    return Chart(panels, summary, lambda: stacked(["from", "to", source, "chi-square"], parts))


def heterozygote_chart(test: GoodnessOfFit, heterozygote: int, alpha: float) -> Chart:
    """The number of heterozygotes, given the alleles. The bars of the p-value stand out."""
    n, seen = test.null.n, int(test.counts[heterozygote])
    alleles = rare_first(test.counts, heterozygote) @ [2, 1, 0]
    outcomes, chances, p_values = given_alleles(n, alleles)
    expected = rare_first(test.expected, heterozygote)
    totals = statistics.terms(test.statistic_name, outcomes, expected).sum(axis=1)
    totals -= statistics.origin(test.statistic_name, test.null)
    size = chances[totals >= chdtri(1, alpha)].sum()
    visible = np.flatnonzero(chances > 1e-5 * chances.max())[::-1]
    shown = visible[:: (step := math.ceil(len(visible) / _MOST_BARS))]
    x, y = outcomes[shown, 1], chances[shown]
    is_extreme = p_values[shown] <= test.p_value
    kinds = {"no likelier than observed": (is_extreme, ACCENT), "likelier": (~is_extreme, GRID)}
    traces = [
        bars({"name": name, "x": x[which], "y": y[which], "width": 1.6 * step}, colour)
        | hover("%{y:.3~g} at %{x:,}")
        for name, (which, colour) in kinds.items()
    ]
    # The mark may lie among bars too low to see, but not so far out that the others shrink away.
    span = x[-1] - x[0] + 4
    is_near = x[0] - span <= seen <= x[-1] + span
    low, high = (min(x[0], seen), max(x[-1], seen)) if is_near else (x[0], x[-1])
    panel = figure(
        traces,
        xaxis=count_axis("heterozygotes, given the alleles", int(low) - 1, int(high) + 1),
        yaxis=axis("probability"),
        barmode="overlay",
        **_observed_mark(seen, low, high),
        **WITH_LEGEND,
    )
    summary = (
        "The exact p-value adds up the numbers of heterozygotes that are no likelier than the "
        f"{seen:,} observed. With these alleles, a χ² test at the {text.percent(alpha)} level "
        f"rejects equilibrium, when it holds, in {size:.1%} of samples."
    )
    if step > 1:
        summary += f" One bar in {step:,} is shown."
    columns = {"heterozygotes": x, "probability": y, "no likelier than observed": is_extreme}
    return Chart([panel], summary, columns.items)


def _observed_mark(value: float, low: float, high: float) -> dict[str, Any]:
    is_inside = low <= value <= high
    note = {"x": np.clip(value, low, high), "y": 1, "yref": "paper", "yanchor": "top"}
    note |= {"text": "observed" if is_inside else "observed: off the chart", "showarrow": False}
    note["xanchor"] = "left" if value < (low + high) / 2 else "right"
    return {"shapes": [upright(value)] if is_inside else [], "annotations": [note]}
