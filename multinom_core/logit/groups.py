"""All three layouts as one: cases, which are then counted by group and category."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from multinom_core.arrays import Floats, Ints
from multinom_core.errors import InputError, counted, quote, quote_all
from multinom_core.logit.variables import (
    Variable,
    as_categories,
    as_counts,
    as_predictor,
    column_of,
)

MAX_RESPONSE_CATEGORIES = 50
THE_REST = "the rest"  # the category of the trials that no column counts


@dataclass(frozen=True)
class Groups:
    """`counts` has a row for each category and a column for each group.

    Of the rows used, `group_of_row` is the group that each is in, and `members` has one from each
    group. `keys` are the columns, if any, that tell groups with the same predictors apart.
    """

    counts: Floats
    predictors: tuple[Variable, ...]
    group_of_row: Ints
    members: Ints
    keys: pd.DataFrame | None = None

    @cached_property
    def totals(self) -> Floats:
        """The number of cases in each group."""
        return self.counts.sum(axis=0)

    @property
    def values(self) -> dict[str, Any]:
        """Each predictor's value in each group. A level is given as its position."""
        return {variable.name: variable.values for variable in self.predictors}

    def in_order(self) -> Ints:
        """The groups' positions, by their predictors and then by their rows."""
        return np.lexsort([self.members, *reversed(self.values.values())])


@dataclass(frozen=True)
class TableCases:
    """The `rows` of a frame that a model can use, and the cases that they stand for.

    A row has `counts` cases of each `category` that it holds. Both arrays broadcast to a column
    for each row, with one entry for a case or a cell, and an entry a category for a group.
    """

    frame: pd.DataFrame
    response: list[str]
    weights: str | None
    rows: Ints
    categories: tuple[str, ...]
    category: Ints
    counts: Floats
    predictors: tuple[Variable, ...]
    notes: tuple[str, ...]

    @property
    def layout(self) -> str:
        """Whether the rows are "cases", "cells" or "groups"."""
        return "groups" if len(self.counts) > 1 else "cases" if self.weights is None else "cells"

    def grouped(self, group: Ints) -> Groups:
        """Count the cases, given each row's group, numbered in order of appearance."""
        size = int(group.max()) + 1
        cell = self.category * size + group
        counts = np.bincount(cell.ravel(), self.counts.ravel(), len(self.categories) * size)
        members = np.empty(size, dtype=np.int64)
        members[group] = np.arange(len(group))
        predictors = tuple(v.take(members) if size < len(group) else v for v in self.predictors)
        return Groups(
            counts.reshape(-1, size).astype(float, copy=False), predictors, group, members
        )

    @cached_property
    def patterns(self) -> Groups:
        """A group for each distinct pattern of the predictors, which is all that a fit needs."""
        group = np.zeros(len(self.rows), dtype=np.int64)
        for variable in self.predictors:
            if group[-1] < len(group) - 1:  # or else every row is a group already
                group = crossed(group, pd.factorize(variable.values)[0])
        return self.grouped(group)


def numbered(values: Any) -> Ints:
    """Number the distinct values from 0, in order of appearance. Missing is a value too."""
    return pd.factorize(values, use_na_sentinel=False)[0]


def crossed(first: Ints, second: Ints) -> Ints:
    """Number the distinct pairs of two such numberings."""
    return numbered(first * (second.max() + 1) + second) if first.any() else second


