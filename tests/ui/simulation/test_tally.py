import numpy as np
import pytest

from multinom_ui.simulation.tally import tally
from tests.helpers import CHESS, from_weights


@pytest.mark.parametrize("model", [CHESS, from_weights(5000, [1, 0, 1, 2, 3])])
def test_the_tally_counts_numpys_draws(model):
    counted = tally(model, 3000, rng=5)
    sample = np.random.default_rng(5).multinomial(model.n, model.theta[model.theta > 0], 3000)
    width = 3 if model is CHESS else 1
    matches = (sample[:, None, :width] == counted.outcomes[:, :width]).all(axis=2)
    assert matches.sum() > 1000
    assert counted.shares * counted.draws[:, None] == pytest.approx(
        matches.cumsum(axis=0)[counted.draws - 1]
    )


def test_a_tally_of_very_many_categories_draws_only_the_count_that_it_shows():
    found = tally(from_weights(10**9, [1] * 10_000), 10_000, rng=1)
    first = np.random.default_rng(1).binomial(10**9, 1e-4, 10_000)
    assert found.shares[-1].tolist() == [(first == y).mean() for y in found.outcomes[:, 0]]
    assert found.shares[-1].any()
