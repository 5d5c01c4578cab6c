import itertools
import math
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from multinom_core import InputError, Urn, expected_trials
from multinom_core.events import waiting
from multinom_core.numerics.budget import FULL_BUDGET, Budget
from tests import random_events as events
from tests.core.events.exact_chances import WEIGHTS

MOST = 3  # the events below tell no larger counts apart


def at_least(quantity, bound):
    name, value = quantity
    return f"{name} >= {bound}", lambda y: value(y) >= bound


def lasting(categories):
    total = ("y1 + 2*y2", lambda y: y[0] + 2 * y[1])
    quantities = [*events.counts(categories), *events.EXTREMES, *events.DISTINCT, total]
    leaves = st.builds(at_least, st.sampled_from(quantities), st.integers(0, MOST))
    parts = st.lists(leaves, min_size=1, max_size=3)
    return st.builds(events.joined, st.sampled_from(["and", "or"]), parts)


def first_step_wait(weights, from_urn, holds):
    """One trial, and then the wait from where it leads. Only an urn's counts pass MOST."""

    @cache
    def wait(y):
        if holds(y):
            return 0
        left = [w - count * from_urn for w, count in zip(weights, y, strict=True)]
        moves = [j for j, w in enumerate(left) if w and (from_urn or y[j] < MOST)]
        if not moves:
            return math.inf
        after = sum(left[j] * wait((*y[:j], y[j] + 1, *y[j + 1 :])) for j in moves)
        return (sum(left) + after) / Fraction(sum(left[j] for j in moves))

    return wait((0,) * len(weights))


@settings(max_examples=60)
@given(WEIGHTS, st.booleans(), st.data())
def test_waits_agree_with_exact_fractions(weights, from_urn, data):
    weights = [min(w, 12) for w in weights[:3]] if from_urn and any(weights[:3]) else weights
    text, holds = data.draw(lasting(len(weights)))
    source = Urn(weights) if from_urn else [w / sum(weights) for w in weights]
    expected = first_step_wait(weights, from_urn, holds)
    if expected == math.inf:
        with pytest.raises(InputError, match="never happens"):
            expected_trials(source, text)
    else:
        assert expected_trials(source, text).mean == pytest.approx(float(expected), rel=1e-9)


def full_set(weights):
    sets = (s for k in range(len(weights)) for s in itertools.combinations(weights, k + 1))
    return float(-sum((-1) ** len(s) * Fraction(sum(weights), sum(s)) for s in sets))


@pytest.mark.parametrize(
    ("weights", "event", "mean"),
    [
        ([1] * 6, "distinct = 6", 14.7),
        ([1] * 52, "each >= 1", 52 * sum(1 / k for k in range(1, 53))),
        ([70, 20, 9, 1], "min != 0", full_set([70, 20, 9, 1])),
        ([10**12, 1000, 1], "min >= 1", full_set([10**12, 1000, 1])),
        ([1] * 10_000, "min >= 1", 10_000 * sum(1 / k for k in range(1, 10_001))),
        ([10**4, 100, 1], "y1 > 0 and y2 > 0 and y3 > 0", full_set([10**4, 100, 1])),
        ([1] * 365, "max >= 2", sum(math.perm(365, n) / 365**n for n in range(366))),
        ([1, 10**9 - 1], "at least one y1", 10**9),
        ([1] * 52, "distinct >= 40", sum(52 / (52 - seen) for seen in range(40))),
        ([1, 1], "min >= 1 and y1 + y2 >= 10", 10 + 2**-8),
        ([1, 1], "y1 >= 5000", 10_000),
        ([1, 1], "y1 >= 1e9", 2e9),
        ([1, 1, 2], "5 < 2*y1 + 2*y2", 6),
        ([1, 1], "y1 >= 1e6 or y1 >= 2e6", 2e6),
        ([1, 0], "y1 >= 1001", 1_001),
        ([999, 1], "y1 < n", 1_000),
    ],
)
def test_known_waits(weights, event, mean):
    theta = [w / sum(weights) for w in weights]
    assert expected_trials(theta, event).mean == pytest.approx(mean, rel=1e-9)


def test_a_wait_that_is_out_of_reach_is_refused_before_its_budget_is_spent(monkeypatch):
    budget = Budget()
    monkeypatch.setattr(waiting, "Budget", lambda _: budget)
    with pytest.raises(InputError, match="too long to follow"):
        expected_trials([0.3, 0.3, 0.4], "y1 >= 1e9 and y2 >= 1e9")
    assert budget.steps > 0.9 * FULL_BUDGET


@pytest.mark.parametrize(("balls", "k"), [([4, 48], 1), ([1, 999_999], 1), ([30, 999_970], 7)])
def test_the_kth_ace_lies_k_gaps_into_the_deck(balls, k):
    expected = k * (sum(balls) + 1) / (balls[0] + 1)
    assert expected_trials(Urn(balls), f"y1 >= {k}").mean == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(
    "event", ["y1 > y2", "y1 = 2", "no y1", "y1 > n/2", "y1 >= 1 given y2 >= 1", "distinct = 1"]
)
def test_an_event_that_can_be_undone_has_no_mean_wait(event):
    with pytest.raises(InputError, match="further trials cannot undo"):
        expected_trials([0.5, 0.5], event)
