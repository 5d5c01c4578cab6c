"""The data before any model: the response's counts at each value of a predictor."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from multinom_core.levels import number_text
from multinom_core.logit.groups import TableCases
from multinom_core.logit.residuals import equal_shares
from multinom_core.logit.variables import position_of

_MOST_VALUES = 12


@dataclass(frozen=True, eq=False)
class CrossTable:
    """A row for each value of a predictor, and a column for each category."""

    counts: pd.DataFrame

    @property
    def percentages(self) -> pd.DataFrame:
        """Each row's counts, as percentages of its total."""
        return 100 * self.counts.div(self.counts.sum(axis="columns"), axis="index")


def cross_tabulate(cases: TableCases, predictor: str) -> CrossTable:
    """Count the cases. Many numbers are pooled into up to six ranges of about equal size."""
    groups = cases.patterns
    variable = groups.predictors[position_of(predictor, tuple(groups.values), "a predictor")]
    distinct, rank = np.unique(variable.values, return_inverse=True)
    row = np.arange(len(distinct))
    if variable.levels is None and len(distinct) > _MOST_VALUES:
        row = equal_shares(np.bincount(rank, groups.totals), _MOST_VALUES // 2)
    ranges = (np.unique(distinct[row == each][[0, -1]]) for each in range(row[-1] + 1))
    labels = variable.levels or [" to ".join(map(number_text, ends)) for ends in ranges]
    counts = np.array([np.bincount(row[rank], each) for each in groups.counts], dtype=np.int64)
    return CrossTable(pd.DataFrame(counts.T, pd.Index(labels, name=predictor), [*cases.categories]))
