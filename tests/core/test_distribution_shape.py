"""Marginals, conditionals and merging."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from multinom_core import InputError, Multinomial
from tests.helpers import CHESS, brute_force, from_weights, small_n, small_weights

several_weights = small_weights.filter(lambda weights: len(weights) > 1)


def assert_has_pmf(model, pairs):
    """The model's pmf is that of the (outcome, weight) pairs, added up and scaled to 1."""
    expected = Counter()
    for outcome, weight in pairs:
        expected[outcome] += weight
    assert set(map(tuple, model.support().tolist())) == set(expected)
    for outcome, weight in expected.items():
        assert model.pmf(outcome) == pytest.approx(float(weight / expected.total()), rel=1e-12)


@given(small_n, several_weights)
def test_a_marginal_adds_up_the_other_counts(n, weights):
    pairs = (((y[1], n - y[1]), p) for y, p in brute_force(n, weights).items())
    assert_has_pmf(from_weights(n, weights).marginal("y2"), pairs)


@given(small_n, several_weights)
def test_merging_categories_leaves_a_multinomial(n, weights):
    pairs = (((*y[2:], y[0] + y[1]), p) for y, p in brute_force(n, weights).items())
    assert_has_pmf(from_weights(n, weights).merge([0, 1]), pairs)


@given(small_n, several_weights, st.integers(0, 4))
def test_fixing_a_count_leaves_a_multinomial_or_is_impossible(n, weights, count):
    model = from_weights(n, weights)
    slice_ = {y[1:]: p for y, p in brute_force(n, weights).items() if y[0] == count}
    if slice_:
        assert_has_pmf(model.given({0: count}), slice_.items())
        assert slice_[tuple(model.likeliest_with({0: count})[1:])] == max(slice_.values())
    else:
        with pytest.raises(InputError):
            model.given({0: count})


def test_the_chess_matchs_correlation_and_natural_parameters():
    assert CHESS.corr()[0, :2] == pytest.approx([1, -0.599144689515278])
    assert CHESS.natural_parameters() == pytest.approx(np.log([1, 7 / 8, 5 / 8]))


def test_a_count_that_cannot_vary_gives_no_nan():
    assert Multinomial(5, [0.5, 0.5, 0]).corr().tolist() == [[1, -1, 0], [-1, 1, 0], [0, 0, 0]]


def test_an_unknown_category_is_named():
    with pytest.raises(InputError, match="“Drow” is not a category"):
        CHESS.marginal("Drow")
