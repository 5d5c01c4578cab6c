"""Two Poisson counts, and their sum by simulation, by convolution and as one Poisson."""

from collections.abc import Sequence

import numpy as np

from multinom_core.arrays import Ints
from multinom_core.poisson.sums import PoissonSum
from multinom_ui import text
from multinom_ui.plotting.animation import Frame, animated
from multinom_ui.plotting.cells import MOST_BARS, Cell, cell_figure
from multinom_ui.plotting.chart import INK, Chart, Figure, axis, category_colour, count_axis, figure
from multinom_ui.poisson import chart_parts as parts

_SINGLE_DRAWS = 8
_SIMULATED = "theme:chart-sequential-colors:3"


def sum_chart(added: PoissonSum, labels: Sequence[str], pair: Sequence[int]) -> Chart:
    """`pair` says which of the categories were added."""
    names, shown = [labels[j] for j in pair], parts.visible_counts(added.poisson)
    cells, traces = [], []
    for row, (rate, pmf) in enumerate(zip(added.rates.tolist(), added.parts, strict=True)):
        own = shown if shown[0] == 0 else parts.visible_counts(pmf)
        heading = f"<b>{text.plotly(names[row], 16)}</b> is Poisson({text.number(rate)})"
        cells.append(cell := Cell(heading, int(own[0]), int(own[-1]), 1.12 * pmf.max(), row))
        traces += [
            cell.bars(own, pmf[own], category_colour(pair[row])),
            cell.pointable(own, names[row], {"probability": pmf[own]}),
            parts.pointer(),
        ]
    two = cell_figure(cells, traces)
    two["layout"]["meta"]["share"] = 0.5

    def frame(moment: int) -> Frame:
        drawn, total = added.counts[moment - 1], int(added.sums[moment - 1])
        first, second = (cells[row].place(drawn[[row]], np.zeros(1)) for row in (0, 1))
        return {
            "caption": f"Sample {moment:,}: {drawn[0]} + {drawn[1]} = {total}.",
            "hold": 800 if moment <= _SINGLE_DRAWS else 140,
            "changes": [
                [{}, {}, {}, first, {}, {}, second],
                [{"y": added.shares(moment)[shown].tolist()}, {}, {}, {"x": [total], "y": [0]}],
            ],
            "opens": moment == len(added.sums),
        }

    return animated(
        [two, _three_ways(added, shown, " + ".join(text.plotly(name, 16) for name in names))],
        f"Simulation and convolution both land on Poisson({text.number(added.total_rate)}): "
        "adding independent Poisson counts adds their rates.",
        lambda: [
            ("count", range(len(added.poisson))),
            *zip(names, [pmf.tolist() for pmf in added.parts], strict=True),
            ("sum, simulated", added.shares(len(added.sums)).tolist()),
            ("sum, by convolution", added.convolution.tolist()),
            ("Poisson with the summed rate", added.poisson.tolist()),
        ],
        frame,
        parts.moments(len(added.sums), _SINGLE_DRAWS),
    )


def _three_ways(added: PoissonSum, shown: Ints, name: str) -> Figure:
    step = len(shown) // MOST_BARS + 1  # so that the rings do not overlap
    points = {"x0": int(shown[0]), "hovertemplate": "%{x}: %{y:.7~g}"}
    traces = [
        {**points, "type": "bar", "name": "simulation", "marker": {"color": _SIMULATED}},
        {
            **points,
            "name": "convolution",
            "mode": "markers",
            "dx": step,
            "y": added.convolution[shown][::step],
            "marker": {"symbol": "circle-open", "size": 11, "color": INK, "line": {"width": 2}},
            "cliponaxis": False,
        },
        {
            **points,
            "name": f"Poisson({text.number(added.total_rate)})",
            "mode": "lines+markers" if step == 1 else "lines",
            "y": added.poisson[shown],
            "line": {"color": INK, "width": 1.5},
            "marker": {"size": 5},
        },
        parts.pointer(),
    ]
    peak = max(added.poisson.max(), added.shares(len(added.sums)).max())
    return figure(
        traces,
        xaxis=count_axis(name, int(shown[0]), int(shown[-1])),
        yaxis=axis("probability", range=[0, 1.08 * peak]),
        bargap=0.15 if step == 1 else 0,
        showlegend=True,
        meta={"phoneHeight": 19},
    )
