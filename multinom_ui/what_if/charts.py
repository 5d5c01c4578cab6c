"""An event shaded on the pmf, and its probability against n or θ."""

from typing import Any

import numpy as np

from multinom_core import Multinomial
from multinom_core.arrays import Bools
from multinom_ui import text
from multinom_ui.plotting import triangle
from multinom_ui.plotting.chart import ACCENT, FAINT, GRID, INK, Chart, axis, figure
from multinom_ui.plotting.joint import corner_colours
from multinom_ui.plotting.traces import hover, key_marks, line
from multinom_ui.plotting.windows import Window
from multinom_ui.what_if.curves import Curve
from multinom_ui.what_if.profile import Profile


def shaded_outcomes(three: Multinomial, window: Window, met: Bools, inside: Bools) -> Chart:
    """Filled dots for the event's outcomes, and rings for others that meet the condition."""
    outcomes, n = window.outcomes, three.n
    areas = window.pmf / (window.pmf[met].max() or 1)
    filled, hollow = inside & (window.pmf > 0), met & ~inside & (areas > 0.01)
    traces = [
        *triangle.sockets(outcomes, window.pmf, three),
        triangle.dots(outcomes[filled], n, np.ones(filled.sum()), color=ACCENT, opacity=0.22),
        triangle.dots(outcomes[filled], n, areas[filled], color=ACCENT),
        triangle.rings(outcomes[hollow], n, areas[hollow]),
    ]
    summary = "Each filled dot is an outcome in the event. Their areas add up to the answer."
    if not met.all():
        summary = "Of the outcomes that meet the condition, the answer is the filled share by area."
    if hollow.any():
        summary += " Rings are outside the event."
    if not filled.any():
        summary = "No dot is filled, as the event is impossible or too rare to show."
    return Chart(
        [triangle.triangle(traces, three, corner_colours([0, 1], [0, 1, 2]))],
        summary,
        lambda: [
            *zip(three.labels, outcomes.T.tolist(), strict=True),
            ("probability", window.pmf.tolist()),
            ("meets the condition", met.tolist()),
            ("in the event", inside.tolist()),
        ],
    )


def shaded_bars(profile: Profile, is_conditional: bool, mean: float | None = None) -> Chart:
    """A quantity's distribution, filled where the event happens. With no event it has a `mean`."""
    names = [
        text.number(low) if low == high else f"{text.number(low)} to {text.number(high)}"
        for low, high in zip(profile.first, profile.last, strict=True)
    ]
    bars = {
        "type": "bar",
        "x": (profile.first + profile.last) / 2,
        "customdata": names,
        "hovertemplate": "%{customdata}: %{y:.4~g}",
    }
    probability = "probability, given the condition" if is_conditional else "probability"
    outside = profile.pmf - profile.in_event
    outline = {"color": FAINT, "line": {"color": INK, "width": 1}}
    traces = [
        {**bars, "name": "in the event", "y": profile.in_event, "marker": {"color": ACCENT}},
        {**bars, "name": "not in it", "y": outside, "marker": outline},
    ]
    ticks = {"tickvals": bars["x"]} if len(names) <= 8 else {}
    panel = figure(
        traces,
        xaxis=axis(text.plotly(profile.name, 48), showgrid=False, **ticks),
        yaxis=axis(probability, rangemode="tozero"),
        barmode="stack",
        bargap=0.2,
        showlegend=mean is None,
    )
    panel["layout"]["legend"]["traceorder"] = "normal"
    summary = "The filled bars add up to the answer."
    if mean is not None:
        summary = "Each bar is the chance of a value, and they balance at the mean."
        if (profile.first != profile.last).any():
            summary = summary.replace("a value", "a range of values")
        panel["layout"]["margin"]["t"] = 24
        panel["layout"]["shapes"] = [
            _dashed("mean", ("center", "bottom"), yref="paper", x0=mean, x1=mean, y0=0, y1=1)
        ]
    elif profile.in_event.sum() < 1e-3:
        summary = "No filled bar shows, as the event is rare or impossible."
    elif (undrawn := 1 - profile.pmf.sum()) > 1e-7:
        summary = f"The filled bars add up to the answer, but for undrawn tails of {undrawn:.2g}."
    return Chart(
        [panel],
        summary if profile.is_exact else f"{summary} The bars are simulated.",
        {
            f"{profile.name}: from": profile.first,
            f"{profile.name}: to": profile.last,
            probability: profile.pmf,
            **({"in the event": profile.in_event, "not in it": outside} if mean is None else {}),
            "exact": np.full(len(outside), profile.is_exact),
        }.items,
    )


def curve_chart(
    curve: Curve, title: str, target: float, marks: dict[float, str], summary: str, column: str
) -> Chart:
    """The curve, the target as a line, and a name at each x in `marks`.

    `title` is markup for the axis, and `column` is the same name as plain text, for the table.
    """
    marked = np.isin(curve.x, list(marks))
    pointed = hover("%{y:.5~g} at %{x:,.6~g}")
    beaded = {"mode": "lines+markers", "marker": {"size": 5}, "cliponaxis": False}
    traces = [
        line({"x": curve.x, "y": curve.values}, ACCENT, 3) | beaded | pointed,
        key_marks("", curve.x[marked], curve.values[marked], "circle") | {"showlegend": False},
    ]
    label = {"showarrow": False, "bgcolor": FAINT, "bordercolor": GRID, "borderpad": 3}
    is_close = marked.sum() == 2 and np.ptp(curve.values[marked]) < 0.1
    notes = [
        {
            **label,
            "x": x,
            "y": y,
            "text": marks[x],
            "yshift": (26 if y < 0.2 else -26) * (1 + row if is_close else 1),
        }
        for row, (x, y) in enumerate(zip(curve.x[marked], curve.values[marked], strict=True))
    ]
    columns = [(column, curve.x), ("probability", curve.values), ("exact", curve.is_exact)]
    is_exact = curve.is_exact.all()
    if other := curve.replaced:
        traces.insert(0, line({"x": other.x, "y": other.values}, dash="dot") | pointed)
        columns.append(("with replacement", other.values[np.isin(other.x, curve.x)]))
        summary += " The dotted curve is for independent trials."
        is_exact &= other.is_exact.all()
    across = {"xref": "paper", "x0": 0, "x1": 1, "y0": target, "y1": target}
    panel = figure(
        traces,
        xaxis=axis(title, showgrid=False),
        yaxis=axis("probability", range=[0, 1.02]),
        shapes=[_dashed(f"target {target:g}", ("right", "top"), **across)],
        annotations=notes,
        hovermode="x",
        margin={"l": 8, "r": 16, "t": 16, "b": 8},
    )
    return Chart(
        [panel],
        summary if is_exact else f"{summary} Some points are simulated.",
        lambda: [
            *columns,
            ("target", [target] * len(curve.x)),
            ("mark", [marks.get(x, "") for x in curve.x]),
        ],
    )


def _dashed(name: str, anchors: tuple[str, str], **ends: object) -> dict[str, Any]:
    label = {"text": name, "textposition": "end", "textangle": 0}
    label["xanchor"], label["yanchor"] = anchors
    line = {"color": INK, "width": 1.5, "dash": "dash"}
    return {"type": "line", **ends, "label": label, "line": line}
