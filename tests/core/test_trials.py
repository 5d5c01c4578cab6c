from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from multinom_core.trials import draw_trials, orderings
from tests.helpers import CHESS


def test_more_trials_continue_the_sequence_and_settle_on_theta():
    few, many = draw_trials(CHESS, 10, rng=3), draw_trials(CHESS, 100_000, rng=3)
    assert many.sequence[:10].tolist() == few.sequence.tolist()
    assert few.counts().tolist() == [few.sequence.tolist().count(j) for j in range(3)]
    assert many.shares() == pytest.approx([0.4, 0.35, 0.25], abs=0.005)


@given(st.lists(st.integers(0, 2), min_size=1, max_size=3))
def test_orderings_are_the_distinct_permutations(counts):
    trials = [j for j, count in enumerate(counts) for _ in range(count)]
    assert list(orderings(counts)) == sorted(set(permutations(trials)))
