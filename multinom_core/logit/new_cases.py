"""Predictions for a table of new cases."""

import numpy as np
import pandas as pd

from multinom_core.errors import InputError, counted, quote, quote_all
from multinom_core.logit.curves import predict_with_limits
from multinom_core.logit.fit import Fit


def predict_cases(fit: Fit, frame: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """The frame with each category's θ and its 95% limits, and notes on rows to be wary of.

    A row with a missing predictor gets no prediction. A value that the model cannot take, such as
    a new level, is refused with its row.
    """
    names, notes = list(fit.design.levels), []
    if absent := [name for name in names if name not in frame]:
        raise InputError(
            f"The new cases have no column {quote_all(absent)}. They need {quote_all(names)}."
        )
    has_gap = frame[names].isna().any(axis="columns").to_numpy()
    if has_gap.all():
        raise InputError(f"No new case has a value for each of {quote_all(names)}. Fill them in.")
    if has_gap.any():
        notes.append(
            f"No prediction for {counted(int(has_gap.sum()), 'row')} with missing cells, the "
            f"first being data row {has_gap.argmax() + 1:,}."
        )
    prediction = predict_with_limits(fit, frame, rows=np.flatnonzero(~has_gap))
    for variable in (each for each in fit.patterns.predictors if each.levels is None):
        low, high = variable.values.min(), variable.values.max()
        values = pd.to_numeric(frame[variable.name][~has_gap].astype(object))
        if beyond := int((~values.between(low, high)).sum()):
            notes.append(
                f"The data have {quote(variable.name)} from {low:.12g} to {high:.12g} only, so "
                f"the fit is extrapolated for {counted(beyond, 'row')}."
            )
    ends = {"": prediction.theta, " lower": prediction.lower, " upper": prediction.upper}
    columns = {
        f"P({category}){end}": values[:, j]
        for j, category in enumerate(fit.categories)
        for end, values in ends.items()
        if values is not None
    }
    added = pd.DataFrame(columns, np.flatnonzero(~has_gap)).reindex(range(len(frame)))
    return pd.concat([frame, added.set_axis(frame.index)], axis=1), notes
