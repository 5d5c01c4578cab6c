"""Power as n grows."""

import numpy as np

from multinom_core.inference.power import Power, Study
from multinom_ui.counts import verdict
from multinom_ui.plotting.chart import ACCENT, WITH_LEGEND, Chart, axis, figure
from multinom_ui.plotting.tables import stacked
from multinom_ui.plotting.traces import curve, key_marks, upright


def power_chart(study: Study, now: Power, needed: Power, target: float) -> Chart:
    """The textbook curve, with the test's own power at this n and at the n that is needed."""
    textbook = study.chi_square_trials(target)
    sizes = np.unique(np.linspace(0, max(2 * needed.n, 1.15 * now.n), 200).round())
    powers = study.chi_square_power(sizes)
    points = key_marks("this test", [now.n, needed.n], [now.value, needed.value], "circle", ACCENT)
    points |= {
        "mode": "markers+text",
        "text": [f"your n = {now.n:,}", f"<b>needed: {verdict.trials_text(needed)}</b>"],
        "textposition": ["bottom right" if now.n < needed.n / 2 else "top left", "bottom right"],
    }
    across = {"xref": "paper", "x0": 0, "x1": 1, "yref": "y", "y0": target, "y1": target}
    panel = figure(
        [curve("textbook χ² formula", sizes, powers), points],
        xaxis=axis("n", range=[0, sizes[-1]]),
        yaxis=axis("power", range=[0, 1.05], tickformat=".0%"),
        shapes=[upright(0) | across],
        **WITH_LEGEND,
    )
    summary = (
        f"This test's power is {now.value:.3f} and {needed.value:.3f} at the points. The "
        f"textbook's curve reaches {target:.0%} at n = {textbook:,}."
    )
    if study.is_fitted and now.method == "chi-square":
        summary = (
            "With fitted parameters, power comes from the textbook's χ² formula, which is rough."
        )
    parts = {
        "your n": ([now.n], [now.value]),
        "needed, about" if needed.about else "needed": ([needed.n], [needed.value]),
        "target": (None, [target]),
        "textbook χ² formula": (sizes.astype(int), powers),
    }
    return Chart([panel], summary, lambda: stacked(["n", "power"], parts))
