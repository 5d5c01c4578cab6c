from fractions import Fraction
from math import factorial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from multinom_core import InputError, Multinomial, hardy_weinberg_test
from multinom_core.inference import hardy_weinberg
from multinom_core.inference.hardy_weinberg import HardyWeinbergStudy


def exact_p_value(first, mixed, second):
    """In fractions, over every number of heterozygotes that the alleles allow."""
    a, b = 2 * first + mixed, 2 * second + mixed
    weights = {
        h: Fraction(2**h, factorial((a - h) // 2) * factorial(h) * factorial((b - h) // 2))
        for h in range(a % 2, min(a, b) + 1, 2)
    }
    return sum(each for each in weights.values() if each <= weights[mixed]) / sum(weights.values())


@pytest.mark.parametrize(
    ("counts", "expected"),
    [([18, 1, 1], 1 / 13), ([30, 3, 1], 0.145809414), ([1469, 138, 5], 0.382518667)],
)
def test_known_p_values_are_matched(counts, expected):
    test = hardy_weinberg_test(counts, 1)
    assert (test.method, test.df, test.p_value) == ("exact", 1, pytest.approx(expected))


@given(st.integers(0, 60), st.integers(1, 60), st.integers(0, 60))
def test_the_p_value_is_the_sum_in_fractions_wherever_the_heterozygote_stands(first, mixed, second):
    expected = pytest.approx(float(exact_p_value(first, mixed, second)), rel=1e-10, abs=0)
    assert hardy_weinberg_test([first, mixed, second], 1).p_value == expected
    assert hardy_weinberg_test([mixed, second, first], 0).p_value == expected


def test_the_heterozygote_is_found_by_label_in_counted_genotypes():
    counts = pd.Series(["AA"] * 30 + ["Aa"] + ["aa"] * 3).value_counts()
    expected = float(exact_p_value(30, 1, 3))
    assert hardy_weinberg_test(counts, "Aa").p_value == pytest.approx(expected)


def test_a_rare_allele_is_exact_in_a_huge_sample_and_a_common_one_uses_chi_square():
    # Two copies meet in one of n people with the chance 1/(2n − 1).
    assert hardy_weinberg_test([10**12 - 1, 0, 1], 1).p_value == pytest.approx(
        0.5e-12, abs=0, rel=1e-6
    )
    assert hardy_weinberg_test([10**12, 2 * 10**12, 10**12], 1).method == "chi-square"


@pytest.mark.parametrize(("counts", "cause"), [([5, 0, 0], "one allele"), ([5, 3], "three counts")])
def test_counts_that_cannot_be_tested_are_refused(counts, cause):
    with pytest.raises(InputError, match=cause):
        hardy_weinberg_test(counts, 1)


@pytest.mark.parametrize("truth", [[0.5, 0.2, 0.3], [0.05, 0.7, 0.25], [0.85, 0.1, 0.05]])
def test_power_is_the_chance_of_a_small_exact_p_value(truth):
    outcomes = Multinomial(30, truth).support()
    rejected = [y for y in outcomes.tolist() if exact_p_value(*y) <= Fraction(1, 20)]
    found = HardyWeinbergStudy(np.array(truth), 1).power(30)
    expected = stats.multinomial.pmf(rejected, 30, truth).sum()
    assert (found.method, found.value) == ("exact", pytest.approx(expected, abs=1e-6))


def test_a_sample_of_the_allele_counts_gives_the_power_of_them_all(monkeypatch):
    study = HardyWeinbergStudy(np.array([0.003, 0.077, 0.92]), 1)
    sampled = study.power(9000)
    monkeypatch.setattr(hardy_weinberg, "_MOST_ALLELE_COUNTS", 10_000)
    whole = study.power(9000)
    assert (sampled.method, whole.method) == ("numerical", "exact")
    assert sampled.value == pytest.approx(whole.value, abs=0.003)
