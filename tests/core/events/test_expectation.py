import math
from contextlib import nullcontext
from fractions import Fraction
from unittest.mock import Mock, patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from multinom_core import InputError, Multinomial, Urn, expectation, probability
from multinom_core.events import spread
from multinom_core.numerics.budget import TooHardError
from tests import random_events as events
from tests.core.events.exact_chances import WEIGHTS, chances, model
from tests.core.events.test_probability import anything
from tests.helpers import CHESS, from_weights

SUM = [("sum", lambda y: sum(j * count for j, count in enumerate(y, 1))), ("n", sum)]
ROUTES = {
    "usual": nullcontext,
    "tails": lambda: patch.object(spread, "walking_cost", lambda *_: math.inf),
    "walk": lambda: patch.object(spread, "_from_tails", Mock(side_effect=TooHardError)),
}


@settings(max_examples=150)
@given(st.integers(0, 7), WEIGHTS, st.booleans(), st.sampled_from(list(ROUTES)), st.data())
def test_means_and_sds_agree_with_exact_fractions(n, weights, from_urn, route, data):
    n = min(n, sum(weights))
    quantities = events.counts(len(weights)) + events.EXTREMES + events.DISTINCT + SUM
    term = st.tuples(st.sampled_from(events.COEFFICIENTS), st.sampled_from(quantities))
    terms = data.draw(st.lists(term, min_size=1, max_size=3, unique_by=lambda each: each[1][0]))
    terms += [("1", quantities[0])] if len(terms) == 1 and terms[0][1][0] == "n" else []
    condition = data.draw(st.none() | anything(len(weights)))
    text = " + ".join(f"{c}*{name}" for c, (name, _) in terms) + " - 2"
    text += f" given {condition[0]}" if condition else ""
    met = chances(n, weights, from_urn)
    met = {y: chance for y, chance in met.items() if not condition or condition[1](y)}
    if not any(met.values()):
        with ROUTES[route](), pytest.raises(InputError, match="cannot happen"):
            expectation(model(n, weights, from_urn), text)
        return
    values = {y: sum(Fraction(c) * value(y) for c, (_, value) in terms) - 2 for y in met}
    mean = sum(met[y] * values[y] for y in met) / sum(met.values())
    variance = sum(met[y] * (values[y] - mean) ** 2 for y in met) / sum(met.values())
    with ROUTES[route]():
        found = expectation(model(n, weights, from_urn), text)
    assert found.method == "exact"
    assert found.mean == pytest.approx(float(mean), rel=1e-9, abs=1e-8)
    assert found.sd**2 == pytest.approx(float(variance), rel=1e-7, abs=1e-7)


@pytest.mark.parametrize(("n", "weights"), [(23, [1] * 365), (150, range(1, 101))])
def test_the_number_seen_has_the_moments_of_its_indicators(n, weights):
    people = from_weights(n, weights)
    unseen = (1 - people.theta) ** n
    both = (1 - np.add.outer(people.theta, people.theta)) ** n
    np.fill_diagonal(both, unseen)
    found = expectation(people, "distinct")
    assert (found.method, found.mean) == ("exact", pytest.approx((1 - unseen).sum(), rel=1e-10))
    assert found.sd**2 == pytest.approx((both - np.outer(unseen, unseen)).sum(), rel=1e-7)


def test_the_larger_of_two_counts_at_a_large_n():
    # De Moivre's mean deviation of a fair coin.
    n = 10_000
    found = expectation(from_weights(n, [1, 1]), "max")
    deviation = float(Fraction(n // 2 * math.comb(n, n // 2), 2**n))
    assert (found.method, found.mean) == ("exact", pytest.approx(n / 2 + deviation, rel=1e-11))


def test_a_share_of_the_trials_is_exact_at_any_n():
    found = expectation(Multinomial(10**14, [0.48, 0.44, 0.08]), "(y1 - y2)/n")
    assert (found.mean, found.sd) == pytest.approx((0.04, math.sqrt(0.92 - 0.04**2) / 1e7))
    with pytest.raises(InputError, match="divides by n, which is 0"):
        expectation(Multinomial(0, [0.5, 0.5]), "y1/n")


def test_a_hard_mean_is_simulated_with_an_interval_that_holds_the_truth():
    # The mean range of four standard normals is 2.058751.
    found = expectation(from_weights(4 * 10**8, [1] * 4), "max - min", rng=1)
    assert found.method == "simulated"
    assert found.interval[0] < 20_587.51 < found.interval[1] < found.interval[0] + 50


@pytest.mark.parametrize(
    ("labels", "mean", "value"),
    [(["-1", "0.5", "1e1"], 6 * 9.5 / 3, "label"), (["-1", "0.5", "ten"], 12, "position")],
)
def test_sum_adds_labels_if_all_are_numbers_and_says_which(labels, mean, value):
    found = expectation(Urn([5, 5, 5], 6, labels), "sum")
    assert found.mean == pytest.approx(mean)
    assert f"value is its category’s {value}" in found.quantity


def test_four_dice_add_up_to_13():
    assert probability(from_weights(4, [1] * 6), "sum = 13").value == pytest.approx(140 / 6**4)


@pytest.mark.parametrize(
    ("text", "message"), [("A > B", "is an event"), ("n + 1", "no count"), ("each", "no count")]
)
def test_only_a_quantity_has_a_mean(text, message):
    with pytest.raises(InputError, match=message):
        expectation(CHESS, text)
