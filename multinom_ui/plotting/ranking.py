"""Named bars, from the longest down."""

from collections.abc import Sequence

from multinom_core.arrays import Floats
from multinom_ui.plotting.chart import Figure, axis, figure, row_axis, steady_top
from multinom_ui.plotting.traces import CAPTIONS_OUTSIDE, bars


def ranking(
    names: Sequence[str], values: Floats, captions: list[str], title: str, colours: list[str]
) -> Figure:
    """Each bar has a caption at its end. `title` says what the values are."""
    points = {"orientation": "h", "x": values, "y": list(range(len(names))), "text": captions}
    top = steady_top(max(values.max(), 1e-300), 1e-300)
    return figure(
        [bars(points, colours) | CAPTIONS_OUTSIDE | {"hoverinfo": "none"}],  # it can be clicked
        xaxis=axis(title, range=[0, top]),
        yaxis=row_axis(names, 34) | {"range": [max(len(names), 5) - 0.5, -0.5]},
        margin={"l": 8, "r": 70, "t": 8, "b": 8},
        hovermode="y",
        bargap=0.25,
    )
