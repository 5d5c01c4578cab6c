"""One category's lead over another, with its interval."""

from multinom_core.inference.intervals import Difference
from multinom_ui import text
from multinom_ui.plotting.chart import ACCENT, Chart, axis, figure
from multinom_ui.plotting.traces import line, marks, upright, words


def lead_chart(
    difference: Difference, names: tuple[str, str], alpha: float, is_clear: bool
) -> Chart:
    """The interval, on a line that is level at its middle. `is_clear` is the test's verdict."""
    points = [100 * value for value in (difference.lower, difference.estimate, difference.upper)]
    lower, estimate, upper = map(text.number, points)
    reach, ends = 1.3 * max(map(abs, points)), {"x": points, "y": [0, 0, 0]}
    placed = [
        (points[0], -0.03, lower, "bottom center"),
        (points[1], 0.06, f"<b>{estimate}</b>", "top center"),
        (points[2], -0.03, upper, "bottom center"),
        (reach / 2, 0.9, f"{text.plotly(names[0], 18)} ahead", "middle center"),
        (-reach / 2, 0.9, f"{text.plotly(names[1], 18)} ahead", "middle center"),
    ]
    dots = marks(ends, size=[12, 22, 12], color=ACCENT, opacity=1, line={"width": 0})
    panel = figure(
        [line(ends, ACCENT, 5), dots, words(placed, 15)],
        xaxis=axis("lead, in percentage points", range=[-reach, reach]),
        yaxis=axis("", range=[-1, 1], visible=False),
        shapes=[upright(0)],
        meta={"phoneHeight": 12},
    )
    method = "Wald" if difference.method == "wald" else "score"
    summary = f"The {text.percent(1 - alpha)} {method} interval, {lower} to {upper}, is approximate"
    if is_clear == (points[0] <= 0 <= points[2]):
        summary += "; where it and the exact test disagree, as here, the test decides"
    header = "lead of", "over", "lower, in points", "estimate, in points", "upper, in points"
    columns = [(name, [value]) for name, value in zip(header, [*names, *points], strict=True)]
    return Chart([panel], f"{summary}.", lambda: columns)
