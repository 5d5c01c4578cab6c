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


def fit_p_value(observed, expected):
    """Pearson's test, with the rare outcomes as one."""
    common = expected > 10
    pooled = (np.append(each[common], each[~common].sum()) for each in (observed, expected))
    return stats.chisquare(*pooled, sum_check=False).pvalue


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


@pytest.mark.parametrize("rates", [[4.8, 4.2], [0, 3], [1e-3, 2e-3], [9000, 0.5]])
def test_a_convolution_of_poissons_is_poisson(rates):
    added = poisson_sum(rates, rng=3)
    expected = stats.poisson.pmf(np.arange(len(added.poisson)), sum(rates))
    assert added.convolution == pytest.approx(expected, rel=1e-9, abs=1e-200)
    assert added.poisson == pytest.approx(expected, rel=1e-9, abs=1e-200)
    assert added.convolution.sum() == pytest.approx(1, abs=1e-12)


def test_simulated_sums_add_two_real_draws():
    added = poisson_sum([4.8, 4.2], rng=3)
    sums = np.random.default_rng(3).poisson([4.8, 4.2], (10_000, 2)).sum(axis=1)
    assert added.shares(500)[9] == (sums[:500] == 9).sum() / 10_000
    assert fit_p_value(10_000 * added.shares(10_000), 10_000 * added.poisson) > 0.01


def test_the_draws_are_real_poisson_draws_really_filtered():
    draws = filter_on_total(RATES, 12, rng=5)
    expected = np.random.default_rng(5).poisson(RATES, draws.counts.shape)
    assert (draws.counts == expected).all()
    assert draws.kept.tolist() == np.flatnonzero(expected.sum(axis=1) == 12).tolist()


@pytest.mark.parametrize(("rates", "n"), [(RATES, 12), ([7.2, 6.3, 4.5], 12), ([1, 2, 1, 0.5], 6)])
def test_kept_draws_follow_the_multinomial_over_many_seeds(rates, n):
    outcomes = condition_on_total(rates, n).support()
    pmf = stats.multinomial.pmf(outcomes, n, np.array(rates) / sum(rates))
    p_values = []
    for seed in range(30):
        draws = filter_on_total(rates, n, rng=seed)
        observed = (draws.counts[draws.kept][:, None] == outcomes).all(axis=2).sum(axis=0)
        p_values.append(fit_p_value(observed, pmf * len(draws.kept)))
    assert stats.kstest(p_values, "uniform").pvalue > 0.01


def test_doubling_every_rate_changes_the_share_kept_and_not_the_shape():
    draws = filter_on_total([9.6, 8.4, 6], 12, CHESS.labels, rng=1)
    assert draws.distribution == CHESS
    assert math.exp(draws.log_keep_probability) == pytest.approx(stats.poisson.pmf(12, 24))


def test_a_hopeless_total_ends_with_nothing_kept():
    draws = filter_on_total(RATES, 900, rng=1)
    assert (draws.kept.size, draws.has_enough) == (0, False)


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
