"""Trials falling into their categories, beside the shares that they make."""

from typing import Any

import numpy as np

from multinom_core.distribution import Multinomial
from multinom_core.trials import Trials
from multinom_ui import text
from multinom_ui.plotting.animation import Frame, animated
from multinom_ui.plotting.chart import (
    GRID,
    INK,
    PAPER,
    Chart,
    Figure,
    axis,
    category_colour,
    figure,
    rounded,
)
from multinom_ui.plotting.traces import Trace, bars, marks

_MOST_CATEGORIES = 30
_TALLEST_STACK = 14  # a higher count is a plain bar, and no longer a stack of balls
_MOST_FALLING = 40
_FALL_FRAMES = 9


def falling_trials(trials: Trials, new: int) -> Chart:
    """The last `new` trials fall one after another; the final frame is the state at rest."""
    distribution, total = trials.distribution, len(trials.sequence)
    shown = min(len(distribution.theta), _MOST_CATEGORIES)
    counts = trials.counts()[:shown]

    top = max(1.2 * counts.max(), 6)
    is_stacked = counts.max() <= _TALLEST_STACK and total <= 500

    # Ball i leaves the top at frame leaves[i], and rests at its rank in its own category.
    falling = np.linspace(total - new, total - 1, min(new, _MOST_FALLING)).astype(np.int64)
    balls = np.arange(total) if is_stacked else np.unique(falling)
    balls = balls[trials.sequence[balls] < shown]
    column = trials.sequence[balls]
    rests = np.zeros(len(balls))
    for j in np.unique(column):
        rests[column == j] = np.flatnonzero(trials.sequence == j).searchsorted(balls[column == j])
    rests += 0.5
    spread = min(2 * (new - 1), 22)
    leaves = np.where(balls < total - new, -99, (balls - total + new) * spread / max(new - 1, 1))
    last = spread + _FALL_FRAMES if new else 0

    def frame(step: int) -> Frame:
        fallen = ((step - leaves) / _FALL_FRAMES).clip(0, 1)
        visible = (step > leaves) & (is_stacked | (fallen < 1))
        arrived = 1 if step == last else max(step - _FALL_FRAMES, 0) / max(spread, 1)
        landed = total - new + int(arrived * new)
        so_far = trials.counts(landed)[:shown].tolist()
        in_view = {
            "x": column[visible].tolist(),
            "y": (top - (top - rests) * fallen**2)[visible].round(2).tolist(),
            "marker": {"color": [category_colour(j) for j in column[visible].tolist()]},
        }
        heights = {"y": so_far, "text": [f"{count:,}" for count in so_far]}
        shares = {"y": rounded(trials.shares(landed)[:shown])}
        return {"hold": 30, "changes": [[heights, in_view], [shares]]}

    summary = (
        "Each trial falls into one category; with more trials, the observed shares settle on θ."
    )
    if shown < len(distribution.theta):
        summary += f" The first {shown} categories are shown."
    return animated(
        _panels(distribution, shown, top, is_stacked),
        summary,
        lambda: [
            ("category", distribution.labels),
            ("count", trials.counts().tolist()),
            ("observed share", trials.shares().tolist()),
            ("theta", distribution.theta.tolist()),
        ],
        frame,
        np.arange(last + 1),
    )


def _panels(distribution: Multinomial, shown: int, top: float, is_stacked: bool) -> list[Figure]:
    """The counts up to `top`, and the shares, of the first categories. Frames give the heights."""
    theta, labels = distribution.theta[:shown], distribution.labels[:shown]
    places, colours = list(range(shown)), [category_colour(j) for j in range(shown)]
    names = [text.plotly(label, 15).replace(" ", "<br>", 1) for label in labels]
    across = axis("", tickvals=places, ticktext=names, range=[-0.6, shown - 0.4], showgrid=False)
    points: Trace = {"x": places, "textposition": "outside", "cliponaxis": False}
    points["textfont"] = {"size": 15 if shown <= 4 else 12}

    # Bars that carry their own numbers need no scale, which is slow to redraw.
    has_numbers = shown <= 6
    no_scale = {"showticklabels": False, "showgrid": False, "zeroline": True, "zerolinecolor": GRID}
    count_ticks: dict[str, Any] = {"dtick": 1} if top <= 8 else {"tickformat": ",d"}
    count_axis = axis("count", range=[0, top], **(no_scale if has_numbers else count_ticks))
    share_top = 1.08 if shown <= 8 else min(1.08, 4 * theta.max() + 0.05)
    share_axis = axis("share", range=[0, share_top], **(no_scale if has_numbers else {}))

    counts = bars(points, colours, opacity=0.25 if is_stacked else 1)
    balls = marks({}, size=min(200 / top, 200 / shown), line={"color": PAPER, "width": 1})
    shares = points | {"texttemplate": "%{y:.2f}" if has_numbers else ""}
    observed = bars(shares, colours) | {"name": "observed"}
    expected = bars(shares, PAPER, line={"color": INK, "width": 1.5})
    expected |= {"name": "expected: θ", "y": rounded(theta)}
    return [
        figure([counts, balls | {"cliponaxis": True}], xaxis=across, yaxis=count_axis),
        figure([observed, expected], xaxis=across, yaxis=share_axis, showlegend=True),
    ]
