import itertools
import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from multinom_core import InputError, Multinomial, goodness_of_fit
from multinom_core.inference import listing
from multinom_core.inference.goodness import compare_statistics
from multinom_core.numerics import meet_in_the_middle
from tests.helpers import reference


def whole_number_p_values(counts, weights):
    """Every outcome is ranked in exact fractions; G² by its exponential, which is one."""
    n, theta = sum(counts), [Fraction(weight, sum(weights)) for weight in weights]

    def pmf(y):
        return math.factorial(n) * math.prod(
            t**k / math.factorial(k) for k, t in zip(y, theta, strict=True)
        )

    ranks = {
        "pearson": lambda y: sum(k * k / t for k, t in zip(y, theta, strict=True)),
        "likelihood_ratio": lambda y: math.prod(
            (k / t) ** k for k, t in zip(y, theta, strict=True)
        ),
        "probability": lambda y: -pmf(y),
    }
    picks = itertools.combinations_with_replacement(range(len(theta)), n)
    outcomes = [[pick.count(j) for j in range(len(theta))] for pick in picks]
    least = {name: rank(counts) for name, rank in ranks.items()}
    return {
        name: float(sum(pmf(y) for y in outcomes if rank(y) >= least[name]))
        for name, rank in ranks.items()
    }


def p_values(counts, weights):
    tests = compare_statistics(counts, np.array(weights) / sum(weights))
    assert {test.method for test in tests.values()} == {"exact"}
    return {name: test.p_value for name, test in tests.items()}


@pytest.mark.parametrize("case", reference("goodness_of_fit.json"), ids=lambda case: case["why"])
def test_the_reference_values_are_matched(case):
    assert p_values(case["counts"], case["weights"]) == pytest.approx(case["exact_p"], rel=1e-10)
    test = goodness_of_fit(case["counts"], np.array(case["weights"]) / sum(case["weights"]))
    assert test.statistic == pytest.approx(case["pearson_statistic"])
    assert test.chi_square_p_value == pytest.approx(case["chi_square_p"])


@settings(max_examples=150)
@given(st.data(), st.lists(st.integers(1, 4), min_size=2, max_size=6))
def test_small_cases_with_ties_agree_with_whole_number_enumeration(data, weights):
    size = len(weights)
    trials = data.draw(st.lists(st.integers(0, size - 1), min_size=1, max_size=36 // size))
    counts = [trials.count(j) for j in range(size)]
    expected = whole_number_p_values(counts, weights)
    assert p_values(counts, weights) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    ("counts", "weights"), [([60, 1, 0], [1, 500, 700]), ([2, 0, 1, 17], [900, 800, 700, 1])]
)
def test_a_tiny_p_value_keeps_its_digits(counts, weights):
    expected = whole_number_p_values(counts, weights)
    assert max(expected.values()) < 1e-50
    assert p_values(counts, weights) == pytest.approx(expected, rel=1e-11, abs=0)


def test_600_rolls_agree_with_a_whole_number_count_of_sequences():
    counts = [85, 118, 96, 109, 82, 110]
    limit = sum((count - 100) ** 2 for count in counts)
    ways = {(0, 0): 1}  # by trials so far and their sum of squares, over three faces
    for _ in range(3):
        before, ways = ways, Counter()
        for (trials, squares), number in before.items():
            for y in range(67, 134):
                if (more := squares + (y - 100) ** 2) < limit:
                    ways[trials + y, more] += number * math.comb(trials + y, y)
    below = {
        t: [0, *itertools.accumulate(ways[t, s] for s in range(limit))] for t in range(240, 361)
    }
    nearer = sum(k * math.comb(600, t) * below[600 - t][limit - s] for (t, s), k in ways.items())
    assert goodness_of_fit(counts).p_value == pytest.approx(1 - nearer / 6**600, rel=1e-12)


@pytest.mark.parametrize(("heads", "n", "share"), [(30_000_300, 10**8, 0.3), (900, 1000, 0.5)])
def test_two_categories_give_both_tails_of_the_binomial(heads, n, share):
    mirror = round(2 * n * share) - heads
    tails = stats.binom.sf(heads - 1, n, share) + stats.binom.cdf(mirror, n, share)
    test = goodness_of_fit([heads, n - heads], [share, 1 - share])
    assert (test.method, test.p_value) == ("exact", pytest.approx(tails, rel=1e-8, abs=0))


def test_one_shared_birthday_among_23_has_its_known_chance():
    test = goodness_of_fit([2] + [1] * 21 + [0] * 343)
    assert test.p_value == pytest.approx(1 - math.perm(365, 23) / 365**23)


def test_the_size_of_a_block_does_not_change_the_answer(monkeypatch):
    case = next(case for case in reference("goodness_of_fit.json") if case["why"] == "first digits")
    monkeypatch.setattr(meet_in_the_middle, "_BLOCK", 50)
    assert p_values(case["counts"], case["weights"]) == pytest.approx(case["exact_p"], rel=1e-10)


def test_a_problem_that_is_too_large_is_simulated_the_same_way_each_time(monkeypatch):
    counts = [5, 8, 9, 8, 10, 20]
    monkeypatch.setattr(meet_in_the_middle, "SECOND", 10)
    test = goodness_of_fit(counts)
    assert test.method == "simulated"
    assert test.interval[0] < 0.0203436513787 < test.interval[1] < test.interval[0] + 0.002
    assert goodness_of_fit(counts).p_value == test.p_value != goodness_of_fit(counts, rng=1).p_value
    assert goodness_of_fit([50, 1, 2, 3, 2, 2]).p_value == 1 / (test.draws + 1)


def test_large_expected_counts_use_chi_square():
    counts = np.random.default_rng(1).multinomial(10**12, [0.1] * 10)
    test = goodness_of_fit(counts)
    assert (test.method, test.p_value) == ("chi-square", pytest.approx(stats.chisquare(counts)[1]))


def test_a_fitted_parameter_costs_a_degree_of_freedom_and_the_exact_test():
    counts, theta = [30, 45, 20, 5], np.array([0.3, 0.4, 0.2, 0.1])
    peer = stats.power_divergence(counts, 100 * theta, ddof=1, lambda_=0)
    test = goodness_of_fit(counts, theta, "likelihood_ratio", fitted_parameters=1)
    assert (test.method, test.df) == ("chi-square", 2)
    assert (test.statistic, test.p_value) == pytest.approx(tuple(peer))


def test_residuals_shares_and_effect_size():
    test = goodness_of_fit([28, 42, 80])
    assert test.statistic == pytest.approx(28.96)
    assert test.residuals * math.sqrt(50) == pytest.approx([-22, -8, 30])
    assert test.shares * 1448 == pytest.approx([484, 64, 900])
    assert test.effect_size**2 == pytest.approx(28.96 / 150)


@pytest.mark.parametrize("statistic", ["pearson", "likelihood_ratio", "probability"])
def test_a_category_with_no_chance_is_left_out_unless_it_was_seen(statistic):
    unseen = goodness_of_fit([1, 4, 0, 0], [1 / 3] * 3 + [0], statistic)
    assert (unseen.p_value, unseen.df) == (pytest.approx(11 / 81), 2)
    seen = goodness_of_fit([3, 3, 1], [2 / 3, 1 / 3, 0], statistic, labels="ABC")
    assert (seen.p_value, seen.impossible, seen.shares.tolist()) == (0, ["C"], [0, 0, 1])
    assert goodness_of_fit([4, 0], [1, 0], statistic).p_value == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([1.5, 2],), "whole numbers"),
        (([-1, 2],), "-1"),
        (([0, 0],), "0 for every"),
        (([3],), "only one count"),
        (([3, 4], [0.2, 0.3, 0.5]), "θ has 3 values"),
        (([3, 4], None, "fisher"), "not a statistic"),
        (([3, 4, 5], None, "pearson", 2), "from 0 to 1"),
    ],
)
def test_bad_input_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        goodness_of_fit(*arguments)


