"""Observed counts beside fitted ones."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from multinom_core.arrays import Floats, Ints
from multinom_core.logit.fit import Fit
from multinom_core.logit.groups import Groups

_MOST_CELLS = 600


@dataclass(frozen=True, eq=False)
class Classification:
    """`table` counts the cases by observed category (rows) and likeliest category (columns).

    `accuracy` is the share on its diagonal, and `baseline` that of the commonest category.
    """

    table: pd.DataFrame
    accuracy: float
    baseline: float


def classify(fit: Fit) -> Classification:
    """Give each case its likeliest category."""
    names, likeliest = list(fit.categories), fit.fitted_theta.round(10).argmax(axis=0)
    table = np.array([np.bincount(likeliest, row, len(names)) for row in fit.groups.counts])
    right, commonest = np.array([table.trace(), table.sum(axis=1).max()]) / table.sum()
    return Classification(pd.DataFrame(table, names, names), float(right), float(commonest))


def is_pooled(fit: Fit) -> bool:
    """Whether the groups are too small or too many for their own residuals to be read."""
    return fit.groups.counts.size > _MOST_CELLS or float(np.median(fit.groups.totals)) < 5


def residuals(fit: Fit) -> pd.DataFrame:
    """Cells with their group, category, observed and fitted counts, and Pearson residual.

    If the fit `is_pooled`, a category's cells are tenths of the cases, in order of its fitted θ.
    """
    groups, theta = fit.groups, fit.fitted_theta
    if is_pooled(fit):
        rows = [
            row
            for category, own, counts in zip(fit.categories, theta, groups.counts, strict=True)
            for row in _tenths(category, own, counts, groups.totals)
        ]
    else:
        rows = [
            (group_name(groups, i), category, groups.counts[j, i], theta[j, i] * groups.totals[i])
            for i in groups.in_order()
            for j, category in enumerate(fit.categories)
        ]
    cells = pd.DataFrame(rows, columns=["group", "category", "observed", "fitted"])
    spread = np.sqrt(cells["fitted"].clip(lower=1e-300))
    return cells.assign(residual=(cells["observed"] - cells["fitted"]) / spread)


def with_fitted(fit: Fit, frame: pd.DataFrame) -> pd.DataFrame:
    """The frame that was fitted, and a column of θ for each category. Unused rows have none."""
    theta = np.full((len(frame), len(fit.categories)), np.nan)
    theta[fit.cases.rows] = fit.fitted_theta.T[fit.groups.group_of_row]
    names = [f"P({category})" for category in fit.categories]
    return pd.concat([frame, pd.DataFrame(theta, frame.index, names)], axis=1)


def equal_shares(cases: Floats | Ints, parts: int) -> Ints:
    """Number runs of neighbours from 0, so that at most `parts` runs have about equal cases."""
    middles = (np.cumsum(cases) - cases / 2) / cases.sum()
    return np.unique((middles * parts).astype(int), return_inverse=True)[1]


def group_name(groups: Groups, i: int) -> str:
    """What tells this group from the others."""
    parts = [
        v.levels[v.codes[i]] if v.levels else f"{v.name} = {v.values[i]:.10g}"
        for v in groups.predictors
    ]
    if groups.keys is not None:
        parts += [f"{name} = {column.iloc[i]}" for name, column in groups.keys.items()]
    return ", ".join(parts) or "all cases"


def _tenths(
    category: str, theta: Floats, counts: Floats, totals: Floats
) -> list[tuple[str, str, float, float]]:
    distinct, rank = np.unique(theta, return_inverse=True)
    tenth = equal_shares(np.bincount(rank, totals), 10)
    observed, fitted = (np.bincount(tenth[rank], each) for each in (counts, theta * totals))
    ends = [distinct[tenth == t][[0, -1]] for t in range(len(observed))]
    return [
        (f"θ from {low:.2g} to {high:.2g}", category, observed[t], fitted[t])
        for t, (low, high) in enumerate(ends)
    ]
