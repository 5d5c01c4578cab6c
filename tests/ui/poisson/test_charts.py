import pytest

from multinom_core import filter_on_total
from multinom_core.poisson.sums import poisson_sum
from multinom_ui.poisson.filter_chart import keep_or_discard
from multinom_ui.poisson.sum_chart import sum_chart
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
        seen |= {(t == 12, "kept" in v) for t, v in zip(totals, verdicts["text"], strict=False)}
    assert seen == {(True, True), (False, False)}
