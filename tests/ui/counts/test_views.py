import csv
import io

import numpy as np
import pytest
from scipy import stats

from multinom_core import goodness_of_fit
from multinom_ui import text
from multinom_ui.counts.examples import EXAMPLES
from multinom_ui.counts.likelihood_chart import relative_likelihood
from multinom_ui.counts.null_histogram import null_histogram
from multinom_ui.counts.page import PAGE
from tests.editing import Visitor

POLL = "A: 480, B: 440, C: 80"


def at(**query):
    return Visitor("Test_counts", **query)


def downloaded(chart, part=None):
    rows = csv.DictReader(io.StringIO(text.csv_text(chart.table()).lstrip("\ufeff")))
    return [row for row in rows if row.get("part") == part]


def column(rows, name):
    return pytest.approx([float(row[name]) for row in rows])


@pytest.mark.parametrize(
    ("query", "p_value"),
    [
        ({}, "0.0203"),
        (EXAMPLES["Mendel's peas"].parameters, "0.927"),
        (EXAMPLES["Hardy–Weinberg"].parameters, "0.383"),
        ({"counts": "30,3,1", "against": "hardy-weinberg"}, "0.146"),
        ({"counts": "0,7,3", "ratios": "2:5:3", "stat": "likelihood_ratio"}, "0.14"),
        ({"counts": "0,7,3", "against": "current", "theta": "2:5:3"}, "0.259"),
        ({"counts": "12,9,4,5,2,3,1,0,4", "against": "benford"}, "0.543"),
        ({"counts": "5000,0"}, "< 10⁻³⁰⁰"),
    ],
)
def test_a_link_opens_its_test(query, p_value):
    user = at(**query)
    assert (user.picture.headlines[0].label, user.answer) == ("p-value, exact", p_value)
    assert not user.problems


@pytest.mark.parametrize("tab", PAGE.views)
@pytest.mark.parametrize("name", [name for name in EXAMPLES if "groups" not in name])
def test_every_example_fills_every_view(name, tab):
    assert at(**EXAMPLES[name].parameters | {"tab": tab}).answer


@pytest.mark.parametrize("tab", PAGE.views)
@pytest.mark.parametrize(
    ("counts", "ratios", "p_value"),
    [("3,3,1", "2:1:0", "0"), ("4,0,0", "1:0:0", "1"), ("3e14,3e14,3e14", "1:1:1", "1")],
)
def test_edge_cases_have_an_answer_in_every_view(counts, ratios, p_value, tab):
    user = at(counts=counts, ratios=ratios, tab=tab)
    assert user.ask()["picture"]
    assert user.words.strip()
    assert "nan" not in user.words
    if tab not in ("Null distribution", "Likelihood", "Lead", "Power"):
        assert user.answer == p_value


def test_a_count_with_no_chance_is_named():
    words = at(counts="A: 3, B: 3, Edge: 1", ratios="2:1:0").words
    assert "rule out this θ, which gives “Edge” no chance" in words


def test_observations_of_one_category_are_refused_in_every_view():
    assert "only one count" in at(counts="H H H", ratios="1", tab="Lead").words


def test_spare_statistics_wait_behind_the_first_tab():
    assert "effect size" not in at().words
    assert "χ² approximation: 0.0199 · effect size w = 0.47" in at(tab="Table").words


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"counts": "H:9,T:2"}, "“H” leads “T” by 63.64 points. At the 5% level, either"),
        ({"counts": "H:10,T:2"}, "“H” leads “T” by 66.67 points. At the 5% level, a tie"),
        ({}, "“Six” leads “Five” by 16.67 points"),
        ({"first": "1", "second": "2"}, "“One” trails “Two” by 5 points"),
        ({"first": "2", "second": "4"}, "“Two” is level with “Four”"),
        ({"second": "6"}, "“Five” trails “Six”"),
    ],
)
def test_the_lead_is_judged_by_the_exact_test(query, words):
    # The first two have the p-values 134/2048 and 158/4096.
    assert words in at(tab="Lead", **query).words


def test_each_headline_answers_its_own_tab():
    assert at(counts=POLL, tab="Lead").answer == f"{stats.binomtest(480, 920).pvalue:.3f}"
    pmf = stats.multinomial.pmf
    ratio = pmf([7, 2, 3], 12, [1 / 3] * 3) / pmf([7, 2, 3], 12, np.array([7, 2, 3]) / 12)
    assert at(counts="7,2,3", tab="Likelihood").answer == f"{ratio:.3f}"
    words = at(counts="13,7", truth="7:3", tab="Power").words
    assert words.startswith("Power at n = 20, exact 41.6%")
    assert "takes n = 49." in words


