"""Whether simulated counts fit a pmf."""

import numpy as np
from scipy import stats


def fit_p_value(observed, expected):
    """Pearson's test, with the rare outcomes as one."""
    common = expected > 10
    pooled = (np.append(each[common], each[~common].sum()) for each in (observed, expected))
    return stats.chisquare(*pooled, sum_check=False).pvalue
