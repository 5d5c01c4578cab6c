import numpy as np
import pytest
from scipy import stats

from multinom_core import Multinomial
from multinom_ui.plotting.windows import mass_window, whole_window


def test_the_whole_window_keeps_impossible_outcomes():
    window = whole_window(Multinomial(2, [0.5, 0.5, 0]))
    assert window.pmf == pytest.approx([0, 0, 0.25, 0, 0.5, 0.25])


@pytest.mark.parametrize("n", [0, 5, 200, 201, 10**4, 10**9, 10**15])
@pytest.mark.parametrize("chance", [0.3, 1e-9, 1])
def test_a_window_is_small_and_holds_the_mass(n, chance):
    counts = mass_window(Multinomial(n, [chance, 1 - chance]), 201).outcomes[:, 0]
    assert len(counts) <= 201
    below, above = stats.binom.cdf(counts[0] - 1, n, chance), stats.binom.sf(counts[-1], n, chance)
    assert below + above < 1e-4


def test_a_thin_ridge_is_not_missed_by_a_coarse_grid():
    window = mass_window(Multinomial(10**6, [0.3, 0.7, 0]), 81)
    assert np.count_nonzero(window.pmf) > 70