@pytest.mark.parametrize("statistic", ["pearson", "likelihood_ratio", "probability"])
def test_the_fast_method_gives_the_textbooks_sum_over_every_outcome(statistic):
    null = Multinomial(30, np.array([1, 2, 2, 3, 5]) / 13)
    outcomes = null.support()
    listed = listing.p_values(statistic, outcomes, null)
    for row in np.random.default_rng(0).integers(len(outcomes), size=15):
        fast = goodness_of_fit(outcomes[row], null.theta, statistic).p_value
        assert fast == pytest.approx(listed[row], rel=1e-10, abs=0)


def test_a_theta_fitted_to_small_counts_is_not_judged_by_chi_square():
    weights = [63 * 63, 2 * 63 * 5, 5 * 5]  # fitted to these genotypes, whose exact p is 0.146
    test = goodness_of_fit([30, 3, 1], np.array(weights) / 68**2, fitted_parameters=1)
    assert (test.method, test.chi_square_p_value) == ("conservative", pytest.approx(0.04, abs=1e-3))
    assert test.p_value == pytest.approx(whole_number_p_values([30, 3, 1], weights)["pearson"])


@pytest.mark.parametrize("kind", [dict, pd.Series])
def test_labelled_counts_and_theta_are_matched_by_label(kind):
    counts = pd.Series(["tails"] * 7 + ["heads"] * 3).value_counts()
    test = goodness_of_fit(counts, kind({"heads": 0.3, "tails": 0.7}))
    assert (test.null.labels, test.p_value) == (("tails", "heads"), 1)
    with pytest.raises(InputError, match=r"“tails”.*“Tails”"):
        goodness_of_fit(counts, kind({"heads": 0.3, "Tails": 0.7}))


def test_values_that_happen_to_be_counted_in_the_order_0_1_are_still_labels():
    counts = pd.Series([0] * 7 + [1] * 3).value_counts()
    assert goodness_of_fit(counts, {1: 0.3, 0: 0.7}).p_value == 1


def test_labels_on_one_side_name_the_other():
    assert goodness_of_fit([3, 7], {"H": 0.3, "T": 0.7}).null.labels == ("H", "T")
    assert goodness_of_fit({"T": 7, "H": 3}, [0.3, 0.7], labels=["H", "T"]).p_value == 1
