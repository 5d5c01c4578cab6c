"""The groups of the saturated model, which gives each of them its own θ.

They belong to the table and not to the model, so leaving out a predictor never lowers the deviance.
"""

from dataclasses import replace
from itertools import accumulate

import numpy as np
import pandas as pd

from multinom_core.arrays import Ints
from multinom_core.logit.groups import Groups, TableCases, crossed, numbered


def table_groups(cases: TableCases) -> Groups:
    """The table's own groups. They split the predictors' `patterns`, or else are the same.

    With a column of counts for each category, each row is a group. With a row for each cell, the
    table's other columns say which cells are one group. With a row for each case, nothing does.
    """
    patterns = cases.patterns
    if cases.layout == "cases":
        return patterns
    if cases.layout == "groups":
        keys = _row_key(cases)
    else:
        (response,), weights = cases.model.response, cases.model.weights
        others = cases.frame.drop(columns=[response, weights])
        keys = others.iloc[cases.rows, _classifying(others, cases.frame[response])]
        # A predictor tells no more groups apart, unless the model has merged its levels.
        whole = [variable.name for variable in patterns.predictors if not variable.merged]
        keys = keys.drop(columns=whole, errors="ignore")
    group = patterns.group_of_row
    for _, column in keys.items():
        group = crossed(group, numbered(column))
    if group.max() == patterns.group_of_row.max():
        return patterns
    groups = cases.grouped(group)
    return replace(groups, keys=keys.iloc[groups.members])


def _row_key(cases: TableCases) -> pd.DataFrame:
    """A column of labels that, with the predictors, tells the rows apart; or else their numbers."""
    pattern, last = cases.patterns.group_of_row, len(cases.rows) - 1
    if pattern.max() < last:
        for _, column in cases.frame.select_dtypes(["category", "str"]).items():
            labels = column.iloc[cases.rows]
            if crossed(pattern, numbered(labels)).max() == last:
                return labels.to_frame()
    return pd.DataFrame({"row": cases.rows + 1})


def _classifying(others: pd.DataFrame, response: pd.Series) -> list[int]:
    """The positions of the columns that a table of cells is classified by.

    A column that only numbers the cells, or codes the response, has no value that goes with two
    categories. One that restates the cells, such as a percentage, tells no two cells apart that
    the rest do not. It tends to have many values, so the columns with most are tried first.
    """
    category = numbered(response)
    codes = {place: numbered(column) for place, (_, column) in enumerate(others.items())}
    shared = [place for place, each in codes.items() if crossed(each, category).max() > each.max()]
    shared.sort(key=lambda place: codes[place].max())
    # cells[k] numbers the cells that the response and the first k of these columns tell apart.
    cells = list(accumulate((codes[place] for place in shared), crossed, initial=category))
    needed: list[int] = []
    by_needed: Ints = np.zeros_like(category)
    for k in reversed(range(len(shared))):
        if crossed(cells[k], by_needed).max() < cells[-1].max():
            needed.append(shared[k])
            by_needed = crossed(by_needed, codes[shared[k]])
    return sorted(needed)
