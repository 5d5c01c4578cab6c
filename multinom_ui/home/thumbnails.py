"""A small picture of each page, for the home page. Its colours suit both themes."""

from collections.abc import Iterable
from urllib.parse import quote

import numpy as np

from multinom_core.logit.sandbox import logit_lines
from multinom_ui.plotting.triangle import place
from multinom_ui.state.presets import PRESETS

_COLOURS = "#3590d0", "#e8732a", "#1aad85"
_ACCENT, _GREY = "#7c6be0", "#8a8d9a66"


def thumbnail_styles() -> str:
    """CSS that gives each page's card its picture, on a canvas of 120 by 60."""
    rules = []
    for path, shapes in _pictures().items():
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 60">{"".join(shapes)}</svg>'
        )
        rules.append(f'.card-{path} {{ --picture: url("data:image/svg+xml,{quote(svg)}"); }}')
    return f"<style>{''.join(rules)}</style>"


def _pictures() -> dict[str, list[str]]:
    chess = PRESETS["Chess match"].distribution
    outcomes = chess.support()
    spots, sizes = place(outcomes, chess.n), np.sqrt(chess.pmf(outcomes) / chess.pmf(chess.mode()))
    dots = list(zip(30 + 60 * spots["x"], 56 - 60 * spots["y"], 2.4 * sizes, strict=True))
    wins = chess.marginal(0).pmf(chess.marginal(0).support())
    draws = np.geomspace(8, 2000, 60).astype(int)
    shares = np.cumsum(chess.sample(2000, rng=3)[:, 0] > 4)[draws - 1] / draws
    across = np.linspace(8, 112, 60)
    curves = logit_lines([1, 1, -1, 2.5], np.linspace(-4, 4, 60)).theta
    rows = [(5, 4, 3), (3, 2, 4), (7, 2, 3), (6, 5, 4), (4, 5, 3)]
    rolls = 5, 8, 9, 8, 10, 20
    die = [_box(16 + 15 * j, 58 - 2.6 * y, 11, 2.6 * y, _ACCENT) for j, y in enumerate(rolls)]
    questions = [_box(44, 9 + 17 * i, width, 7, _GREY) for i, width in enumerate((50, 38, 45))]
    ticks = [_line([26, 30, 37], [y, y + 4, y - 4], _COLOURS[2]) for y in (12, 29)]
    return {
        "Trials": [
            _dot(42 + 18 * j, 54 - 8 * level, 3.6, _COLOURS[j])
            for j, count in enumerate((7, 2, 3))
            for level in range(count)
        ],
        "Distribution": [_dot(x, y, 2.4, "#8a8d9a26") + _dot(x, y, r, _ACCENT) for x, y, r in dots],
        "What_if": [
            _box(10 + 9 * y, 58 - 230 * p, 7, 230 * p, _ACCENT if y > 5 else _GREY)
            for y, p in enumerate(wins[:11])
        ],
        "Simulation": [
            _line([8, 112], [30, 30], _GREY),
            _line(across, 30 - 110 * (shares - wins[5:].sum()), _ACCENT),
        ],
        "Poisson": [
            _box(15 + 6 * sum(row[:j]), 5 + 11 * i, 6 * row[j] - 1, 7, colour)
            for i, row in enumerate(rows)
            for j, colour in enumerate(_COLOURS if sum(row) == 12 else [_GREY] * 3)
        ],
        "Test_counts": [*die, _line([10, 108], [32, 32], _COLOURS[1])],
        "Regression": [_line(across, 56 - 52 * curves[j], _COLOURS[j]) for j in range(3)],
        "Practice": [*questions, *ticks],
    }


def _dot(x: float, y: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{colour}"/>'


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x}" y="{y:.1f}" width="{width}" height="{height:.1f}" fill="{colour}"/>'


def _line(xs: Iterable[float], ys: Iterable[float], colour: str) -> str:
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True))
    return f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="1.6"/>'
