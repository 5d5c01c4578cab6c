import tracemalloc

import numpy as np
import pytest
from scipy import stats

from multinom_core import InputError, trials_needed
from multinom_core.events.grammar import parse_question
from multinom_core.events.needed import first_reaching
from tests.helpers import CHESS, reference


@pytest.mark.parametrize("case", reference("events.json")["trials_needed"])
def test_reference_values(case):
    weights = np.array(case.get("weights") or [1] * case["equal_categories"])
    assert trials_needed(weights / weights.sum(), case["event"], case["target"]).n == case["n"]


@pytest.mark.parametrize(
    ("event", "target", "chance"),
    [
        ("y1 > y2", 0.95, lambda n: stats.binom.sf(n // 2, n, 0.505)),
        ("not y1/n <= 0.49", 0.99, lambda n: stats.binom.sf(49 * n // 100, n, 0.505)),
        ("y1 = 40", 0.05, lambda n: stats.binom.pmf(40, n, 0.505)),
        ("y1 >= 9000", 0.5, lambda n: stats.binom.sf(8999, n, 0.505)),
        ("y1 >= 30 and y2 <= 30", 0.3, lambda n: stats.binom.sf(np.maximum(29, n - 31), n, 0.505)),
    ],
)
def test_it_finds_the_first_n_of_a_scan(event, target, chance):
    sizes = np.arange(1, 30_000)
    assert trials_needed([0.505, 0.495], event, target).n == sizes[chance(sizes) >= target][0]


def test_a_tie_with_the_target_counts():
    assert trials_needed([0.5, 0.5], "Heads >= 1", 0.875, labels=["Heads", "Tails"]).n == 3


@pytest.mark.parametrize(
    ("event", "target", "message"),
    [
        ("y2 > y1", 0.9, "for any n up to 100,000"),
        ("y1 < 1", 0.9, "only lower it"),
        ("distinct >= 4", 0.5, "up to 1,000,000,000"),
        ("(7, 2, 3)", 0.5, "fixes n"),
        ("y1 > 0", 95, "between 0 and 1"),
    ],
)
def test_a_target_out_of_reach_is_explained(event, target, message):
    with pytest.raises(InputError, match=message):
        trials_needed(CHESS.theta, event, target)


def test_a_search_that_outruns_its_budget_says_how_far_it_got():
    question = parse_question("y1 = 1 or max < 1", CHESS)
    with pytest.raises(InputError, match=r"up to [1-9]\d+, which is as far as"):
        first_reaching(CHESS, question, 0.9, steps=2e6)


def test_memory_does_not_grow_with_the_number_of_comparisons():
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="up to 100,000, which is the limit"):
            trials_needed(CHESS.theta, ",".join(["y2 > y1"] * 100), 0.9)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 20e6  # one array of 80,000 bounds for each comparison would be 64 MB
