import itertools
import math
from fractions import Fraction
from functools import cache
from unittest.mock import Mock, patch

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from multinom_core import InputError, Multinomial, probability
from multinom_core.events import exact
from multinom_core.events.answer import simulate
from multinom_core.events.conditions import bind
from multinom_core.events.grammar import parse_question
from multinom_core.events.textbook import log_listed
from multinom_core.numerics.budget import TooHardError
from tests import random_events as events
from tests.helpers import CHESS, from_weights, reference

weights = st.lists(st.sampled_from([0, 1, 1, 1, 2, 5, 1000]), min_size=2, max_size=4).filter(any)


def only(method):
    """Small events are listed. This sends them to another method."""
    changes = {
        "walk": {"_log_convolved": Mock(side_effect=TooHardError)},
        "convolution": {"walking_cost": lambda *_: math.inf},
        "convolution, or the walk": {"walking_cost": lambda *_: 1e7},  # if it falls in a gap
    }
    return patch.multiple(exact, _FEW_COUNTS=0, **changes[method])


def equal(n, categories):
    return from_weights(n, [1] * categories)


@cache
def ways(n, weights):
    """Each outcome's probability times sum(weights)**n, in whole numbers."""
    starts = (y for y in itertools.product(range(n + 1), repeat=len(weights) - 1) if sum(y) <= n)
    return {
        y: math.factorial(n) * math.prod(map(pow, weights, y)) // math.prod(map(math.factorial, y))
        for y in ((*start, n - sum(start)) for start in starts)
    }


def check(n, weights, event, condition=("y1 >= 0", lambda y: True)):
    met = {y: count for y, count in ways(n, tuple(weights)).items() if condition[1](y)}
    question = from_weights(n, weights), f"{event[0]} given {condition[0]}"
    if not any(met.values()):
        with pytest.raises(InputError, match="cannot happen"):
            probability(*question)
        return
    expected = Fraction(sum(count for y, count in met.items() if event[1](y)), sum(met.values()))
    answer = probability(*question)
    assert answer.method == "exact"
    assert answer.value == pytest.approx(float(expected), rel=1e-10, abs=0)
    assert math.exp(answer.log_complement) == pytest.approx(float(1 - expected), rel=1e-9, abs=0)


@pytest.mark.parametrize("case", reference("events.json")["events"], ids=lambda case: case["why"])
def test_reference_values(case):
    theta = np.array(case.get("weights") or [1] * case["equal_categories"])
    model = Multinomial(case["n"], theta / theta.sum(), case.get("labels"))
    answer = probability(model, case["event"])
    assert (answer.method, answer.interval) == ("exact", None)
    assert answer.value == pytest.approx(case["probability"], rel=1e-9, abs=0)


def anything(categories):
    quantities = events.counts(categories) + events.EXTREMES + events.DISTINCT
    return events.logic(events.comparisons(quantities, 3))


def check_with_textbook(method, n, weights, event):
    model = from_weights(n, weights)
    with only(method):
        answer = probability(model, event[0], rng=1)
    problem = bind(parse_question(event[0], model), model, merge=False)
    assert answer.method == "exact"
    expected = log_listed(problem, problem.event)
    assert answer.log_value == pytest.approx(expected, abs=1e-10)


@settings(max_examples=150)
@given(st.integers(0, 9), weights, st.data())
def test_the_textbook_sum_agrees_with_exact_fractions(n, weights, data):
    check(n, weights, data.draw(anything(len(weights))), data.draw(anything(len(weights))))


@settings(max_examples=150)
@given(st.integers(0, 30), weights, st.data())
def test_the_walk_agrees_with_the_textbook(n, weights, data):
    check_with_textbook("walk", n, weights, data.draw(anything(len(weights))))


