"""A chart's panel as a PNG, with no browser. Word processors drop scripts and inline SVG.

It draws what the regression's charts use: lines, marks, filled outlines, error bars and shapes.
"""

import base64
import html
import io
import warnings
from threading import Lock
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.font_manager import get_font_names
from matplotlib.patches import Rectangle
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from multinom_ui.plotting.chart import FAINT, GRID, INK, Figure
from multinom_ui.standalone.pages import themes

_DASHES = {"dash": "--", "dot": ":", "dashdot": "-.", "longdash": (0, (7, 2))}
_SYMBOLS = {"square": "s", "diamond": "D", "triangle-up": "^", "triangle-down": "v"}
_SYMBOLS |= {"star": "*", "cross": "P"}
_POINTS_PER_PIXEL = 0.55
# Matplotlib's own font, and then any that the computer has for the scripts that it lacks.
_FONTS = "DejaVu Sans", "Noto Sans CJK JP", "Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS"
_DRAWING = Lock()  # Matplotlib's settings and fonts are shared by all threads


def png_address(panel: Figure, inches: float) -> str:
    """The panel at this width in the light theme, as a data: address."""
    layout, output = panel["layout"], io.BytesIO()
    fonts = [name for name in _FONTS if name in get_font_names()]
    look: Any = {"font.size": 9, "font.family": fonts, "text.parse_math": False}
    with _DRAWING, matplotlib.rc_context(look), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        rows = len(layout["yaxis"].get("tickvals", ())) * max(len(panel["data"]), 2)
        canvas = Canvas((inches, 1.1 + 0.13 * rows if rows else 3), layout="constrained")
        axes = canvas.subplots()
        key = [each for trace in panel["data"] for each in _draw(axes, trace)]
        for side in "xy":
            _set_axis(axes, side, layout[f"{side}axis"])
        for shape in layout.get("shapes", ()):
            _add_shape(axes, shape)
        axes.spines[["top", "right"]].set_visible(False)
        if layout["showlegend"]:
            marks, names = zip(*key, strict=True)
            columns = max(int(12 * inches) // (max(map(len, names)) + 9), 1)
            canvas.legend(marks, names, loc="outside upper left", ncols=columns, frameon=False)
        canvas.savefig(output, format="png", dpi=200)
    return "data:image/png;base64," + base64.b64encode(output.getvalue()).decode()


def _draw(axes: Axes, trace: dict[str, Any]) -> list[tuple[Any, str]]:
    """Draw a scatter trace, and give its entry for the key if it has one."""
    x, y = (np.asarray(trace[side], dtype=float) for side in "xy")
    line, marker, opacity = trace["line"], trace["marker"], trace.get("opacity", 1)
    colour = _colour(line["color"])
    if "fill" in trace:
        axes.fill(x, y, color=colour, alpha=opacity, linewidth=0)
    for side in (side for side in "xy" if "array" in trace.get(f"error_{side}", {})):
        ends = np.abs([trace[f"error_{side}"][end] for end in ("arrayminus", "array")])
        errors: Any = {f"{side}err": ends}
        axes.errorbar(x, y, fmt="none", ecolor=colour, elinewidth=1.1, **errors)
    symbol = marker["symbol"].removesuffix("-open")
    (drawn,) = axes.plot(
        x,
        y,
        color=colour,
        alpha=opacity,
        linestyle=_DASHES.get(line.get("dash"), "-") if "lines" in trace["mode"] else "",
        linewidth=line["width"] * _POINTS_PER_PIXEL,
        marker=_SYMBOLS.get(symbol, "o") if "markers" in trace["mode"] else "",
        markersize=marker["size"] * _POINTS_PER_PIXEL,
        fillstyle="full" if symbol == marker["symbol"] else "none",
    )
    return [(drawn, html.unescape(trace["name"]))] if trace.get("showlegend", True) else []


def _set_axis(axes: Axes, side: str, options: dict[str, Any]) -> None:
    axis = getattr(axes, f"{side}axis")
    axis.set_label_text(html.unescape(options["title"]["text"]))
    if options.get("type") == "log":
        axes.set(**{f"{side}scale": "log"})
        decades = np.ptp(np.log10(axis.get_view_interval()))
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if decades < 3 else (1,)))
        axis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axis.set_minor_formatter(NullFormatter())
    if "tickvals" in options:
        labels = [html.unescape(label) for label in options["ticktext"]]
        is_crowded = side == "x" and len(labels) * max(map(len, labels)) > 80
        slant = {"rotation": 35, "ha": "right"} if is_crowded else {}
        axis.set_ticks(options["tickvals"], labels, **slant)
    if "range" in options:
        axes.set(**{f"{side}lim": options["range"]})
    if options.get("showgrid", True):
        axis.grid(color=_colour(GRID), linewidth=0.5)


def _add_shape(axes: Axes, shape: dict[str, Any]) -> None:
    """A line or a rectangle, which may span the panel's whole width or height."""
    spans = {"xref": axes.get_yaxis_transform(), "yref": axes.get_xaxis_transform()}
    place = next((spans[ref] for ref in spans if shape.get(ref) == "paper"), axes.transData)
    x, y = ((shape[f"{side}0"], shape[f"{side}1"]) for side in "xy")
    if shape["type"] == "line":
        axes.plot(x, y, color=_colour(INK), linewidth=0.6, transform=place)
    else:
        size = x[1] - x[0], y[1] - y[0]
        axes.add_artist(
            Rectangle((x[0], y[0]), *size, fc=_colour(FAINT), transform=place, zorder=0)
        )


def _colour(name: str) -> str:
    """The light theme's value for a name such as theme:chart-categorical-colors:2."""
    _, words, *place = name.split(":")
    first, *rest = words.split("-")
    value = themes()["light"][first + "".join(map(str.title, rest))]
    return value[int(place[0]) % len(value)] if place else value
