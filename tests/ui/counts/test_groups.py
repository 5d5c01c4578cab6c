import html
import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from multinom_ui.counts.examples import EXAMPLES
from multinom_ui.state.page import parsed
from tests.editing import Visitor
from tests.helpers import DATA, downloaded

TRIAL = "Arm, Well, Ill\nDrug, 3, 1\nDummy, 1, 3"
DRIVERS = EXAMPLES["Three groups of drivers"].counts
BY_AGE = pd.read_csv(DATA / "cars.csv").groupby("age").sum(numeric_only=True).to_numpy()


def at(counts, **query):
    return Visitor("Test_counts", counts=counts, **query)


def test_the_example_is_the_survey_by_age_and_its_chart_shows_it():
    chart, expected = at(DRIVERS).picture.chart, stats.contingency.expected_freq(BY_AGE)
    bars, (cells,) = (panel["data"] for panel in chart.panels)
    shares = np.vstack([BY_AGE / BY_AGE.sum(1, keepdims=True), BY_AGE.sum(0) / 300])
    assert np.transpose([bar["x"] for bar in bars]) == pytest.approx(shares)
    assert cells["z"] == pytest.approx((BY_AGE - expected) / expected**0.5)
    assert downloaded(chart)["Expected"].to_numpy() == pytest.approx(expected.ravel())


def test_a_small_table_has_an_exact_p_value_that_follows_its_sliders():
    user = at(TRIAL)
    assert (user.picture.headlines[0].label, user.answer) == ("p-value, exact", "0.486")  # 34/70
    user.use("count2", "0").use("count1", "4").use("count3", "0").use("count4", "4")
    assert user.answer == "0.0286"  # 2/70
    assert "the groups differ" in user.words


def test_the_table_has_expected_counts_row_percentages_and_residuals():
    cells = re.findall(r"<td[^>]*>(.*?)</td>", at(TRIAL, tab="Table").picture.notes)
    assert cells[:7] == ["Drug", "Well", "3", "2", "75.0%", "0.71", "25.0%"]


def test_the_null_distribution_is_over_tables_with_the_same_totals():
    # X² is 8 for 2 of the 70 ways to deal the cases, and at most 2 for the others.
    assert "rejects that in 2.9% of all samples" in at(TRIAL, tab="Null distribution").words


@pytest.mark.parametrize("tab", ["Lead", "Likelihood", "Power"])
def test_a_view_of_one_set_of_counts_says_so(tab):
    assert "This is for one set of counts" in at(TRIAL, tab=tab).words


@pytest.mark.parametrize(
    "tab", ["Observed and expected", "Table", "Null distribution", "Three statistics"]
)
@pytest.mark.parametrize(
    "counts",
    [
        "[[0, 0], [1, 2]]",
        "[[5, 0], [7, 0]]",
        "[[5000, 0], [0, 5000]]",
        "[[1e14, 1e14], [1e14, 2e14]]",
        pytest.param(str(np.random.default_rng(0).poisson(60, (17, 12)).tolist()), id="17x12"),
    ],
)
def test_an_extreme_table_has_an_answer_or_a_reason(counts, tab):
    user = at(counts, tab=tab)
    assert user.ask()["picture"]
    assert user.picture.headlines or tab == "Null distribution"
    assert "nan" not in user.words


def test_a_chosen_hypothesis_does_not_make_a_column_named_y_the_counts():
    user = at("1, 2", against="equal").use("counts", "Sex,Y,N\nMen,3,1\nWomen,1,3")
    assert "Each row is a group" in user.refusal["remedies"]


def test_bare_numbers_typed_in_a_block_are_asked_about():
    user = at("1, 2").use("counts", "3 1\n4 9")
    assert user.refusal["remedies"] == ["Each row is a group", "One set of counts"]
    assert (
        user.use("counts", "3 1\n4 9", remedies=["One set of counts"]).query["counts"]
        == "3: 1, 4: 9"
    )


@pytest.mark.parametrize(
    "counts",
    [
        DRIVERS,
        ",1,2,3\n2019,5,6,7\n2020,8,1,2\n2024,3,3,9",
        'exactly {"a, b": {"Group": 5, "none": 2, "x: \\"y\\"": 4}, '
        '"c": {"Group": 1, "none": 7, "x: \\"y\\"": 3}}',
    ],
)
def test_regression_opens_the_same_table_with_g_squared_as_its_null_deviance(counts):
    user = at(counts)
    address = html.unescape(re.search(r'href="./Regression\?(.*?)"', user.picture.notes)[1])
    there = Visitor("Regression", **parsed(address))
    peer = stats.chi2_contingency(user.link.understood.counts.counts, lambda_="log-likelihood")
    assert not there.problems
    assert float(there.answer) == pytest.approx(peer.statistic, rel=1e-3)
    assert f"G² = {peer.statistic:.4g} on {peer.dof} df" in user.set(stat="likelihood_ratio").words
