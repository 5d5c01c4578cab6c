import math
from fractions import Fraction

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from multinom_core import InputError, Urn
from multinom_core.distribution import compositions


@given(st.lists(st.integers(0, 9), min_size=1, max_size=4).filter(any), st.data())
def test_the_pmf_and_its_mode_agree_with_exact_fractions(balls, data):
    urn = Urn(balls, n := data.draw(st.integers(0, sum(balls))))
    outcomes = compositions(n, len(balls))
    ways = [math.prod(map(math.comb, balls, y)) for y in outcomes.tolist()]
    expected = [each / math.comb(sum(balls), n) for each in ways]
    assert urn.pmf(outcomes) == pytest.approx(expected, rel=1e-12, abs=0)
    assert math.prod(map(math.comb, balls, urn.mode().tolist())) == max(ways)
    assert urn.is_certain == (sum(map(bool, ways)) == 1)


def test_the_pmf_keeps_its_digits_in_an_urn_of_a_billion():
    balls, drawn = [400_000_000, 599_999_990, 9], [700, 1_299, 1]
    expected = Fraction(math.prod(map(math.comb, balls, drawn)), math.comb(sum(balls), 2_000))
    assert Urn(balls, 2_000).pmf(drawn) == pytest.approx(float(expected), rel=1e-11, abs=0)


def test_labelled_counts_are_matched_by_label():
    hand = Urn(pd.Series({"Ace": 4, "Other": 48}), n=5)
    expected = stats.multivariate_hypergeom.pmf([2, 3], [4, 48], 5)
    assert hand.pmf({"Other": 3, "Ace": 2}) == pytest.approx(expected)
    assert hand.pmf(pd.DataFrame({"Other": [3, 0], "Ace": [2, 5]})) == pytest.approx([expected, 0])
    assert hand.pmf([2, 2]) == 0


@pytest.mark.parametrize(
    ("balls", "n", "message"),
    [
        ([4, 48], 53, "With 52 in the urn, n must be a whole number from 0 to 52"),
        ([0.4, 0.6], 1, "Each count in the urn must be a whole number"),
        ([4, -1], 1, "not “-1”"),
        ([[4, 1]], 1, "whole number"),
        (None, 1, "whole number"),
        ([0, 0], 0, "0 for every category"),
        ([], 0, "one number for each category"),
        ([6e8, 6e8], 1, "limit is 999,999,999"),
    ],
)
def test_a_bad_urn_is_refused(balls, n, message):
    with pytest.raises(InputError, match=message):
        Urn(balls, n)
