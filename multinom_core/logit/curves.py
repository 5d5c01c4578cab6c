"""How the fitted probabilities change with one predictor while the others hold still."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from multinom_core.arrays import Floats
from multinom_core.logit.fit import LogitFit


@dataclass(frozen=True)
class Curves:
    """`theta` has a row for each of the predictor's `values` and a column for each category."""

    predictor: str
    values: Floats | tuple[str, ...]
    categories: tuple[str, ...]
    theta: Floats
    held: dict[str, float | str]


def fitted_curves(fit: LogitFit, predictor: str | None) -> Curves:
    """θ over the predictor's range, with other numbers at their mean and labels at their commonest.

    With no predictor it is the one θ of the intercept-only model.
    """
    cases = fit.groups.counts.sum(axis=0)
    held: dict[str, float | str] = {}
    values: Floats | tuple[str, ...] = ("all cases",)
    for variable in fit.groups.predictors:
        if variable.name == predictor:
            values = variable.levels or np.linspace(
                variable.values.min(), variable.values.max(), 120
            )
        elif variable.levels is None:
            held[variable.name] = float(np.average(variable.values, weights=cases))
        else:
            commonest = np.bincount(variable.values.astype(np.int64), cases).argmax()
            held[variable.name] = variable.levels[commonest]
    theta = fit.predict(pd.DataFrame({predictor or "": values, **held})).to_numpy()
    return Curves(predictor or "", values, fit.categories, theta, held)
