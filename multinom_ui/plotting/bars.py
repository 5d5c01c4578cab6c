"""Plain rankings: the most likely outcomes, and the commonest words."""

from collections.abc import Sequence
from typing import Any

from multinom_core import Multinomial
from multinom_core.arrays import Floats, Ints
from multinom_ui import text
from multinom_ui.plotting.chart import ACCENT, INK, Chart, Figure, axis, figure, steady_top


def likeliest_chart(distribution: Multinomial, outcomes: Ints, marked: Ints) -> Chart:
    """A bar for each of the outcomes, which are in order of probability."""
    pmf = distribution.pmf(outcomes)
    together = pmf.cumsum().clip(max=1)
    logs, certain = distribution.logpmf(outcomes).tolist(), distribution.is_certain
    panel = _ranking(
        [_outcome_name(distribution, outcome, mode=outcomes[0]) for outcome in outcomes],
        pmf,
        [text.probability(log, certain, digits=4) for log in logs],
        "probability",
        [INK if (outcome == marked).all() else ACCENT for outcome in outcomes],
    )
    summary = f"Even the likeliest outcome has probability {text.probability(logs[0], certain, 3)}"
    if pmf[0] >= 0.5:
        summary = summary.replace("Even the", "The")
    if len(outcomes) > 1 and 1e-4 < together[-1] < 0.9995:
        summary += f", and these {len(outcomes)} together have {together[-1]:.3g}"
    return Chart(
        [panel],
        summary + ".",
        lambda: [
            *zip(distribution.labels, outcomes.T.tolist(), strict=True),
            ("probability", pmf.tolist()),
            ("running total", together.tolist()),
        ],
        locate=lambda _panel, _trace, _x, y: dict(enumerate(outcomes[round(y)].tolist())),
    )


def words_chart(distribution: Multinomial, most: int = 12) -> Chart:
    """θ for the commonest words, which come first."""
    theta, words = distribution.theta[:most], distribution.labels[:most]
    panel = _ranking(words, theta, [f"{value:.3g}" for value in theta], "θ", [ACCENT] * len(words))
    return Chart(
        [panel],
        f"Each word's θ is its share of the text's {distribution.n:,} words; "
        f"these are the commonest of {len(distribution.labels):,}.",
        lambda: [("word", distribution.labels), ("theta", distribution.theta.tolist())],
    )


def _outcome_name(distribution: Multinomial, outcome: Ints, mode: Ints) -> str:
    """Long outcomes differ in few places, so they are told by how they differ from the mode."""
    if len(outcome) <= 8 and distribution.n < 10**4:
        return text.outcome(outcome)
    changes = outcome - mode
    moves = [f"{distribution.labels[j][:12]} {changes[j]:+d}" for j in changes.nonzero()[0]]
    return ", ".join(moves).replace(" -", " −") or "the mode"


def _ranking(
    names: Sequence[str], values: Floats, captions: list[str], title: str, colours: list[str]
) -> Figure:
    places = list(range(len(names)))
    bars: dict[str, Any] = {
        "type": "bar",
        "orientation": "h",
        "x": values,
        "y": places,
        "text": captions,
        "textposition": "outside",
        "cliponaxis": False,
        "constraintext": "none",
        "marker": {"color": colours, "line": {"width": 0}},
        "hoverinfo": "none",
    }
    ticks = {"tickvals": places, "ticktext": [text.plotly(name, 34) + " " for name in names]}
    top = steady_top(max(values.max(), 1e-300), 1e-300)
    return figure(
        [bars],
        xaxis=axis(title, range=[0, top]),
        yaxis=axis("", range=[max(len(names), 5) - 0.5, -0.5], showgrid=False, **ticks),
        margin={"l": 8, "r": 70, "t": 8, "b": 8},
        hovermode="y",
        bargap=0.25,
    )
