import numpy as np
import pytest
from scipy import stats

from multinom_core import InputError, Multinomial, convergence
from tests.helpers import CHESS


def test_the_estimate_is_the_running_share_of_numpys_draws():
    run = convergence(CHESS, "(7, 2, 3)", draws=200_000, rng=999)
    sample = np.random.default_rng(999).multinomial(12, [0.4, 0.35, 0.25], 200_000)
    hits = (sample == [7, 2, 3]).all(axis=1).cumsum()[run.draws - 1]
    assert run.hits.tolist() == hits.tolist()
    assert run.estimate == hits[-1] / 200_000
    assert run.exact == pytest.approx(0.02483712)


@pytest.mark.parametrize("chance", [1e-5, 0.02483712, 0.45, 0.999, 1.0, 0.0])
def test_the_band_is_made_of_binomial_quantiles(chance):
    run = convergence(Multinomial(1, [chance, 1 - chance]), "(1, 0)", draws=100_000, rng=1)
    for edge, level in ((run.lower, 0.025), (run.upper, 0.975)):
        assert edge * run.draws == pytest.approx(stats.binom.ppf(level, run.draws, chance))


@pytest.mark.parametrize(
    ("event", "draws", "cause"),
    [
        ("(7, 2, 2)", 10, "add up to 11, not 12"),
        ("(7, 5)", 10, "3 counts"),
        ("(1.5, 2, 3)", 10, "“1.5”"),
        ("(7, 2, 3)", 0, "“0”"),
        ("(7, 2, 3)", 10**9, "10,000,000"),
    ],
)
def test_bad_input_is_named(event, draws, cause):
    with pytest.raises(InputError, match=cause):
        convergence(CHESS, event, draws)