def test_an_inexact_n_says_about_in_the_sentence_and_the_chart():
    picture = at(tab="Power").picture
    assert "about 466 trials" in picture.lead
    assert "about 466 trials" in picture.chart.panels[0]["data"][1]["text"][1]


def test_a_chi_square_p_value_far_in_the_tail_is_only_a_bound():
    assert at(counts="80,10,5,5", fitted="1").answer == "< 0.001"


def test_small_counts_with_a_fitted_theta_are_not_called_evidence():
    assert "too small to tell" in at(counts="30,3,1", ratios="3969:630:25", fitted="1").words


def test_the_bars_of_hardy_weinbergs_null_distribution_add_up_to_its_p_value():
    chart = at(
        counts="Aa:3,AA:30,aa:1", against="hardy-weinberg", tab="Null distribution"
    ).picture.chart
    extreme, likelier = chart.panels[0]["data"]
    assert (extreme["x"].tolist(), likelier["x"].tolist()) == ([1, 3], [5])
    assert extreme["y"].sum() == pytest.approx(0.145809414)
    assert column(downloaded(chart), "probability") == [*extreme["y"], *likelier["y"]]
    assert "in 14.6% of samples" in chart.summary


def test_the_observed_csv_has_the_whiskers():
    chart = at().picture.chart
    bars = chart.panels[0]["data"][0]
    assert column(downloaded(chart), "whisker to") == list(bars["x"] + bars["error_x"]["array"])


def test_the_null_csv_has_both_panels_and_the_mark():
    chart = at(tab="Null distribution").picture.chart
    for panel, part in zip(chart.panels, ["probability", "p-value"], strict=True):
        for trace, name in zip(panel["data"], ["simulated", "chi-square"], strict=True):
            assert column(downloaded(chart, part), name) == list(trace["y"])
    assert column(downloaded(chart, "observed"), "from") == [13.4]


def test_the_power_csv_has_the_curve_and_the_points():
    chart = at(counts="13,7", truth="7:3", tab="Power").picture.chart
    formula, points = chart.panels[0]["data"]
    assert column(downloaded(chart, "textbook χ² formula"), "power") == list(formula["y"])
    marked = downloaded(chart, "your n") + downloaded(chart, "needed")
    assert (column(marked, "n"), column(marked, "power")) == ([20, 49], points["y"])


def test_the_likelihood_csv_has_the_close_up_and_the_marks():
    chart = at(counts=POLL, tab="Likelihood").picture.chart
    heights = chart.panels[1]["data"][0]["z"]
    assert column(downloaded(chart, "close-up"), "relative likelihood") == list(heights.ravel())
    assert column(downloaded(chart, "y/n") + downloaded(chart, "θ"), "A") == [0.48, 1 / 3]


def test_the_lead_csv_names_the_pair_and_has_the_charts_unit():
    (row,) = downloaded(at(counts=POLL, tab="Lead").picture.chart)
    assert (row["lead of"], row["over"]) == ("A", "B")
    assert column([row], "upper, in points") == [9.939693]


@pytest.mark.parametrize("counts", [[7, 2, 3], [7, 0, 5]])
def test_the_relative_likelihood_is_a_ratio_of_pmfs(counts):
    theta, pmf = np.array([0.4, 0.35, 0.25]), stats.multinomial.pmf
    ratio = pmf(counts, 12, theta) / pmf(counts, 12, np.array(counts) / 12)
    assert relative_likelihood(np.array(counts), theta) == pytest.approx(ratio)


def test_the_null_distribution_shows_how_often_chi_square_really_rejects():
    # X² ≥ 3.84 for 10 tosses means at most 1 or at least 9 heads.
    assert null_histogram(goodness_of_fit([5, 5]), 0.05, 1).size == pytest.approx(22 / 1024)
    large = null_histogram(goodness_of_fit([1000] * 6), 0.05, 1)
    assert large.draws
    assert large.tails == pytest.approx(stats.chi2.sf(large.values, 5), abs=0.02)
    assert large.masses == pytest.approx(np.diff(stats.chi2.cdf(large.edges, 5)), abs=0.01)
