from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import factorial, prod

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from multinom_core import InputError, homogeneity_test
from multinom_core.inference.statistics import STATISTICS
from multinom_core.numerics.fixed_margins import listed_totals, random_totals

PARTIES = [[762, 327, 468], [484, 239, 477]]
SPARSE = [[3, 1, 6, 0], [1, 5, 2, 2], [0, 4, 1, 5]]


def by_shuffling(cases, statistic):
    """Deal the categories out in every order. Each measure is exact, and rises as its statistic."""
    groups, categories = zip(*cases, strict=True)
    rows, columns = Counter(groups), Counter(categories)

    def measure(dealt):
        cells = Counter(zip(groups, dealt, strict=True))
        if statistic == "pearson":
            return sum(Fraction(y * y, rows[i] * columns[j]) for (i, j), y in cells.items())
        return prod(
            y**y if statistic == "likelihood_ratio" else factorial(y) for y in cells.values()
        )

    orders, seen = set(permutations(categories)), measure(categories)
    return sum(measure(each) >= seen for each in orders) / len(orders)


@given(
    st.lists(st.tuples(st.integers(0, 2), st.integers(0, 3)), min_size=1, max_size=7),
    st.sampled_from(STATISTICS),
)
def test_the_p_value_is_the_share_of_all_shuffles(cases, statistic):
    table = [[cases.count((i, j)) for j in range(4)] for i in range(3)]
    test = homogeneity_test(table, statistic)
    assert (test.p_value, test.method) == (pytest.approx(by_shuffling(cases, statistic)), "exact")


@pytest.mark.parametrize("table", [PARTIES, SPARSE])
@pytest.mark.parametrize(("statistic", "power"), [("pearson", 1), ("likelihood_ratio", 0)])
def test_the_statistics_and_expected_counts_are_scipys(table, statistic, power):
    test, peer = homogeneity_test(table, statistic), stats.chi2_contingency(table, lambda_=power)
    assert (test.statistic, test.chi_square_p_value, test.df) == pytest.approx(peer[:3])
    assert test.expected == pytest.approx(peer.expected_freq)
    assert test.residuals == pytest.approx((table - peer.expected_freq) / peer.expected_freq**0.5)
    assert test.row_shares[0] == pytest.approx(np.divide(table[0], sum(table[0])))


def test_the_probability_ordering_is_fishers_test():
    assert homogeneity_test(SPARSE, "probability").p_value == pytest.approx(0.010460897805)  # R's
    for table in np.random.default_rng(0).integers(0, 200, (20, 2, 2)):
        p_value = homogeneity_test(table, "probability").p_value
        assert p_value == pytest.approx(stats.fisher_exact(table).pvalue, rel=1e-8, abs=0)


def test_a_rare_category_in_huge_groups_is_binomial():
    test = homogeneity_test([[10**14, 3], [10**14, 9]])
    assert (test.p_value, test.method) == (pytest.approx(stats.binomtest(3, 12).pvalue), "exact")


def test_random_tables_have_the_listed_distribution():
    totals, chances = listed_totals("pearson", np.array(SPARSE))
    sample = random_totals("pearson", np.array(SPARSE), 40_000, 1)
    for least in 2.01, 6.01, 12.01:
        assert (sample >= least).mean() == pytest.approx(chances[totals >= least].sum(), abs=0.008)


def test_a_sparse_table_too_large_to_list_is_simulated():
    table = np.random.default_rng(3).poisson(2, (6, 5))
    test, expected = homogeneity_test(table), stats.contingency.expected_freq(table)
    tables = stats.random_table(table.sum(1), table.sum(0), seed=0).rvs(50_000)
    share = (((tables - expected) ** 2 / expected).sum((1, 2)) >= test.statistic).mean()
    assert (test.method, test.p_value) == ("simulated", pytest.approx(share, abs=0.01))
    assert test.interval[0] < test.p_value < test.interval[1]


def test_a_large_table_takes_chi_square():
    table = np.random.default_rng(0).poisson(5000, (4, 4))
    test, peer = homogeneity_test(table), stats.chi2_contingency(table)
    assert (test.method, test.p_value) == ("chi-square", pytest.approx(peer.pvalue))


def test_empty_rows_and_columns_change_nothing():
    test = homogeneity_test([[3, 0, 1], [0, 0, 0], [1, 0, 3]])
    assert (test.df, test.p_value) == (1, pytest.approx(34 / 70))
    assert np.isfinite([test.residuals, test.shares, test.row_shares]).all()


def test_labelled_rows_are_matched_by_label():
    named = {"Drug": {"Well": 9, "Ill": 1}, "Dummy": {"Ill": 6, "Well": 4}}
    for table in named, pd.DataFrame(named).T:
        test = homogeneity_test(table)
        assert (test.groups, test.null.labels) == (("Drug", "Dummy"), ("Well", "Ill"))
        assert test.counts.tolist() == [[9, 1], [4, 6]]


@pytest.mark.parametrize(
    ("table", "words"),
    [
        *(
            (bad, "two or more groups")
            for bad in (5, "ab", [], [1, 2], [[1, 2]], [[1], [2]], [[1, 2], [3]])
        ),
        ([[1, 2], [3, -4]], "-4|−4"),
        ([[1, 2], [3, 4.5]], "whole numbers"),
        ({"a": {"x": 1, "y": 2}, "b": {"x": 1, "z": 2}}, "do not match"),
        ([[10**14, 10**14, 3], [10**14, 10**14, 9]], "at most 999,999,999"),
    ],
)
def test_a_bad_table_is_refused(table, words):
    with pytest.raises(InputError, match=words):
        homogeneity_test(table)
