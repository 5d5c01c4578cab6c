from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from multinom_core import InputError
from multinom_core.trials import draw_trials, orderings
from multinom_core.words import count_words, score_words, word_distribution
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


def test_words_are_found_in_any_script():
    assert count_words("«Élan», élan—हिंदी 猫猫") == {"élan": 2, "猫": 2, "हिंदी": 1}


def test_an_unseen_word_makes_a_text_impossible_until_it_is_smoothed():
    plain, smoothed = score_words("a a b", "a c"), score_words("a a b", "a c", smoothing=1)
    assert (plain.unseen, plain.distribution.pmf(plain.counts)) == (("c",), 0)
    assert smoothed.distribution.pmf(smoothed.counts) == pytest.approx(2 * (3 / 6) * (1 / 6))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("?!", "no words"), (" ".join(map(str, range(10_001))), "10,000")],
    ids=["none", "too many"],
)
def test_an_unusable_text_is_explained(text, cause):
    with pytest.raises(InputError, match=cause):
        word_distribution(text)
