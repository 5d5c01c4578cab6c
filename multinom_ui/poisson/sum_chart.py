"""Two Poisson counts, and their sum by simulation, by convolution and as one Poisson."""

from collections.abc import Sequence

from multinom_core.poisson.sums import PoissonSum
from multinom_ui import text
from multinom_ui.plotting.chart import INK, Chart, Figure, axis, category_colour, count_axis, figure
from multinom_ui.poisson import chart_parts as parts

_SINGLE_DRAWS = 8
_SIMULATED = "theme:chart-sequential-colors:3"


def sum_chart(added: PoissonSum, labels: Sequence[str], pair: Sequence[int]) -> Chart:
    """`pair` says which of the categories were added."""
    names, shown = [labels[j] for j in pair], parts.span(added.poisson)
    cells = []
    for j, rate, pmf in zip(pair, added.rates.tolist(), added.parts, strict=True):
        own = shown if shown.start == 0 else parts.span(pmf)
        heading = f"<b>{text.plotly(labels[j], 16)}</b> is Poisson({text.number(rate)})"
        bars = {**parts.bars(own, category_colour(j), "probability"), "y": pmf[own]}
        cells.append((heading, own, pmf.max(), [bars, parts.pointer()]))
    two = parts.small_charts(cells)
    two["layout"]["meta"]["share"] = 0.5
    frames = []
    for moment in parts.moments(len(added.sums), _SINGLE_DRAWS).tolist():
        (first, second), total = added.counts[moment - 1].tolist(), added.sums[moment - 1]
        frames.append(
            {
                "caption": f"Draw {moment:,}: {first} + {second} = {total}.",
                "hold": 800 if moment <= _SINGLE_DRAWS else 140,
                "changes": [
                    [{}, {"x": [first]}, {}, {"x": [second]}],
                    [{"y": added.shares(moment)[shown]}, {}, {}, {"x": [total]}],
                ],
            }
        )
    frames[-1]["opens"] = True
    return Chart(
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
        lambda: frames,
    )


def _three_ways(added: PoissonSum, shown: slice, name: str) -> Figure:
    step = (shown.stop - shown.start) // parts.MOST_BARS + 1  # so that the rings do not overlap
    exact = {"type": "scatter", "x0": shown.start, "hovertemplate": "%{x}: %{y:.7~g}"}
    traces = [
        {**parts.bars(shown, _SIMULATED, "share"), "name": "simulation"},
        {
            **exact,
            "name": "convolution",
            "mode": "markers",
            "dx": step,
            "y": added.convolution[shown][::step],
            "marker": {"symbol": "circle-open", "size": 11, "color": INK, "line": {"width": 2}},
            "cliponaxis": False,
        },
        {
            **exact,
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
        xaxis=count_axis(name, shown.start, shown.stop - 1),
        yaxis=axis("probability", range=[0, 1.08 * peak]),
        bargap=0.15,
        showlegend=True,
        meta={"phoneHeight": 19},
    )
