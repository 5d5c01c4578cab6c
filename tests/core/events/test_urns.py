import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from multinom_core import InputError, Urn, convergence, probability, trials_needed
from tests import random_events as events
from tests.core.events.exact_chances import WEIGHTS, chances
from tests.core.events.test_probability import anything, only

RANKS = Urn([4] * 13, 5)


def check(balls, data, strategy):
    n = data.draw(st.integers(0, min(sum(balls), 11)))
    event, condition = data.draw(strategy), data.draw(st.just(("y1 >= 0", len)) | strategy)
    met = {y: chance for y, chance in chances(n, balls, True).items() if condition[1](y)}
    question = Urn(balls, n), f"{event[0]} given {condition[0]}"
    if not any(met.values()):
        with pytest.raises(InputError, match="cannot happen"):
            probability(*question)
        return
    expected = sum(chance for y, chance in met.items() if event[1](y)) / sum(met.values())
    answer = probability(*question)
    assert answer.method == "exact"
    assert answer.value == pytest.approx(float(expected), rel=1e-10, abs=0)
    assert math.exp(answer.log_complement) == pytest.approx(float(1 - expected), rel=1e-9, abs=0)


@settings(max_examples=80)
@given(WEIGHTS, st.data())
def test_the_textbook_sum_agrees_with_exact_fractions(balls, data):
    check(balls, data, anything(len(balls)))


@settings(max_examples=80)
@given(WEIGHTS, st.data())
def test_the_walk_agrees_with_exact_fractions(balls, data):
    with only("walk"):
        check(balls, data, anything(len(balls)))


@settings(max_examples=150)
@given(WEIGHTS, st.data())
def test_convolved_bounds_agree_with_exact_fractions(balls, data):
    quantities = events.counts(len(balls)) + 2 * events.EXTREMES
    with only("convolution"):
        check(balls, data, events.logic(events.comparisons(quantities, 1)))


@settings(max_examples=50)
@given(WEIGHTS, st.data())
def test_the_number_seen_agrees_with_exact_fractions(balls, data):
    with only("convolution, or the walk"):
        check(balls, data, events.comparisons(events.DISTINCT, 1))


@pytest.mark.parametrize(
    ("urn", "event", "hands"),
    [
        (Urn([4, 48], 5, ["Ace", "Other"]), "at least two aces", 108_336),
        (Urn([4, 48], 5), "(2, 3)", 103_776),
        (RANKS, "max = 3 and distinct = 2", 3_744),  # a full house
        (RANKS, "distinct = 4", 1_098_240),  # one pair
        (RANKS, "max = 4", 624),
        (Urn([13] * 4, 5), "max = 5", 5_148),  # a flush, straight or not
    ],
)
def test_poker_hands(urn, event, hands):
    assert probability(urn, event).value == pytest.approx(hands / 2_598_960, rel=1e-11)


def log_tail(held, total, n, least):
    """Of one hypergeometric count, to 40 digits."""
    with mpmath.workdps(40):
        y, term, tail = least, mpmath.mpf(1), mpmath.mpf(0)
        while term > 1e-18 * tail:
            tail += term
            term *= mpmath.mpf(held - y) * (n - y) / ((y + 1) * (total - held - n + y + 1))
            y += 1
        ways = mpmath.binomial(held, least) * mpmath.binomial(total - held, n - least)
        return mpmath.log(tail * ways / mpmath.binomial(total, n))


@pytest.mark.parametrize(
    ("n", "least"), [(5, 3), (500_000, 50_100), (500_000, 56_000), (999_990, 100_000)]
)
def test_bounds_in_an_urn_of_a_million_keep_their_digits(n, least):
    with only("convolution"):
        answer = probability(Urn([100_000, 900_000], n), f"y1 >= {least}")
    expected = float(log_tail(100_000, 10**6, n, least))
    assert (answer.method, answer.log_value) == ("exact", pytest.approx(expected, abs=1e-9, rel=0))


def test_a_tiny_maximum_over_hundreds_of_unequal_colours_keeps_its_digits():
    # Two counts are so unlikely to be this large at once that the tails simply add.
    balls = [3_000 + j for j in range(300)]
    tails = [log_tail(each, sum(balls), 100_000, 700) for each in balls]
    answer = probability(Urn(balls, 100_000), "max >= 700")
    expected = float(mpmath.log(sum(map(mpmath.exp, tails))))
    assert (answer.method, answer.log_value) == ("exact", pytest.approx(expected, abs=1e-9, rel=0))


def test_a_lead_in_a_large_urn_is_a_mixture_of_hypergeometric_tails():
    decided = np.arange(1_001)
    tails = stats.hypergeom.sf(decided // 2, 920_000, 480_000, decided)
    expected = stats.hypergeom.pmf(decided, 10**6, 920_000, 1_000) @ tails
    answer = probability(Urn([480_000, 440_000, 80_000], 1_000), "y1 > y2")
    assert (answer.method, answer.value) == ("exact", pytest.approx(expected, rel=1e-8))


def test_what_cannot_be_listed_is_simulated_without_replacement():
    # The counts are within 2 of each other only because the urn is nearly empty.
    urn = Urn([10**6] * 4, 4 * 10**6 - 2)
    assert convergence(urn, "max - min <= 2", 1_000, rng=1).estimate == 1
    answer = probability(Urn([10**7] * 4, 10**7), "y1 > y2 > y3 > y4", rng=1)
    assert answer.method == "simulated"
    assert answer.interval[0] - 1e-4 < 1 / 24 < answer.interval[1] + 1e-4


def test_trials_needed_for_all_five_colours():
    missing = sum((-1) ** k * math.comb(5, k) * math.comb(50 - 10 * k, 15) for k in range(6))
    needed = trials_needed(Urn([10] * 5), "each >= 1", 0.9)
    assert needed.n == 15
    assert needed.probability == pytest.approx(float(Fraction(missing, math.comb(50, 15))))


def test_a_search_ends_with_the_urn():
    assert trials_needed(Urn([3, 2]), "y1 > y2", 0.99).n == 5
    for event in ("y1 >= 4", "y2 > y1"):
        with pytest.raises(InputError, match="up to 5, which is the whole urn"):
            trials_needed(Urn([3, 2]), event, 0.99)
