import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.power import GofChisquarePower

from multinom_core import InputError, Multinomial, goodness_of_fit, power, trials_for_power
from multinom_core.inference import listing
from multinom_core.inference.statistics import STATISTICS


def shares(*weights):
    return np.array(weights) / sum(weights)


def pairs_distribution(n, theta, most):
    """P(Σ y(y − 1)/2 = 0, 1, … most − 1). With equal shares, X² rises with that number of pairs."""
    table = np.zeros((n + 1, most))
    table[0, 0] = 1
    for share in theta:
        before, table = table, np.zeros_like(table)
        for y, mass in enumerate(stats.poisson.pmf(np.arange(n + 1), n * share)):
            if (pairs := math.comb(y, 2)) < most and mass > 1e-14:
                table[y:, pairs:] += mass * before[: n + 1 - y, : most - pairs]
    return table[n] / stats.poisson.pmf(n, n)


@pytest.mark.parametrize("statistic", ["pearson", "likelihood_ratio", "probability"])
def test_exact_power_is_the_chance_of_a_small_p_value(statistic):
    theta, truth = [0.5, 0.25, 0.25], Multinomial(11, [0.2, 0.2, 0.6])
    rejected = [y for y in truth.support() if goodness_of_fit(y, theta, statistic).p_value <= 0.05]
    found = power(theta, truth.theta, 11, statistic=statistic)
    assert (found.method, found.value) == ("exact", pytest.approx(truth.pmf(rejected).sum()))


@pytest.mark.parametrize("heads", [0.65, 0.7, 0.8, 0.95])
def test_the_smallest_n_is_found_although_power_zigzags(heads):
    def sign_test_power(n):
        y = np.arange(n + 1)
        rejects = 2 * stats.binom.cdf(np.minimum(y, n - y), n, 0.5) <= 0.05
        return stats.binom.pmf(y, n, heads) @ rejects

    smallest = next(n for n in range(1, 200) if sign_test_power(n) >= 0.8)
    assert trials_for_power([0.5, 0.5], [heads, 1 - heads]).n == smallest


@pytest.mark.parametrize(
    ("share", "truth", "n", "expected"), [(0.01, 0.014, 5000, 0.743), (0.05, 0.07, 1001, 0.790)]
)
def test_two_categories_are_exact_at_a_large_n(share, truth, n, expected):
    found = power([share, 1 - share], [truth, 1 - truth], n)
    assert (found.method, found.value) == ("exact", pytest.approx(expected, abs=6e-4))


@pytest.mark.parametrize(
    ("theta", "truth", "expected"),
    [
        (shares(1, 1, 1, 1, 1, 1), shares(1, 1, 1, 1, 1, 1.5), 466),
        (shares(9, 3, 3, 1), shares(9, 3, 3, 1.5), 870),
    ],
)
def test_the_n_for_a_die_and_for_peas_is_the_simulated_one_and_says_about(theta, truth, expected):
    found = trials_for_power(theta, truth)
    assert (found.n, found.about) == (pytest.approx(expected, abs=4), True)
    assert found.value >= 0.8


def test_an_n_that_is_known_to_be_the_smallest_does_not_say_about():
    assert not trials_for_power([0.5, 0.5], [0.7, 0.3]).about


@pytest.mark.parametrize("alpha", [0.1, 0.001, 1e-8])
@pytest.mark.parametrize("statistic", STATISTICS)
@pytest.mark.parametrize(
    ("n", "theta", "truth"),
    [
        (24, shares(1, 1, 1, 1, 1), shares(1, 1, 1, 2, 5)),
        (50, shares(9, 3, 3, 1), shares(5, 3, 3, 2)),
        (60, shares(300, 200, 20, 3), shares(340, 140, 40, 6)),
    ],
)
def test_power_is_within_a_point_of_the_textbooks_sum(
    monkeypatch, n, theta, truth, statistic, alpha
):
    null = Multinomial(n, theta)
    outcomes = null.support()
    rejected = outcomes[listing.p_values(statistic, outcomes, null) <= alpha]
    expected = Multinomial(n, truth).pmf(rejected).sum()
    listed = power(theta, truth, n, statistic=statistic, alpha=alpha)
    assert listed.value == pytest.approx(expected, abs=1e-9 if listed.method == "exact" else 0.005)
    monkeypatch.setattr(listing, "MOST_LISTED_COUNTS", 0)
    found = power(theta, truth, n, statistic=statistic, alpha=alpha)
    assert (found.method, found.value) == ("numerical", pytest.approx(expected, abs=0.01))


