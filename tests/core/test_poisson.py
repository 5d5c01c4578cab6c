import math

import numpy as np
import pytest
from scipy import stats

from multinom_core import InputError, condition_on_total, filter_on_total
from tests.helpers import CHESS

RATES = [4.8, 4.2, 3.0]


def test_conditioning_divides_the_joint_pmf_by_the_totals():
    outcomes = CHESS.support()
    expected = stats.poisson.pmf(outcomes, [2, 7, 0.5]).prod(axis=1) / stats.poisson.pmf(12, 9.5)
    assert condition_on_total([2, 7, 0.5], 12).pmf(outcomes) == pytest.approx(expected, rel=1e-12)


def test_the_draws_are_real_poisson_draws_really_filtered():
    draws = filter_on_total(RATES, 12, rng=5)
    expected = np.random.default_rng(5).poisson(RATES, draws.counts.shape)
    assert (draws.counts == expected).all()
    assert draws.kept.tolist() == np.flatnonzero(expected.sum(axis=1) == 12).tolist()
    assert math.exp(draws.log_keep_probability) == pytest.approx(0.114367915509447, rel=1e-13)


def test_the_pile_grows_into_the_multinomial():
    draws, outcomes = filter_on_total(RATES, 12, rng=5), CHESS.support()
    early, final = draws.pile([0, 1], outcomes, np.array([100, len(draws.counts)]))
    assert (early <= final).all()
    expected = stats.multinomial(12, CHESS.theta).pmf(outcomes)
    common = expected > 0.003
    observed, expected = (np.append(p[common], p[~common].sum()) for p in (final, expected))
    assert stats.chisquare(observed * len(draws.kept), expected * len(draws.kept)).pvalue > 0.01


def test_a_hopeless_total_ends_with_nothing_kept():
    assert filter_on_total(RATES, 900, rng=1).kept.size == 0


@pytest.mark.parametrize(
    ("rates", "total", "cause"),
    [([1, -1], 2, "-1"), ([0, 0], 2, "every"), (RATES, 1001, "1,000"), ([1] * 51, 5, "50")],
)
def test_bad_input_is_named(rates, total, cause):
    with pytest.raises(InputError, match=cause):
        filter_on_total(rates, total)