def read_cases(
    frame: pd.DataFrame,
    response: list[str],
    predictors: Sequence[str],
    weights: str | None,
    trials: str | None,
    categorical: Collection[str],
) -> TableCases:
    """Read the columns in their roles, leaving out rows with a missing cell."""
    _check_roles(response, predictors, weights, trials)
    is_wide = len(response) > 1 or trials is not None
    labels = [] if is_wide else [as_categories(column_of(frame, response[0]))]
    count_names = response if is_wide else [] if weights is None else [weights]
    counters = [as_counts(column_of(frame, name)) for name in count_names]
    if trials is not None:
        counters.insert(0, _the_rest(as_counts(column_of(frame, trials)), counters))
    variables = [as_predictor(column_of(frame, name), name in categorical) for name in predictors]

    rows, notes = _usable_rows([*labels, *counters, *variables], counters)
    counts = np.array([v.values[rows] for v in counters]) if counters else np.ones((1, len(rows)))
    if is_wide:
        names = tuple(map(str, response if trials is None else [THE_REST, *response]))
        seen = np.flatnonzero(counts.any(axis=1))
        counts, outcome = counts[seen], Variable("the response", seen[:, None], names)
    else:
        outcome = Variable(labels[0].name, labels[0].codes[rows], labels[0].levels)
    used = outcome.without_unused_levels()
    categories = used.levels or ()
    _check_categories(categories, used.name, counts.sum() if labels else 0)
    if unseen := [name for name in outcome.levels or () if name not in categories]:
        notes.append(f"Left out of the response for having no cases: {quote_all(unseen)}.")
    if len(rows) < len(frame):
        variables = [variable.take(rows) for variable in variables]
    return TableCases(
        frame.copy(deep=False),  # pandas copies on write, so later edits do not reach the fit
        response,
        weights,
        rows,
        categories,
        used.codes,
        counts.astype(float, copy=False),
        tuple(variable.without_unused_levels() for variable in variables),
        tuple(notes),
    )


def _check_roles(
    response: list[str], predictors: Sequence[str], weights: str | None, trials: str | None
) -> None:
    if not response:
        raise InputError("Choose a response: one column of categories, or several of counts.")
    if weights is not None and (len(response) > 1 or trials is not None):
        raise InputError(f"The response is already counts, so leave out {quote(weights)}.")
    if trials is not None and THE_REST in response:
        raise InputError(f"{quote(THE_REST)} names the trials left over. Rename that column.")
    used = [name for name in (*response, *predictors, weights, trials) if name is not None]
    for name in used:
        if used.count(name) > 1:
            raise InputError(f"{quote(name)} is used twice in the model. Give it one role.")


def _the_rest(trials: Variable, counters: list[Variable]) -> Variable:
    """What the counts leave of each row's trials. It is missing only where the trials are."""
    counted_cases = np.nansum([each.values for each in counters], axis=0)
    if (too_many := counted_cases > trials.values).any():
        row = too_many.argmax()
        raise InputError(
            f"Data row {row + 1:,} counts {counted_cases[row]:,.0f} cases, but its "
            f"{quote(trials.name)} is {trials.values[row]:,.0f}. Correct that row, or choose "
            "another column as the number of cases."
        )
    return Variable(trials.name, trials.values - counted_cases)


def _check_categories(categories: tuple[str, ...], name: str, labelled_cases: float) -> None:
    if len(categories) > MAX_RESPONSE_CATEGORIES:
        raise InputError(
            f"{quote(name)} has {len(categories):,} different values; a response can have "
            f"{MAX_RESPONSE_CATEGORIES}. Choose a column of categories, not a measurement or an ID."
        )
    if len(categories) < 2:
        raise InputError(
            f"Every case is {quote(categories[0])}, so there is nothing to explain. "
            "Choose a response with at least two categories."
        )
    if 3 < len(categories) == labelled_cases:
        raise InputError(
            f"Every case has its own value of {quote(name)}, as an ID would. "
            "Choose a column of categories."
        )


def _usable_rows(used: list[Variable], counters: list[Variable]) -> tuple[Ints, list[str]]:
    """The rows that are complete and hold at least one case, and a note on the others."""
    notes = []
    gaps = {variable.name: variable.missing for variable in used}
    usable = ~np.logical_or.reduce(list(gaps.values()))
    if not usable.all():
        where = ", ".join(
            f"{gap.sum():,} in {quote(name)}" for name, gap in gaps.items() if gap.any()
        )
        notes.append(
            f"Left out {counted(int((~usable).sum()), 'row')} with missing cells: {where}."
        )
    if counters:
        usable &= np.sum([counter.values for counter in counters], axis=0) > 0
    if not usable.any():
        raise InputError(" ".join([*notes, "No cases are left to fit. Choose other columns."]))
    return np.flatnonzero(usable), notes
