import math

import numpy as np
import pytest
from scipy import stats

from multinom_ui.plotting.normal import normal_curve, normal_ellipse
from tests.helpers import CHESS


def test_the_normal_curve_and_ellipse_agree_with_scipy():
    counts, density = normal_curve(CHESS, 0)
    assert density == pytest.approx(stats.norm.pdf(counts, 4.8, math.sqrt(2.88)))
    gaps = normal_ellipse(CHESS, 0.95)[:, :2] - [4.8, 4.2]
    distances = (gaps @ np.linalg.inv([[2.88, -1.68], [-1.68, 2.73]]) * gaps).sum(axis=1)
    assert distances == pytest.approx(stats.chi2.ppf(0.95, 2))
