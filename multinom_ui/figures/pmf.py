"""The joint pmf: bars for two categories, a triangle for three, and a heat map when n is large."""

from collections.abc import Sequence

import numpy as np

from multinom_core import Multinomial
from multinom_core.arrays import Ints
from multinom_core.windows import Window, mass_window, whole_window
from multinom_ui import text
from multinom_ui.figures import triangle
from multinom_ui.figures.chart import (
    ACCENT,
    INK,
    SHADES,
    Chart,
    Figure,
    axis,
    category_colour,
    count_axis,
    figure,
)

LARGEST_TRIANGLE = 40  # 861 dots; beyond about 1,000 the browser falls behind the hand


def joint_pmf(distribution: Multinomial, outcome: Ints, pair: Sequence[int] = (0, 1)) -> Chart:
    """The pmf, with the outcome marked. Beyond three categories, `pair` and the rest."""
    categories = len(distribution.theta)
    kept = list(pair) if categories > 2 else [0]
    shown = distribution.keep(kept)
    marked = np.append(outcome[kept], distribution.n - outcome[kept].sum())[: len(shown.theta)]
    if categories <= 2:
        window = whole_window(shown) if categories == 1 else mass_window(shown, 201)
        panel = _bars(shown, window, marked)
        summary = f"Each bar is one outcome, named by its count of {shown.labels[0]}."
    elif distribution.n <= LARGEST_TRIANGLE:
        window = whole_window(shown)
        panel = _triangle(shown, window, marked, corner_colours(kept, categories))
        summary = (
            "Each disc is one outcome, filled in proportion to its probability; "
            "the nearer a corner, the higher that count."
        )
    else:
        window = mass_window(shown, 81)
        panel = _heat_map(shown, window, marked, corner_colours(kept, categories))
        summary = "Each cell is one outcome, shaded by its probability."
    if categories > 3:
        summary += f" The other {categories - 2:,} categories are merged as “{shown.labels[2]}”."
    if window.step > 1:
        summary += f" The counts shown are up to {window.step:,} apart."
    return Chart([panel], summary, lambda: _table(shown, window))


def corner_colours(pair: Sequence[int], categories: int) -> list[str]:
    """The colours of two categories and of the rest, which has none if it is a merger."""
    rest = category_colour(3 - sum(pair)) if categories == 3 else INK
    return [*map(category_colour, pair), rest]


def _bars(shown: Multinomial, window: Window, marked: Ints) -> Figure:
    counts, name = window.outcomes[:, 0], text.plotly(shown.labels[0])
    low, high = int(counts[0]), int(counts[-1])
    bars = {
        "type": "bar",
        "x": counts,
        "y": window.pmf,
        "marker": {"color": category_colour(0), "line": {"width": 0}},
        "hovertemplate": name + " = %{x:,d}<br>probability %{y:.4~g}<extra></extra>",
    }
    pointer = {"x": marked[0], "y": shown.pmf(marked), "text": text.outcome(marked)}
    return figure(
        [bars],
        xaxis=count_axis(f"count of {name}", low, high, window.step),
        yaxis=axis("probability", range=[0, 1.2 * window.pmf.max()]),
        bargap=0.15,
        annotations=[{**pointer, "ax": 0, "ay": -28, "arrowcolor": INK, "arrowhead": 2}],
    )


def _triangle(shown: Multinomial, window: Window, marked: Ints, colours: list[str]) -> Figure:
    traces = [
        triangle.sockets(window.outcomes, window.pmf, shown),
        triangle.dots(window.outcomes, shown.n, window.pmf / window.pmf.max(), color=ACCENT),
        triangle.dots(
            marked[None], shown.n, 1.15, symbol="circle-open", color=INK, line={"width": 2.5}
        ),
    ]
    notes = [triangle.callout(marked, shown.n, text.outcome(marked))]
    return triangle.triangle(traces, shown, colours, notes)


def _heat_map(shown: Multinomial, window: Window, marked: Ints, colours: list[str]) -> Figure:
    across, down = window.outcomes[:, 0, 0], window.outcomes[0, :, 1]
    names = [text.plotly(label) for label in shown.labels]
    heat = {
        "type": "heatmap",
        "x": across,
        "y": down,
        "z": window.pmf.T,
        "zmin": 0,
        "colorscale": SHADES,
        "colorbar": {
            "title": {"text": "probability", "side": "right"},
            "thickness": 12,
            "outlinewidth": 0,
            "exponentformat": "power",
        },
        "hovertemplate": f"{names[0]} = %{{x:,d}}, {names[1]} = %{{y:,d}}"
        "<br>probability %{z:.4~g}<extra></extra>",
    }
    ring = {
        "type": "scatter",
        "mode": "markers",
        "x": marked[:1],
        "y": marked[1:2],
        "marker": {"size": 11, "color": INK, "line": {"width": 2, "color": SHADES[0][1]}},
        "hovertemplate": f"{text.outcome(marked)}<extra></extra>",
    }
    axes = {}
    for key, counts, name, colour in zip(
        ("xaxis", "yaxis"), (across, down), names, colours, strict=False
    ):
        step = int(counts[1] - counts[0])
        axes[key] = count_axis(f"count of <b>{name}</b>", int(counts[0]), int(counts[-1]), step)
        axes[key]["title"]["font"] = {"color": colour}
    return figure([heat, ring], **axes)


def _table(shown: Multinomial, window: Window) -> text.Columns:
    outcomes = window.outcomes.reshape(-1, len(shown.theta))
    real = outcomes[:, -1] >= 0
    counts = zip(shown.labels, outcomes[real].T.tolist(), strict=True)
    return [*counts, ("probability", window.pmf.ravel()[real].tolist())]
