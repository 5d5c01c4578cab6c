"""A value for each predictor, at which the fit is charted or a prediction is made."""

import math

import numpy as np

from multinom_core.logit.fit import Fit
from multinom_core.logit.variables import Variable

Profile = dict[str, float | str]


def typical_profile(fit: Fit) -> Profile:
    """Each number at its mean over the cases, and each label at its commonest level."""
    cases = fit.patterns.totals
    return {
        variable.name: variable.levels[np.bincount(variable.codes, cases).argmax()]
        if variable.levels
        else float(np.average(variable.values, weights=cases))
        for variable in fit.patterns.predictors
    }


def outside_the_data(fit: Fit, profile: Profile) -> dict[str, tuple[float, float]]:
    """The observed range of each number that the profile takes beyond it."""
    numbers = (each for each in fit.patterns.predictors if each.levels is None)
    ranges = {each.name: (float(each.values.min()), float(each.values.max())) for each in numbers}
    return {n: (lo, hi) for n, (lo, hi) in ranges.items() if not lo <= float(profile[n]) <= hi}


def steps(fit: Fit) -> dict[str, float]:
    """A change in each predictor that is worth quoting: 1, or else a power of ten."""
    return {variable.name: _step(variable) for variable in fit.patterns.predictors}


def _step(variable: Variable) -> float:
    """1, unless the middle half of the values spans under 0.4 or over 100."""
    low, high = np.quantile(variable.values, [0.25, 0.75], method="nearest")
    span = float(high - low or np.ptp(variable.values))
    return 1.0 if variable.levels or 0.4 <= span <= 100 else 10.0 ** math.floor(math.log10(span))
