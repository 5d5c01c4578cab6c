"""A chart that plays. Its still picture is one of its frames, so a drag works out only that one."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any

from multinom_core.arrays import Ints
from multinom_ui.plotting.chart import Chart, Figure
from multinom_ui.plotting.traces import Trace
from multinom_ui.text import Columns

Frame = dict[str, Any]


def animated(
    panels: Sequence[Figure],
    summary: str,
    table: Callable[[], Columns],
    frame: Callable[[int], Frame],
    moments: Ints,
    opening: int | None = None,
) -> Chart:
    """A frame for each of the moments. It rests on the last, or at the position `opening`."""
    still = frame(int(moments[-1 if opening is None else opening]))
    stills = [
        {**panel, "data": [_changed(*pair) for pair in zip_longest(panel["data"], changes)]}
        for panel, changes in zip(panels, still["changes"], strict=True)
    ]
    at_rest = {key: value for key, value in still.items() if key in ("caption", "readings")}
    if opening is not None:
        at_rest["position"] = opening
    return Chart(
        stills, summary, table, lambda: list(map(frame, moments.tolist())), at_rest=at_rest
    )


def _changed(trace: Trace, change: Trace | None) -> Trace:
    """As `changed` in chart.js. The last `upTo` leaves a trace whole."""
    changed = trace | {key: value for key, value in (change or {}).items() if key != "upTo"}
    if "marker" in trace:
        changed["marker"] = trace["marker"] | changed["marker"]
    return changed
