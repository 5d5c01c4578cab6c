"""What the Model tab charts: θ along one predictor, and the shares observed near it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from multinom_core.arrays import Floats, Ints
from multinom_core.logit.curves import Prediction, predict_with_limits
from multinom_core.logit.fit import Fit
from multinom_core.logit.residuals import equal_shares
from multinom_core.logit.variables import Variable
from multinom_ui.regression.profile import Profile, typical_profile

_CHUNK = 20_000
_MOST_DOTS = 12
_ENOUGH = 5_000  # groups, for observed shares that are steady


@dataclass(frozen=True)
class ObservedShares:
    """The categories' shares of `cases` at each of some `places`: values, or levels' positions."""

    places: Floats
    shares: Floats
    cases: Floats


@dataclass(frozen=True)
class FittedCurves:
    """θ at the predictor's `values`, while the other predictors are `held`."""

    predictor: str
    values: Floats | tuple[str, ...]
    categories: tuple[str, ...]
    fitted: Prediction
    observed: ObservedShares
    held: Profile


def fitted_curves(
    fit: Fit, predictor: str | None, at: Mapping[str, float | str] | None = None
) -> FittedCurves:
    """θ over the predictor's range, with the others as in `at` or else typical.

    With no predictor it is the one θ of the intercept-only model.
    """
    held = {
        n: value for n, value in {**typical_profile(fit), **(at or {})}.items() if n != predictor
    }
    everyone = Variable("", np.zeros(len(fit.patterns.totals)), ("all cases",))
    variable = next((each for each in fit.patterns.predictors if each.name == predictor), everyone)
    values = variable.levels or np.linspace(variable.values.min(), variable.values.max(), 120)
    fitted = predict_with_limits(fit, pd.DataFrame({variable.name: values, **held}))
    observed = _observed(fit, variable, _groups_like(fit, held))
    return FittedCurves(variable.name, values, fit.categories, fitted, observed, held)


def _groups_like(fit: Fit, held: Profile) -> Ints:
    """The groups at the held levels and, of those, the nearest to the held numbers.

    Distance is what a group's own numbers add to the logits, so an idle predictor costs no cases.
    """
    design, size = fit.design, len(fit.patterns.totals)
    matches, places = np.ones(size, bool), {}
    for variable in (each for each in fit.patterns.predictors if each.name in held):
        name, value = variable.name, held[variable.name]
        if variable.levels:
            matches &= variable.values == variable.levels.index(str(value))
        else:
            places[name] = float(value)
    if not places:
        return np.flatnonzero(matches)
    # The last coefficients are the slopes: of each logit, or the one set of proportional odds.
    slopes = np.atleast_2d(fit.scaled_beta)[:, 1 - len(design.terms) :]
    distance = np.zeros(size)
    for rows in np.array_split(np.arange(size), size // _CHUNK + 1):
        own = {name: values[rows] for name, values in fit.patterns.values.items()}
        change = design.matrix(own, len(rows)) - design.matrix(own | places, len(rows))
        distance[rows] = np.abs(slopes @ change[1:]).max(axis=0)
    if matches.any():
        matches &= distance <= np.quantile(distance[matches], min(1 / 3, _ENOUGH / matches.sum()))
    return np.flatnonzero(matches)


def _observed(fit: Fit, variable: Variable, groups: Ints) -> ObservedShares:
    values, counts = variable.values[groups], fit.patterns.counts[:, groups]
    totals = fit.patterns.totals[groups]
    distinct, bins = np.unique(values, return_inverse=True)
    if variable.levels is None and len(distinct) > _MOST_DOTS:
        parts = int(np.clip(totals.sum() // 15, 3, _MOST_DOTS))
        bins = equal_shares(np.bincount(bins, totals), parts)[bins]
    cases = np.bincount(bins, totals).astype(float)
    shares = np.array([np.bincount(bins, row) for row in counts]) / cases
    places = distinct if variable.levels else np.bincount(bins, values * totals) / cases
    return ObservedShares(places.astype(float), shares.T, cases)
