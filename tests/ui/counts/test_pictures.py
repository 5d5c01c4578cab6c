import csv
import io
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from multinom_core import Multinomial
from multinom_ui import text
from multinom_ui.counts import pictures
from multinom_ui.counts.likelihood_chart import relative_likelihood
from multinom_ui.counts.null_histogram import null_histogram
from multinom_ui.counts.question import CountsQuestion


def ask(counts, **changes):
    size = len(counts)
    labels, theta = tuple("ABCDEF"[:size]), (1 / size,) * size
    usual = CountsQuestion(tuple(counts), labels, theta, "equal", None, "pearson", 0.05, 0, 999)
    return replace(usual, **changes)


def downloaded(chart, part=None):
    rows = csv.DictReader(io.StringIO(text.csv_text(chart.table()).lstrip("\ufeff")))
    return [row for row in rows if row.get("part") == part]


def column(rows, name):
    return pytest.approx([float(row[name]) for row in rows])


POLL, DIE = ask([480, 440, 80]), ask([5, 8, 9, 8, 10, 20])


def test_each_headline_answers_its_own_tab():
    sign_test = stats.binomtest(480, 920).pvalue
    assert pictures.lead(POLL, [0, 1])[0].value == f"{sign_test:.3f}" == "0.198"
    pmf = stats.multinomial.pmf
    ratio = pmf([7, 2, 3], 12, [1 / 3] * 3) / pmf([7, 2, 3], 12, np.array([7, 2, 3]) / 12)
    assert pictures.likelihood(ask([7, 2, 3]), [0, 1])[0].value == f"{ratio:.3f}"
    headline, _ = pictures.power(ask([13, 7]), [0.7, 0.3], 0.8)
    assert (headline.label, headline.value) == ("Power at n = 20, exact", "41.6%")
    assert headline.sentence.endswith("takes n = 49.")


def test_an_inexact_n_says_about_in_the_sentence_and_the_chart():
    headline, chart = pictures.power(DIE, np.array([2, 2, 2, 2, 2, 3]) / 13, 0.8)
    assert "about 466 trials" in headline.sentence
    assert "about 466 trials" in chart.panels[0]["data"][1]["text"][1]


def test_a_chi_square_p_value_far_in_the_tail_is_only_a_bound():
    question = ask([80, 10, 5, 5], fitted=1)
    assert pictures.observed(question, question.test())[0].value == "< 0.001"


def test_small_counts_with_a_fitted_theta_are_not_called_evidence():
    question = ask([30, 3, 1], theta=tuple(np.array([63 * 63, 630, 25]) / 68**2), fitted=1)
    assert "too small to tell" in pictures.observed(question, question.test())[0].sentence


def test_the_bars_of_hardy_weinbergs_null_distribution_add_up_to_its_p_value():
    question = ask([3, 30, 1], heterozygote=0)
    _, chart = pictures.null(question, question.test())
    extreme, likelier = chart.panels[0]["data"]
    assert (extreme["x"].tolist(), likelier["x"].tolist()) == ([1, 3], [5])
    assert extreme["y"].sum() == pytest.approx(0.145809414)
    assert column(downloaded(chart), "probability") == [*extreme["y"], *likelier["y"]]
    assert "in 14.6% of samples" in chart.summary


def test_the_observed_csv_has_the_whiskers():
    _, chart = pictures.observed(DIE, DIE.test())
    bars = chart.panels[0]["data"][0]
    assert column(downloaded(chart), "whisker to") == list(bars["x"] + bars["error_x"]["array"])


def test_the_null_csv_has_both_panels_and_the_mark():
    _, chart = pictures.null(DIE, DIE.test())
    for panel, part in zip(chart.panels, ["probability", "p-value"], strict=True):
        for trace, name in zip(panel["data"], ["simulated", "chi-square"], strict=True):
            assert column(downloaded(chart, part), name) == list(trace["y"])
    assert column(downloaded(chart, "observed"), "from") == [13.4]


def test_the_power_csv_has_the_curve_and_the_points():
    _, chart = pictures.power(ask([13, 7]), [0.7, 0.3], 0.8)
    formula, points = chart.panels[0]["data"]
    assert column(downloaded(chart, "textbook χ² formula"), "power") == list(formula["y"])
    marked = downloaded(chart, "your n") + downloaded(chart, "needed")
    assert (column(marked, "n"), column(marked, "power")) == ([20, 49], points["y"])


def test_the_likelihood_csv_has_the_close_up_and_the_marks():
    _, chart = pictures.likelihood(POLL, [0, 1])
    heights = chart.panels[1]["data"][0]["z"]
    assert column(downloaded(chart, "close-up"), "relative likelihood") == list(heights.ravel())
    assert column(downloaded(chart, "y/n") + downloaded(chart, "θ"), "A") == [0.48, 1 / 3]


def test_the_lead_csv_names_the_pair_and_has_the_charts_unit():
    (row,) = downloaded(pictures.lead(POLL, [0, 1])[1])
    assert (row["lead of"], row["over"]) == ("A", "B")
    assert column([row], "upper, in points") == [9.939693]


@pytest.mark.parametrize("counts", [[7, 2, 3], [7, 0, 5]])
def test_the_relative_likelihood_is_a_ratio_of_pmfs(counts):
    theta, pmf = np.array([0.4, 0.35, 0.25]), stats.multinomial.pmf
    ratio = pmf(counts, 12, theta) / pmf(counts, 12, np.array(counts) / 12)
    assert relative_likelihood(np.array(counts), theta) == pytest.approx(ratio)


def test_the_null_distribution_shows_how_often_chi_square_really_rejects():
    # X² ≥ 3.84 for 10 tosses means at most 1 or at least 9 heads.
    assert null_histogram(Multinomial(10, [0.5, 0.5])).size == pytest.approx(22 / 1024)
    large = null_histogram(Multinomial(6000, [1 / 6] * 6))
    assert large.draws
    assert large.tails == pytest.approx(stats.chi2.sf(large.values, 5), abs=0.02)
    assert large.masses == pytest.approx(np.diff(stats.chi2.cdf(large.edges, 5)), abs=0.01)
