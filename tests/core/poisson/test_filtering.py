import math

import numpy as np
import pytest
from scipy import stats

from multinom_core import condition_on_total, filter_on_total
from tests.core.poisson.fitting import fit_p_value
from tests.helpers import CHESS

RATES = [4.8, 4.2, 3.0]


def test_the_draws_are_real_poisson_draws_really_filtered():
    draws = filter_on_total(RATES, 12, rng=5)
    expected = np.random.default_rng(5).poisson(RATES, draws.counts.shape)
    assert (draws.counts == expected).all()
    assert draws.kept.tolist() == np.flatnonzero(expected.sum(axis=1) == 12).tolist()


@pytest.mark.parametrize(("rates", "n"), [(RATES, 12), ([7.2, 6.3, 4.5], 12), ([1, 2, 1, 0.5], 6)])
def test_kept_draws_follow_the_multinomial_over_many_seeds(rates, n):
    outcomes = condition_on_total(rates, n).support()
    pmf = stats.multinomial.pmf(outcomes, n, np.array(rates) / sum(rates))
    p_values = []
    for seed in range(30):
        draws = filter_on_total(rates, n, rng=seed)
        observed = (draws.counts[draws.kept][:, None] == outcomes).all(axis=2).sum(axis=0)
        p_values.append(fit_p_value(observed, pmf * len(draws.kept)))
    assert stats.kstest(p_values, "uniform").pvalue > 0.01


def test_doubling_every_rate_changes_the_share_kept_and_not_the_shape():
    draws = filter_on_total([9.6, 8.4, 6], 12, CHESS.labels, rng=1)
    assert draws.distribution == CHESS
    assert math.exp(draws.log_keep_probability) == pytest.approx(stats.poisson.pmf(12, 24))


def test_a_hopeless_total_ends_with_nothing_kept():
    draws = filter_on_total(RATES, 900, rng=1)
    assert (draws.kept.size, draws.has_enough) == (0, False)
