import numpy as np
import pytest
from scipy import stats

from multinom_core import convergence
from multinom_ui.simulation.convergence_chart import convergence_chart, error_chart
from multinom_ui.simulation.tally import tally
from multinom_ui.simulation.tally_chart import tally_chart
from tests.helpers import CHESS, downloaded, from_weights

SAMPLE = np.random.default_rng(3).multinomial(12, CHESS.theta, 2000)
SHARES = (SAMPLE == [7, 2, 3]).all(axis=1).cumsum() / np.arange(1, 2001)
EXACT = 0.02483712


@pytest.mark.parametrize(
    ("chart_of", "column", "values"),
    [
        (convergence_chart, "share in run 1", SHARES),
        (error_chart, "error in run 1", abs(SHARES - EXACT)),
    ],
)
def test_a_runs_table_holds_the_line_that_is_drawn(chart_of, column, values):
    chart = chart_of(convergence(CHESS, "(7, 2, 3)", 2000, rng=3))
    table, drawn = downloaded(chart), chart.panels[0]["data"][-1]
    assert table["samples"].tolist() == drawn["x"]
    assert table[column].tolist() == pytest.approx(values[table["samples"] - 1])
    assert table[column].tolist() == pytest.approx(drawn["y"], rel=1e-4)


def test_the_errors_table_holds_the_typical_error():
    table = downloaded(error_chart(convergence(CHESS, "(7, 2, 3)", 2000, rng=3)))
    assert list(table) == ["samples", "error in run 1", "typical error"]
    assert np.allclose(table["typical error"], (EXACT * (1 - EXACT) / table["samples"]) ** 0.5)


def test_the_tallys_table_holds_the_bars_that_are_drawn_without_frames():
    chart = tally_chart(tally(CHESS, 2000, rng=3))
    table = downloaded(chart)
    outcomes = table[["A", "B", "Draw"]].to_numpy()
    shares = (SAMPLE[:, None] == outcomes).all(axis=2).mean(axis=0)
    assert table["simulated share"].tolist() == pytest.approx(shares)
    assert chart.panels[0]["data"][0]["y"] == pytest.approx(shares)
    assert np.allclose(table["exact probability"], stats.multinomial.pmf(outcomes, 12, CHESS.theta))


def test_a_tally_that_skips_counts_says_so():
    chart = tally_chart(tally(from_weights(10**4, [1, 1]), 2000, rng=3))
    table = downloaded(chart)
    apart = f"{table['y1'].diff().max():.0f} apart"
    assert apart in chart.summary
    assert apart in table.columns[-1]
