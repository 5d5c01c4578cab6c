import pytest
from scipy import stats

from multinom_core import filter_on_total
from multinom_core.poisson.sums import poisson_sum
from multinom_ui.poisson.filter_chart import keep_or_discard
from multinom_ui.poisson.sum_chart import sum_chart
from tests.helpers import downloaded
from tests.ui.test_figures import check


@pytest.mark.parametrize(("categories", "n"), [(2, 0), (3, 12), (3, 500), (8, 12), (50, 100)])
def test_keep_or_discard_is_valid_plotly(categories, n):
    check(keep_or_discard(filter_on_total([(n + 1) / categories] * categories, n, rng=1)))


@pytest.mark.parametrize("rates", [[0, 0.001], [4.8, 4.2], [3, 9000]])
def test_sums_are_valid_plotly(rates):
    check(sum_chart(poisson_sum(rates, rng=1), ["A", "B"], (0, 1)))


def test_a_draw_is_shown_as_kept_only_if_its_bar_ends_on_the_total():
    frames = keep_or_discard(filter_on_total([4.8, 4.2, 3], 12, rng=1)).frames()
    seen = set()
    for frame in frames:
        *pieces, verdicts = frame["changes"][0]
        totals = map(sum, zip(*(piece["x"] for piece in pieces), strict=True))
        seen |= {(t == 12, "keep" in v) for t, v in zip(totals, verdicts["text"], strict=False)}
    assert seen == {(True, True), (False, False)}


def test_the_table_holds_the_pile_and_the_draws_on_show():
    draws = filter_on_total([4.8, 4.2, 3], 12, rng=1)
    chart = keep_or_discard(draws)
    table, kept = downloaded(chart), draws.counts[draws.counts.sum(axis=1) == 12]
    shares = (kept[:, None] == table[["y1", "y2", "y3"]].to_numpy()).all(axis=2).mean(axis=0)
    assert table["share of kept samples"].tolist() == pytest.approx(shares)
    on_show = table.dropna()[::-1]
    assert on_show["y1 in that sample"].tolist() == chart.panels[0]["data"][0]["x"]
    assert (
        on_show["y2 in that sample"] == draws.counts[on_show["sample"].astype(int) - 1, 1]
    ).all()


def test_the_table_of_piles_count_by_count_is_binomial():
    table = downloaded(keep_or_discard(filter_on_total([1, 2, 3, 4], 10, rng=1)))
    rows = table[table["category"] == "y3"]
    expected = stats.binom.pmf(range(11), 10, 0.3)
    assert rows["exact probability"].tolist() == pytest.approx(expected)
    assert rows["share of kept samples"].tolist() == pytest.approx(expected, abs=0.03)


def test_the_table_of_a_sum_holds_its_parts_and_its_bars():
    chart = sum_chart(poisson_sum([1, 2], rng=1), ["A", "B", "C"], (0, 2))
    table, bars = downloaded(chart), chart.panels[1]["data"][0]["y"]
    assert table["sum, simulated"][: len(bars)].tolist() == bars
    for name, rate in ("A", 1), ("C", 2), ("sum, by convolution", 3):
        assert table[name].tolist() == pytest.approx(stats.poisson.pmf(table["count"], rate))


@pytest.mark.parametrize("rates", [[4.8, 4.2, 3], [3, 3, 3, 3]])
def test_the_still_picture_has_the_last_frames_readings(rates):
    chart = keep_or_discard(filter_on_total(rates, 12, rng=1), pair=(0, 1))
    last = chart.frames()[-1]
    assert chart.at_rest == {"caption": last["caption"], "readings": last["readings"]}


@pytest.mark.parametrize("rates", [[4.8, 4.2, 3], [9.6, 8.4, 6]])
def test_with_no_pair_it_waits_near_the_start_with_a_row_of_each_kind(rates):
    chart = keep_or_discard(filter_on_total(rates, 12, rng=1))
    frames, position = chart.frames(), chart.at_rest["position"]
    assert chart.at_rest["caption"] == frames[position]["caption"]
    assert position < len(frames) / 2
    assert not any(frame["readings"] for frame in frames)
    rows = chart.panels[0]["data"][3]["text"]
    assert {"total 12: keep" in row for row in rows} == {True, False}


def test_no_square_is_promised_when_nothing_is_kept():
    assert "latest" not in keep_or_discard(filter_on_total([40, 40, 40], 12, rng=1)).summary