@pytest.mark.parametrize(
    ("weights", "n", "alpha", "most"),
    [
        ([1, 2] * 3, 60, 0.05, 400),
        ([1, 4] * 10, 56, 0.05, 120),
        ([19] + [1] * 49, 15, 0.01, 20),  # the level falls at the very start of a tie
        (range(100, 465), 100, 0.05, 30),
    ],
)
def test_heavy_ties_are_rejected_whole_or_not_at_all(weights, n, alpha, most):
    theta, truth = np.full(len(weights), 1 / len(weights)), shares(*weights)
    critical = (pairs_distribution(n, theta, most).cumsum() >= 1 - alpha).argmax()
    expected = 1 - pairs_distribution(n, truth, most)[: critical + 1].sum()
    found = power(theta, truth, n, alpha=alpha)
    assert (found.method, found.value) == ("numerical", pytest.approx(expected, abs=0.002))


def test_heavy_outcomes_that_nearly_tie_are_told_apart():
    null, truth = Multinomial(30, np.full(6, 1 / 6)), Multinomial(30, shares(3.7, 1, 1, 1, 1, 1))
    outcomes = null.support()
    expected = truth.pmf(outcomes[listing.p_values("probability", outcomes, null) <= 0.005]).sum()
    found = power(null.theta, truth.theta, 30, statistic="probability", alpha=0.005)
    assert (found.method, found.value) == ("numerical", pytest.approx(expected, abs=0.005))


def test_power_does_not_jump_where_the_method_changes():
    def around(sizes, truth):
        found = [power(shares(9, 3, 3, 1), truth, n) for n in sizes]
        assert np.abs(np.diff([each.value for each in found])).max() < 0.005
        return {each.method for each in found}

    assert around([799, 800], shares(9, 3, 3, 1.5)) == {"numerical"}
    assert around([1_599_999, 1_600_000], shares(9, 3, 3, 1.008)) == {"numerical", "chi-square"}


def test_a_huge_study_has_the_textbook_size():
    found = trials_for_power([0.25] * 4, [0.25025, 0.25025, 0.24975, 0.24975], 0.9)
    peer = GofChisquarePower().solve_power(0.1, alpha=0.05, power=0.9, n_bins=4) * 100**2
    assert (found.method, found.n) == ("chi-square", pytest.approx(peer, rel=1e-4))


def test_theta_and_the_alternative_are_matched_by_label():
    theta, truth = {"H": 0.3, "T": 0.7}, pd.Series({"T": 0.4, "H": 0.6})
    assert power(theta, truth, 30) == power([0.3, 0.7], [0.6, 0.4], 30)
    assert power(theta, {"T": 0.7, "H": 0.3}, 30).value <= 0.05
    with pytest.raises(InputError, match="labels of the alternative"):
        power(theta, {"H": 0.5, "Edge": 0.5}, 30)


def test_too_many_different_categories_are_refused():
    theta = shares(*range(1, 10_001))
    with pytest.raises(InputError, match="Merge some categories"):
        power(theta, theta[::-1], 100_000)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([0.5, 0.5], [0.5, 0.5]), "same as θ"),
        (([0.5, 0.5], [0.2, 0.3, 0.5]), "alternative has 3"),
        (([0.5, 0.5, 0], [0.2, 0.3, 0.5]), "wherever θ is 0"),
        (([0.5, 0.5], [0.6, 0.4], 80), "between 0 and 1"),
        (([0.5, 0.5], [0.6, 0.4], 0.01), "above α"),
    ],
)
def test_a_study_that_cannot_be_sized_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        trials_for_power(*arguments)
