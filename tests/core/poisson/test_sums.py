import numpy as np
import pytest
from scipy import stats

from multinom_core.poisson.sums import poisson_sum
from tests.core.poisson.fitting import fit_p_value


@pytest.mark.parametrize("rates", [[4.8, 4.2], [0, 3], [1e-3, 2e-3], [9000, 0.5]])
def test_a_convolution_of_poissons_is_poisson(rates):
    added = poisson_sum(rates, rng=3)
    expected = stats.poisson.pmf(np.arange(len(added.poisson)), sum(rates))
    assert added.convolution == pytest.approx(expected, rel=1e-9, abs=1e-200)
    assert added.poisson == pytest.approx(expected, rel=1e-9, abs=1e-200)
    assert added.convolution.sum() == pytest.approx(1, abs=1e-12)


def test_simulated_sums_add_two_real_draws():
    added = poisson_sum([4.8, 4.2], rng=3)
    sums = np.random.default_rng(3).poisson([4.8, 4.2], (10_000, 2)).sum(axis=1)
    assert added.shares(500)[9] == (sums[:500] == 9).sum() / 10_000
    assert fit_p_value(10_000 * added.shares(10_000), 10_000 * added.poisson) > 0.01