@settings(max_examples=200)
@given(st.integers(0, 14), weights, st.data())
def test_convolved_bounds_agree_with_exact_fractions(n, weights, data):
    bounds = events.logic(events.comparisons(events.counts(len(weights)) + 2 * events.EXTREMES, 1))
    with only("convolution"):
        check(n, weights, data.draw(bounds), data.draw(bounds))


@settings(max_examples=200)
@given(st.integers(0, 30), weights, st.data())
def test_one_convolved_comparison_agrees_with_the_textbook(n, weights, data):
    event = data.draw(events.comparisons(events.counts(len(weights)), 4, 20))
    check_with_textbook("convolution, or the walk", n, weights, event)


@given(st.integers(1, 10), events.logic(events.comparisons(events.DISTINCT, 1)))
def test_the_number_seen_agrees_with_the_textbook(n, event):
    check_with_textbook("convolution", n, [1] * 6, event)
    check_with_textbook("convolution, or the walk", n, [1, 2, 2, 3, 5], event)


@pytest.mark.parametrize(
    ("n", "days", "seen"),
    [(23, 365, k) for k in (1, 2, 3, 18, 21, 22, 23)]
    + [(2000, 365, 364), (120, 10, 9), (300, 5000, 290)],
)
def test_any_number_of_different_birthdays_is_exact(n, days, seen):
    onto = sum((-1) ** k * math.comb(seen, k) * (seen - k) ** n for k in range(seen))
    expected = float(Fraction(math.comb(days, seen) * onto, days**n))
    answer = probability(equal(n, days), f"distinct = {seen}")
    assert (answer.method, answer.value) == ("exact", pytest.approx(expected, rel=1e-9, abs=0))


def test_one_shared_birthday_on_unequal_days_is_exact():
    model = from_weights(23, range(1000, 1365))
    # The ways with one pair: the coefficient of x²³·z in Π (1 + θx + z·θ²x²/2).
    no_pair, one_pair = np.eye(24)[0], np.zeros(24)
    for chance in model.theta:
        paired = np.convolve(no_pair, [0, 0, chance**2 / 2])[:24]
        one_pair = np.convolve(one_pair, [1, chance])[:24] + paired
        no_pair = np.convolve(no_pair, [1, chance])[:24]
    expected = one_pair[23] / (1 / math.factorial(23) - no_pair[23])
    answer = probability(model, "distinct = 22 given distinct < 23")
    assert (answer.method, answer.value) == ("exact", pytest.approx(expected, rel=1e-9))


def log_binomial_tail(n, chance, least):
    with mpmath.workdps(40):
        p, term, total = mpmath.mpf(chance), mpmath.mpf(1), mpmath.mpf(0)
        y = least
        while term > 1e-15 * total:
            total, term, y = total + term, term * (n - y) / (y + 1) * p / (1 - p), y + 1
        return mpmath.log(total * mpmath.binomial(n, least) * p**least * (1 - p) ** (n - least))


