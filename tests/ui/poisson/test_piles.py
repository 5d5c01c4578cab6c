import numpy as np
import pytest
from scipy import stats

from multinom_core import filter_on_total
from multinom_ui.poisson.piles import Pile, correlation, distance
from tests.helpers import CHESS

DRAWS = filter_on_total([4.8, 4.2, 3], 12, rng=5)


@pytest.mark.parametrize("moment", [100, 5000])
def test_the_live_figures_are_those_of_the_draws_so_far(moment):
    pile, made = Pile(DRAWS, [0, 1]), DRAWS.counts[:moment]
    kept = made[made.sum(axis=1) == 12]
    landed = (kept[:, None] == pile.outcomes).all(axis=2).sum(axis=0)
    gaps = landed / len(kept) - stats.multinomial.pmf(pile.outcomes, 12, CHESS.theta)
    assert pile.shares(len(kept)) * len(DRAWS.kept) == pytest.approx(landed)
    assert distance([pile], len(kept))[0] == pytest.approx(np.abs(gaps).sum() / 2)
    assert correlation(made[:, :2]) == pytest.approx(np.corrcoef(made.T)[0, 1])
    assert np.isnan(correlation(made[:1, :2]))
    assert np.isnan(correlation(made[:0, :2]))


@pytest.mark.parametrize("kept", [4, 35, 2300])
def test_the_distance_by_chance_is_that_of_true_multinomial_draws(kept):
    pile = Pile(DRAWS, [0, 1])
    shares = np.random.default_rng(0).multinomial(kept, pile.pmf, 2000) / kept
    expected = np.abs(shares - pile.pmf).sum(axis=1).mean() / 2
    assert distance([pile], kept)[1] == pytest.approx(expected, rel=0.1)
