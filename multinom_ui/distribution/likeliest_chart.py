"""The most likely outcomes, in order."""

from multinom_core import Multinomial
from multinom_core.arrays import Ints
from multinom_ui import text
from multinom_ui.plotting.chart import ACCENT, INK, Chart
from multinom_ui.plotting.ranking import ranking
from multinom_ui.plotting.tables import count_columns


def likeliest_chart(distribution: Multinomial, outcomes: Ints, marked: Ints) -> Chart:
    """A bar for each of the outcomes, which are in order of probability."""
    pmf = distribution.pmf(outcomes)
    together = pmf.cumsum().clip(max=1)
    logs, certain = distribution.logpmf(outcomes).tolist(), distribution.is_certain
    panel = ranking(
        [_outcome_name(distribution, outcome, mode=outcomes[0]) for outcome in outcomes],
        pmf,
        [text.probability(log, certain, digits=4) for log in logs],
        "probability",
        [INK if (outcome == marked).all() else ACCENT for outcome in outcomes],
    )
    opening = "The" if pmf[0] >= 0.5 else "Even the"
    summary = f"{opening} likeliest outcome has probability {text.probability(logs[0], certain, 3)}"
    if len(outcomes) > 1 and 1e-4 < together[-1] < 0.9995:
        summary += f", and these {len(outcomes)} together have {together[-1]:.3g}"
    return Chart(
        [panel],
        summary + ".",
        lambda: [
            *count_columns(distribution.labels, outcomes),
            ("probability", pmf.tolist()),
            ("running total", together.tolist()),
        ],
        locate=lambda _panel, _trace, _x, y: dict(enumerate(outcomes[round(y)].tolist())),
    )


def _outcome_name(distribution: Multinomial, outcome: Ints, mode: Ints) -> str:
    """Long outcomes differ in few places, so they are told by how they differ from the mode."""
    if len(outcome) <= 8 and distribution.n < 10**4:
        return text.outcome(outcome)
    changes = outcome - mode
    moves = [f"{distribution.labels[j][:12]} {changes[j]:+d}" for j in changes.nonzero()[0]]
    return ", ".join(moves).replace(" -", " −") or "the mode"
