"""The likelihood over the triangle of all θ for three categories."""

from collections.abc import Sequence

import numpy as np
from scipy.special import chdtri

from multinom_core.arrays import Floats, Ints
from multinom_core.distribution import Multinomial
from multinom_core.inference.intervals import goodman_bounds
from multinom_ui import text
from multinom_ui.plotting import triangle
from multinom_ui.plotting.chart import FAINT, GRID, INK, SHADES, Chart, Figure, axis, figure
from multinom_ui.plotting.joint import corner_colours
from multinom_ui.plotting.tables import stacked
from multinom_ui.plotting.traces import Trace, key_marks

_CELLS = 64
_NEARLY_ALL = 0.9999  # the level of the intervals that bound the part worth drawing
_CORNERS = triangle.corners(0)
_FLOOR = {
    "type": "path",
    "path": "M" + "L".join(f"{x},{y}" for x, y in zip(*_CORNERS, strict=True)) + "Z",
    "fillcolor": FAINT,
    "line": {"color": GRID, "width": 2},
    "layer": "below",
}


def relative_likelihood(counts: Ints, thetas: Floats) -> Floats:
    """L(θ)/L(y/n), which is exp(−G²/2), for each θ along the last axis."""
    seen = counts > 0
    shares = counts[seen] / counts.sum()
    with np.errstate(divide="ignore"):
        gaps = (thetas[..., seen].clip(0) - shares) / shares
        # Taking out the linear part, whose sum is known, keeps the digits at a large n.
        logs = (np.log1p(gaps) - gaps) @ counts[seen] - counts.sum() * thetas[..., ~seen].sum(-1)
    return np.exp(np.minimum(logs, 0))


def likelihood_chart(
    counts: Ints, three: Multinomial, pair: Sequence[int], categories: int, alpha: float
) -> Chart:
    """The whole triangle, and a close-up if the peak is narrow.

    The three counts are those of `pair`, and of the rest of all the `categories`.
    """
    peak, lower, upper = goodman_bounds(counts, _NEARLY_ALL)
    x = np.linspace(1 - upper[0] + lower[1], 1 - lower[0] + upper[1], _CELLS) / 2
    second, third = np.meshgrid(x, np.linspace(lower[2], upper[2], _CELLS))
    second = second - third / 2
    thetas = np.stack([1 - second - third, second, third], axis=-1)
    surface = _surface(counts, thetas, alpha) | {"x": x, "y": third[:, 0] * max(_CORNERS[1])}
    marks = _marks(**triangle.place(np.array([peak, three.theta]), 1))
    whole = triangle.triangle(
        [surface, *marks], three, corner_colours(pair, range(categories)), "all {name}"
    )
    whole["layout"] |= {"shapes": [_FLOOR], "showlegend": True, "legend": {"x": 0, "y": 1}}
    panels, grids = [whole], {"y/n": peak[None], "θ": three.theta[None], "triangle": thetas}
    if (upper - lower).min() < 0.3:
        close_up, grids["close-up"] = _close_up(counts, three.theta, three.labels, alpha)
        panels.append(close_up)
    summary = (
        f"The contour{' in the close-up' if len(panels) > 1 else ''} bounds an approximate "
        f"{text.percent(1 - alpha)} confidence region: the θ that G² would not reject."
    )

    def table() -> text.Columns:
        inside = {name: grid[(grid > -1e-15).all(axis=-1)].clip(0) for name, grid in grids.items()}
        parts = {
            name: [*each.T, relative_likelihood(counts, each)] for name, each in inside.items()
        }
        return stacked([*three.labels, "relative likelihood"], parts)

    return Chart(panels, summary, table)


def _close_up(
    counts: Ints, theta: Floats, labels: Sequence[str], alpha: float
) -> tuple[Figure, Floats]:
    """The panel and its θ. It lies over the two smaller shares, which keeps the peak round."""
    peak, lower, upper = goodman_bounds(counts, _NEARLY_ALL)
    across, up = (j for j in range(3) if j != counts.argmax())
    x, y = (np.linspace(lower[j], upper[j], _CELLS) for j in (across, up))
    thetas = np.empty((_CELLS, _CELLS, 3))
    thetas[..., across], thetas[..., up] = x, y[:, None]
    thetas[..., counts.argmax()] = 1 - x - y[:, None]
    points = np.array([peak, theta])
    surface = _surface(counts, thetas, alpha) | {"x": x, "y": y}
    axes = {
        name: axis(f"θ of {text.plotly(labels[j])}", range=[lower[j], upper[j]], showgrid=False)
        for name, j in (("xaxis", across), ("yaxis", up))
    }
    return figure([surface, *_marks(points[:, across], points[:, up])], **axes), thetas


def _surface(counts: Ints, thetas: Floats, alpha: float) -> Trace:
    heights = relative_likelihood(counts, thetas.clip(0))
    cutoff = np.exp(-chdtri(2, alpha) / 2)  # where G² reaches its critical value
    return {
        "type": "contour",
        "z": np.where((thetas > -1e-15).all(axis=-1), heights, np.nan),
        "zmin": 0,
        "zmax": 1,
        "colorscale": [[0, FAINT], *SHADES[1:]],
        "contours": {"coloring": "heatmap", "start": cutoff, "end": 1, "size": 2},
        "autocontour": False,
        "line": {"color": INK, "width": 1.5},
        "showscale": False,
        "hovertemplate": "%{z:.3f} of the peak<extra></extra>",
    }


def _marks(x: Floats, y: Floats) -> list[Trace]:
    """The peak and the hypothesis."""
    return [key_marks("y/n", x[:1], y[:1], "cross"), key_marks("θ", x[1:], y[1:], "diamond")]
