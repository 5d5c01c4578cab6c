import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from multinom_ui.state.rescaling import add_probability, apportion, move_probability
from tests.helpers import small_weights


@given(small_weights, st.integers(0, 10**15))
def test_apportioned_counts_add_up_and_stay_within_one_of_their_share(weights, total):
    counts = apportion(weights, total)
    assert sum(counts) == total
    for count, weight in zip(counts, weights, strict=True):
        assert abs(count - Fraction(weight * total, sum(weights))) < 1


@given(small_weights.filter(lambda weights: any(weights[1:])), st.integers(0, 100))
def test_moving_one_probability_keeps_the_others_in_proportion(weights, percent):
    theta = move_probability(np.array(weights) / sum(weights), 0, percent / 100)
    assert theta[0] == percent / 100
    assert math.fsum(theta) == pytest.approx(1, abs=1e-15)
    expected = np.array(weights[1:]) / sum(weights[1:]) * (1 - percent / 100)
    assert theta[1:] == pytest.approx(expected, abs=1e-4)


def test_a_tiny_probability_survives_a_move():
    theta = move_probability(np.array([0.5, 0.5, 1e-27]), 0, 0.75)
    assert theta[2] == pytest.approx(5e-28, rel=0.05, abs=0)


def test_others_at_zero_share_what_is_freed():
    assert move_probability(np.array([1.0, 0, 0]), 0, 0.5).tolist() == [0.5, 0.25, 0.25]


def test_a_fair_die_stays_fair_with_another_face():
    assert add_probability(np.full(6, 1 / 6)).tolist() == [1 / 7] * 7
