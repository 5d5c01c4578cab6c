import math

import numpy as np
import pytest
from hypothesis import given, settings
from scipy import stats

from multinom_core import InputError, condition_on_total, filter_on_total
from multinom_core.poisson.rates import divide_by_total, matching_rates
from multinom_core.poisson.sums import poisson_sum
from multinom_core.tables.lists import parse_rates
from tests.helpers import CHESS, brute_force, small_n, small_weights

RATES = [4.8, 4.2, 3.0]


@given(small_n, small_weights.filter(lambda weights: len(weights) > 1))
@settings(max_examples=30, deadline=None, derandomize=True)
def test_the_joint_pmf_over_the_totals_is_the_multinomial(n, weights):
    rates = 0.7 * np.array(weights)
    for counts, chance in brute_force(n, weights).items():
        quotient = math.exp(divide_by_total(rates, np.array(counts)).log_quotient)
        assert quotient == pytest.approx(float(chance), rel=1e-12)
        assert condition_on_total(rates, n).pmf(counts) == pytest.approx(float(chance), rel=1e-12)


def test_the_chess_match_has_the_known_factors():
    division = divide_by_total(RATES, np.array([7, 2, 3]))
    assert math.exp(division.log_joint) == pytest.approx(0.002840569641658, rel=1e-12)
    assert math.exp(division.log_total) == pytest.approx(0.114367915509447, rel=1e-13)


def test_the_division_keeps_seven_digits_at_the_limits():
    for rates, counts in ([5e5, 5e5], [1, 1]), ([5e-7, 5e-7], [500_000, 500_000]):
        expected = stats.binom.pmf(counts[0], sum(counts), 0.5)
        quotient = math.exp(divide_by_total(rates, np.array(counts)).log_quotient)
        assert quotient == pytest.approx(expected, rel=1e-8)


def test_matching_rates_have_no_rounding_dust():
    assert matching_rates(CHESS).tolist() == RATES
    assert matching_rates(condition_on_total(RATES, 30)).tolist() == [12, 10.5, 7.5]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: filter_on_total([1, -1], 2), "-1"),
        (lambda: filter_on_total([0, 0], 2), "every"),
        (lambda: filter_on_total(RATES, 1001), "1,000"),
        (lambda: filter_on_total([1] * 51, 5), "50"),
        (lambda: filter_on_total([1e6, 1], 5), "1,000,000"),
        (lambda: poisson_sum(RATES), "two rates"),
        (lambda: poisson_sum([1e4, 1]), "10,000"),
        (lambda: parse_rates("1, two"), "“two” in λ"),
        (lambda: parse_rates("1,000; 2"), "“1,000”"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
