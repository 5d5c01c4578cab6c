"""Estimates closing in on the exact probability."""

import math
from typing import Any

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.errors import counted
from multinom_core.simulation import Convergence
from multinom_ui import chances
from multinom_ui.plotting.animation import Frame, animated
from multinom_ui.plotting.chart import ACCENT, ACCENT_WASH, Chart, axis, figure, rounded
from multinom_ui.plotting.traces import Trace, line

_FRAMES = 50


def convergence_chart(run: Convergence, separate: bool = False) -> Chart:
    """The estimates, the exact value, and the band in which 95% of them should fall."""
    first = _first_shown(run, separate)
    draws = run.draws[first:].tolist()
    exact = "exact" if run.answer.method == "exact" else "a long simulation"
    lower, upper = (
        line({"x": draws, "y": rounded(edge[first:])}, width=0) for edge in (run.lower, run.upper)
    )
    fixed = [
        {**lower, "showlegend": False},
        {**upper, "fill": "tonexty", "fillcolor": ACCENT_WASH, "name": "95% band"},
        line({"x": [draws[0], draws[-1]], "y": [run.exact] * 2, "name": exact}, dash="dash"),
    ]
    shown = [run.lower[first:], run.upper[first:], *run.all_estimates[:, first:]]
    low, high = min(np.min(shown), run.exact), max(np.max(shown), run.exact)
    margin = 0.04 * (high - low) or 1 / run.draws[-1]
    summary = (
        "One run adds samples to those before, so its estimate drifts, and an early fluke lingers. "
        "100 times the samples make the band only 10 times narrower."
    )
    if separate:
        summary = (
            "Each dot is a new experiment with samples of its own, so neighbours are unrelated: "
            f"{run.is_inside.sum():,} of {run.is_inside.size:,} fall in the band."
        )
    y_axis = axis("share with the event", range=[low - margin, high + margin])
    columns = {f"share in run {k}": row for k, row in enumerate(run.all_estimates, 1)}
    columns |= {"lower": run.lower, "upper": run.upper, exact: np.full(len(run.draws), run.exact)}
    return _growing(run, run.all_estimates, separate, fixed, y_axis, summary, columns)


def error_chart(run: Convergence) -> Chart:
    """The error on log-log axes, where 1/√m is a straight line."""
    first = _first_shown(run, False)
    typical = np.maximum(run.standard_errors[[first, -1]], 1e-300)
    guide = {"x": run.draws[[first, -1]], "y": typical, "name": "typical error, √(p(1 − p)/m)"}
    span = [math.log10(typical[1]) - 1.5, math.log10(typical[0]) + 0.7]
    summary = (
        "The error falls like 1/√m: each further digit of accuracy costs 100 times the samples."
    )
    y_axis = axis("error (log scale)", type="log", dtick=1, range=span)
    columns = {f"error in run {k}": row for k, row in enumerate(run.errors, 1)}
    columns["typical error"] = run.standard_errors
    return _growing(run, run.errors, False, [line(guide, dash="dash")], y_axis, summary, columns)


def _first_shown(run: Convergence, separate: bool) -> int:
    """The first few estimates of a run leap between 0 and 1, and would flatten the rest."""
    return 0 if separate else int(np.searchsorted(run.draws, min(run.draws[-1] // 100, 100)))


def _growing(
    run: Convergence,
    values: Floats,
    separate: bool,
    fixed: list[Trace],
    y_axis: dict[str, Any],
    summary: str,
    columns: dict[str, Floats],
) -> Chart:
    """Each run's values, uncovered from left to right, over traces that hold still."""
    first = _first_shown(run, separate)
    draws, is_alone = run.draws[first:].tolist(), len(values) == 1
    runs = [
        {
            "mode": "markers" if separate else "lines",
            "x": draws,
            "y": rounded(row[first:]),
            "name": "an experiment" if separate else "a run",
            "showlegend": number == 0,
            "line": {"color": ACCENT, "width": 3 if is_alone else 1.5},
            "marker": {"color": ACCENT, "size": 9 if is_alone else 5},
            "opacity": 1 if is_alone else 0.65,
            "hovertemplate": "%{y:.4~g} from %{x:,} samples<extra></extra>",
        }
        for number, row in enumerate(values)
    ]

    def frame(points: int) -> Frame:
        return {
            "caption": _caption(run, first + points - 1, separate),
            "hold": 200,
            "changes": [[{}] * len(fixed) + [{"upTo": points}] * len(runs)],
            "opens": True,
        }

    span = [math.log10(draws[0]) - 0.03, math.log10(draws[-1]) + 0.03]
    title = f"samples m{' that meet the condition' if run.condition else ''} (log scale)"
    panel = figure(
        [*fixed, *runs],
        xaxis=axis(title, type="log", dtick=1, tickformat=",", range=span),
        yaxis=y_axis,
        showlegend=True,
        margin={"l": 8, "r": 36, "t": 8, "b": 8},
    )
    panel["layout"]["legend"]["traceorder"] = "reversed"
    return animated(
        [panel],
        _too_rare(run) or summary,
        lambda: [("samples", draws), *((name, row[first:]) for name, row in columns.items())],
        frame,
        np.unique(np.linspace(len(draws), 1, _FRAMES).round().astype(np.int64)),
    )


def _caption(run: Convergence, point: int, separate: bool) -> str:
    who = f"Experiment {point + 1}" if separate else "So far"
    who += " (first run)" if len(run.all_hits) > 1 else ""
    hits, draws = int(run.hits[point]), int(run.draws[point])
    samples = counted(draws, "sample")
    return f"{who}: the event in {hits:,} of {samples}, a share of {hits / draws:.4g}."


def _too_rare(run: Convergence) -> str:
    if run.answer.is_certain or run.answer.log_value == -math.inf:
        return f"This event is {'certain' if run.exact else 'impossible'}, so all samples agree."
    if run.expected_hits >= 5:
        return ""
    log_rate = run.answer.log_value + (run.condition.log_value if run.condition else 0)
    return (
        f"This event{', with its condition,' if run.condition else ''} comes about once in "
        f"{chances.rough(-log_rate)} samples, too rarely for this run to measure. Even ±50% would "
        f"take about {chances.rough(run.log_draws_needed(0.5))} samples."
    )