@pytest.mark.parametrize("least", [600, 2_000, 60_000, 100_000])
def test_a_tiny_maximum_over_hundreds_of_unequal_categories_keeps_its_digits(least):
    # Two counts are so unlikely to be this large at once that the tails simply add.
    model = from_weights(100_000, [1000 + j // 10 for j in range(300)])
    tails = [log_binomial_tail(model.n, chance, least) for chance in model.theta[::10]]
    expected = mpmath.log(10 * sum(map(mpmath.exp, tails)))
    answer = probability(model, f"max >= {least}")
    assert answer.method == "exact"
    assert answer.log_value == pytest.approx(float(expected), abs=1e-9, rel=0)


@pytest.mark.parametrize(("n", "lead"), [(100_000, 1), (100_000, 9_001), (10**8, 20_001)])
def test_a_lead_at_large_n_is_a_mixture_of_binomial_tails(n, lead):
    decided = np.arange(int(0.75 * n - 60 * n**0.5), int(0.75 * n + 60 * n**0.5))
    expected = stats.binom.pmf(decided, n, 0.75) @ stats.binom.sf(
        (decided + lead - 1) // 2, decided, 0.5
    )
    answer = probability(from_weights(n, [3, 3, 2]), f"y1 - y2 >= {lead}")
    assert (answer.method, answer.value) == ("exact", pytest.approx(expected, rel=1e-9, abs=0))


@pytest.mark.parametrize("bound", [12_860_000, 13_000_000])
def test_hundreds_of_scores_that_are_themselves_binomial_add_up_to_a_binomial(bound):
    model = Multinomial(100_000, stats.binom.pmf(range(258), 257, 0.5))
    total = " + ".join(f"{j}*y{j + 1}" for j in range(258))
    expected = float(log_binomial_tail(257 * model.n, 0.5, bound))
    assert probability(model, f"{total} >= {bound}").log_value == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("most", [3, 10])
def test_a_long_or_of_bounds_is_exact(most):
    model = from_weights(60, range(100, 200))
    spelt_out = " or ".join(f"y{j + 1} > {most}" for j in range(100))
    with mpmath.workdps(40):
        product = [mpmath.mpf(1)]
        for chance in model.theta.tolist():
            chance = mpmath.mpf(chance) / mpmath.fsum(model.theta.tolist())
            series = [chance**y / math.factorial(y) for y in range(most + 1)]
            product = np.convolve(product, series)[:61]
        expected = float(1 - product[60] * math.factorial(60))
    assert probability(model, spelt_out).value == pytest.approx(expected, rel=1e-9, abs=0)


def test_scores_with_many_digits_are_exact_at_large_n():
    n, first = 100_000, np.arange(38_000, 42_000)
    # 1234·A + 5678·B > 11111·(n − A − B), solved for B.
    most = (11111 * (n - first) - 1234 * first) // (5678 + 11111)
    expected = stats.binom.pmf(first, n, 0.4) @ stats.binom.sf(most, n - first, 0.35 / 0.6)
    answer = probability(from_weights(n, [8, 7, 5]), "1.234*y1 + 5.678*y2 > 11.111*y3")
    assert (answer.method, answer.value) == ("exact", pytest.approx(expected, rel=1e-9, abs=0))


def test_millions_of_outcomes_over_many_categories_are_walked():
    # y1 leads if it has two or three of the trials, or one with the others apart.
    expected = (1 + 3 * 299 + 3 * 299 * 298) / 300**3
    answer = probability(equal(3, 300), "y1 = max")
    assert (answer.method, answer.value) == ("exact", pytest.approx(expected, rel=1e-10))


def test_a_rare_condition_shortens_the_walk():
    answer = probability(from_weights(5000, [8, 7, 5]), "y1 > y2 given y3 = 4996")
    assert answer.value == pytest.approx(stats.binom.sf(2, 4, 8 / 15), rel=1e-9)


def test_a_hard_event_is_simulated_with_an_interval_that_holds_the_truth():
    # Four categories come in 24 orders, and at this n they almost never tie.
    question = equal(10**12, 4), "y1 > y2 > y3 > y4"
    answer = probability(*question, rng=1)
    assert answer.method == "simulated"
    assert answer.interval[0] < 1 / 24 < answer.interval[1] < answer.interval[0] + 0.001
    assert probability(*question, rng=1) == answer


def test_no_hit_is_below_three_in_m_and_never_zero():
    answer = simulate(CHESS, parse_question("Draw = 12", CHESS), 1000, rng=1)
    assert (answer.hits, answer.interval) == (0, (0, pytest.approx(3 / 1000, rel=0.01)))
    assert 0 < answer.value < 3 / 1000


def test_only_what_cannot_fail_is_certain():
    assert probability(CHESS, "max >= 4").is_certain
    nearly = probability(from_weights(1000, [1, 1]), "y1 > 0")
    assert (nearly.value, nearly.is_certain) == (1, False)
    assert nearly.log_complement == pytest.approx(-1000 * math.log(2))
