"""The tables, summaries and clicks of the Distribution page's charts."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from multinom_core import Multinomial
from multinom_core.ranking import most_likely
from multinom_ui.distribution.likeliest_chart import likeliest_chart
from multinom_ui.distribution.pmf_chart import Scene, marginals_chart, pmf_chart, slice_chart
from tests.helpers import CHESS, downloaded


def chess(n, **overlays):
    model = Multinomial(n, CHESS.theta, CHESS.labels)
    return Scene(model, model.mode(), **overlays)


def test_the_joint_table_has_the_counts_that_the_heat_map_skips():
    chart = pmf_chart(chess(1000))
    table = downloaded(chart)
    assert "2 apart" in chart.summary
    assert table["probability"].sum() == pytest.approx(1, abs=1e-6)
    expected = stats.multinomial.pmf(table[["A", "B", "Draw"]].to_numpy(), 1000, CHESS.theta)
    assert np.allclose(table["probability"], expected, rtol=1e-9, atol=0)


def test_a_table_that_must_skip_counts_says_how_far_apart_they_are():
    chart = marginals_chart(chess(10**12), [0])
    table = downloaded(chart)
    assert f"up to {table['count'].diff().max():,.0f} apart" in table.columns[-1]
    assert "apart" in dict(pmf_chart(chess(10**6)).table()).popitem()[0]


def test_the_table_holds_both_panels_and_their_overlays():
    scene = chess(12, normal=True, pinned=Multinomial(12, [0.2, 0.3, 0.5]))
    table = downloaded(pmf_chart(scene, with_marginals=True))
    joint = table.set_index(["A", "B", "Draw"]).sort_index().loc[7, 2, 3]
    assert joint["pinned probability"].item() == pytest.approx(7920 * 0.2**7 * 0.3**2 * 0.5**3)
    peers = {
        "B": stats.binom(12, 0.35).pmf,
        "B, pinned": stats.binom(12, 0.3).pmf,
        "B, normal density": stats.norm(4.2, 2.73**0.5).pdf,
    }
    for name, peer in peers.items():
        rows = table[table["category"] == name]
        assert len(rows) >= 13
        assert rows["marginal probability"].tolist() == pytest.approx(peer(rows["count"]))


def test_a_slices_table_holds_the_whole_pmf_and_the_conditional_one():
    table = downloaded(slice_chart(chess(12), 2, CHESS.given({"Draw": 3})))
    assert table["probability"].count() == 91
    conditional = table["probability, given Draw = 3"].dropna()
    assert conditional.tolist() == pytest.approx(stats.binom.pmf(range(10), 9, 8 / 15))


def test_the_rankings_table_has_a_row_for_each_bar():
    chart = likeliest_chart(CHESS, most_likely(CHESS, 10), CHESS.mode())
    table = downloaded(chart)
    expected = stats.multinomial.pmf(table[["A", "B", "Draw"]].to_numpy(), 12, CHESS.theta)
    assert chart.panels[0]["data"][0]["x"] == pytest.approx(expected)
    assert table["probability"].tolist() == pytest.approx(expected)


@pytest.mark.parametrize("n", [12, 1000])
def test_a_marginals_bars_are_as_high_as_its_scale_says(n):
    _, pointable, bars, _, ticks, _ = marginals_chart(chess(n), [0]).panels[0]["data"]
    ticks = pd.DataFrame({key: ticks[key] for key in ("x", "y", "text", "textposition")})
    up, across = (ticks[ticks["textposition"] == at] for at in ("middle left", "bottom center"))
    scale = float(up["text"].iloc[-1]) / up["y"].iloc[-1]
    heights = np.take(bars["y"], np.searchsorted(bars["x"], across["x"], side="right") - 1)
    expected = stats.binom.pmf(across["text"].astype(int), n, 0.4)
    assert heights * scale == pytest.approx(expected, abs=0.01 * scale)
    counts, chances = np.transpose(pointable["customdata"])
    assert chances == pytest.approx(stats.binom.pmf(counts, n, 0.4), rel=1e-4)


@pytest.mark.parametrize("n", [12, 1000])
def test_a_click_on_a_marginal_gives_the_count_under_the_pointer(n):
    chart = pmf_chart(chess(n), with_marginals=True)
    for j in range(3):
        points = chart.panels[1]["data"][j + 1]
        found = chart.locate(1, j + 1, points["x"][9], points["y"][9])
        assert found == {j: points["customdata"][9][0]}


@pytest.mark.parametrize(
    ("n", "pinned_n", "promised"),
    [
        (12, 12, "Rings and dotted lines are"),
        (12, 10, "Dotted lines are"),
        (99, 99, "Dotted lines"),
    ],
)
def test_the_summary_names_only_the_overlays_that_are_drawn(n, pinned_n, promised):
    scene = chess(n, pinned=Multinomial(pinned_n, [0.2, 0.3, 0.5]))
    assert promised in pmf_chart(scene, with_marginals=True).summary
    assert "pinned" not in pmf_chart(chess(12, pinned=scene.pinned), in_3d=True).summary
    assert "Curves" not in pmf_chart(chess(0, normal=True), with_marginals=True).summary
