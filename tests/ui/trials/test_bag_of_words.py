import pytest

from multinom_core import InputError
from multinom_ui.trials.bag_of_words import count_words, score_words, word_distribution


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
