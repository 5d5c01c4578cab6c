import numpy as np
import pytest

from multinom_core import InputError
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


def test_a_tally_that_would_take_many_seconds_is_refused():
    with pytest.raises(InputError, match="Take fewer draws"):
        tally(from_weights(10**15, [1] * 10_000), 10_000)
