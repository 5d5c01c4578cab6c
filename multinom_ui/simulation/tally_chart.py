"""Simulated shares closing in on the pmf."""

import numpy as np

from multinom_core.errors import counted
from multinom_ui import text
from multinom_ui.plotting.animation import Frame, animated
from multinom_ui.plotting.chart import ACCENT, INK, Chart, axis, count_axis, figure, rounded
from multinom_ui.plotting.tables import count_columns, thinning_note
from multinom_ui.simulation.tally import SimulatedShares


def tally_chart(tally: SimulatedShares) -> Chart:
    """A bar for each outcome's simulated share, under a mark for its probability."""
    names = [text.outcome(outcome) for outcome in tally.outcomes.tolist()]
    if len(tally.shown.theta) > 2:
        places = np.arange(1, len(names) + 1)
        ticks = {"tickvals": places[::7], "ticktext": names[::7], "tickfont": {"size": 13}}
        x_axis = axis(f"the {len(names)} likeliest outcomes, in order", showgrid=False, **ticks)
        summary = "Every outcome's share settles on its probability, not only the event's."
    else:
        places, name = tally.outcomes[:, 0], tally.shown.labels[0]
        x_axis = count_axis(f"count of {text.plotly(name)}", int(places[0]), int(places[-1]))
        summary = f"The share of each count of {name} settles on its probability."
    step = int(np.diff(places).max(initial=1))
    if step > 1:
        summary += f" The counts shown are {step:,} apart."
    if tally.pmf.max() * tally.draws[-1] < 5:
        summary = (
            "Even the likeliest count is too rare for so few samples. Take more, or a smaller n."
        )
    points = {"x": places, "customdata": names, "hovertemplate": "%{customdata}: %{y:.3~g}"}
    marker = {"color": INK, "size": 7 if len(names) <= 60 else 3.5, "symbol": "diamond"}
    traces = [
        {**points, "type": "bar", "name": "simulated", "marker": {"color": ACCENT}},
        {**points, "mode": "markers", "name": "exact", "y": rounded(tally.pmf), "marker": marker},
    ]
    top = 1.15 * max(tally.pmf.max(), tally.shares[-1].max())
    gaps = tally.largest_gaps

    def frame(row: int) -> Frame:
        draws = counted(int(tally.draws[row]), "sample")
        return {
            "caption": f"After {draws}, the largest gap is {gaps[row]:.2g}.",
            "hold": 260,
            "changes": [[{"y": rounded(tally.shares[row])}]],
            "opens": True,
        }

    y_axis = axis("share of samples", range=[0, top])
    return animated(
        [figure(traces, xaxis=x_axis, yaxis=y_axis, showlegend=True, bargap=0.15, hovermode="x")],
        summary,
        lambda: [
            *count_columns(tally.shown.labels, tally.outcomes),
            ("simulated share", tally.shares[-1]),
            ("exact probability" + thinning_note(step), tally.pmf),
        ],
        frame,
        np.arange(len(tally.draws)),
    )
