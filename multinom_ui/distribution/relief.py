"""The triangle of outcomes in three dimensions: a column for each, as high as its probability."""

from typing import Any

import numpy as np

from multinom_ui import text
from multinom_ui.plotting import triangle
from multinom_ui.plotting.chart import FAINT, INK, PAPER, SHADES, Figure, figure, steady_top
from multinom_ui.plotting.joint import Joint

_CORNER_ANCHORS = (
    {"xanchor": "left", "yanchor": "top"},
    {"xanchor": "right", "yanchor": "top"},
    {"xanchor": "center", "yanchor": "bottom"},
)
_ANGLES = np.pi / 6 + np.arange(6) * np.pi / 3
# A column has six vertices at its foot (0 to 5) and six on top (6 to 11).
_FACES = np.array(
    [(6, 7 + k, 8 + k) for k in range(4)]
    + [(k, (k + 1) % 6, 6 + k) for k in range(6)]
    + [((k + 1) % 6, 6 + (k + 1) % 6, 6 + k) for k in range(6)]
)


def relief(joint: Joint) -> Figure:
    """Hexagonal columns. The view stays where the user turns it."""
    three, window, marked, colours = joint.three, joint.window, joint.marked, joint.colours
    n, top = three.n, steady_top(window.pmf.max(), 1.3 / (three.n + 1))
    tall = window.pmf > top / 2000
    outcomes, pmf = window.outcomes[tall], window.pmf[tall]
    spots, radius = triangle.place(outcomes, n), 0.47 * triangle.spacing(n)
    faces = (_FACES + 12 * np.arange(len(pmf))[:, None, None]).reshape(-1, 3)
    columns = {
        "type": "mesh3d",
        "x": (spots["x"][:, None] + radius * np.tile(np.cos(_ANGLES), 2)).ravel(),
        "y": (spots["y"][:, None] + radius * np.tile(np.sin(_ANGLES), 2)).ravel(),
        "z": np.outer(pmf, np.repeat([0, 1], 6)).ravel(),
        **dict(zip("ijk", faces.T, strict=True)),
        "intensity": pmf.repeat(12),
        "cmin": -0.35 * top,
        "cmax": top,
        "colorscale": SHADES,
        "showscale": False,
        "flatshading": True,
        "lighting": {"ambient": 0.7, "diffuse": 0.55, "specular": 0, "facenormalsepsilon": 0},
        "customdata": np.column_stack([outcomes, pmf]).repeat(12, axis=0),
        "hovertemplate": triangle.hover_text(three),
    }
    x, y = triangle.corners(triangle.spacing(n) / 2)
    unlit = {"color": FAINT, "lighting": {"ambient": 1, "diffuse": 0}}
    floor = {"type": "mesh3d", "x": x, "y": y, "z": [0] * 3, **unlit, "hoverinfo": "skip"}
    names, size = triangle.corner_names(three)
    notes: list[dict[str, Any]] = [
        {"x": x[j], "y": y[j], "z": 0, "text": names[j], **_CORNER_ANCHORS[j]}
        | {"font": {"color": colours[j], "size": size}, "showarrow": False, "bgcolor": PAPER}
        for j in range(3)
    ]
    spot = {key: values[0] for key, values in triangle.place(marked[None], n).items()}
    arrow = {"arrowcolor": INK, "arrowwidth": 1.5, "ax": -70, "ay": -15, "bgcolor": FAINT}
    notes.append({**spot, **arrow, "z": three.pmf(marked), "text": text.outcome(marked)})
    hidden = {"visible": False, "range": [-0.2, 1.2], "showspikes": False}
    scene = {
        "xaxis": hidden,
        "yaxis": hidden | {"range": [-0.3, 1.1]},
        "zaxis": hidden | {"range": [-top / 100, top]},
        "aspectmode": "manual",
        "aspectratio": {"x": 1.4, "y": 1.4, "z": 0.6},
        "camera": {"eye": {"x": 0.15, "y": -1.4, "z": 0.9}, "center": {"y": -0.1, "z": -0.2}},
        "dragmode": "turntable",
        "annotations": notes,
    }
    return figure([columns, floor], scene=scene, margin=dict.fromkeys("lrtb", 0), uirevision="kept")
