"""All three layouts as one: cases, which are then counted by group and category."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from multinom_core.arrays import Bools, Floats, Ints
from multinom_core.errors import InputError, counted, quote, quote_all
from multinom_core.logit.recoding import recoded, rows_with
from multinom_core.logit.variables import (
    Variable,
    as_categories,
    as_counts,
    as_predictor,
    column_of,
)

if TYPE_CHECKING:
    from multinom_core.logit.model import LogitModel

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
    `unseen` are the categories that were asked for, but have no cases.
    """

    frame: pd.DataFrame
    model: "LogitModel"
    rows: Ints
    categories: tuple[str, ...]
    unseen: tuple[str, ...]
    category: Ints
    counts: Floats
    predictors: tuple[Variable, ...]
    notes: tuple[str, ...]

    @property
    def layout(self) -> str:
        """Whether the rows are "cases", "cells" or "groups"."""
        if self.model.has_count_columns:
            return "groups"
        return "cases" if self.model.weights is None else "cells"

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


def read_cases(frame: pd.DataFrame, model: "LogitModel", within: Ints | None = None) -> TableCases:
    """Read the columns in their roles, leaving out rows with a missing cell.

    `within` has the positions of the rows that may be used, if not all.
    """
    _check_roles(model)
    response, weights, trials = model.response, model.weights, model.trials
    is_wide = model.has_count_columns
    labels = [] if is_wide else [as_categories(column_of(frame, response[0]))]
    count_names = response if is_wide else () if weights is None else (weights,)
    counters = [as_counts(column_of(frame, name)) for name in count_names]
    if trials is not None:
        counters.insert(0, _the_rest(as_counts(column_of(frame, trials)), counters))
    scored = [name for name, transform in model.transforms if transform == "score"]
    has_levels = {*model.categorical, *scored, *dict(model.merges + model.orders)}
    variables = [as_predictor(column_of(frame, n), n in has_levels) for n in model.predictors]

    chosen, notes = rows_with(frame, dict(model.only))
    if within is not None:
        chosen &= np.isin(np.arange(len(frame)), within)
    rows, gap_notes = _usable_rows(chosen, [*labels, *counters, *variables], counters)
    counts = np.array([v.values[rows] for v in counters]) if counters else np.ones((1, len(rows)))
    if is_wide:
        names = tuple(map(str, response if trials is None else [THE_REST, *response]))
        seen = np.flatnonzero(counts.any(axis=1))
        counts, outcome = counts[seen], Variable("the response", seen[:, None], names)
    else:
        outcome = Variable(labels[0].name, labels[0].codes[rows], labels[0].levels)
    outcome = recoded(outcome, model.merges, model.orders, *model.response_names)
    used = outcome.without_unused_levels()
    categories = used.levels or ()
    _check_categories(categories, used.name, counts.sum() if labels else 0)
    asked_for = dict(model.only).get(outcome.name, outcome.levels or ())
    unseen = {outcome.merged.get(name, name) for name in asked_for}.difference(categories)
    unseen_in_order = tuple(name for name in outcome.levels or () if name in unseen)
    notes += gap_notes
    if unseen_in_order:
        notes.append(f"Left out of the response for having no cases: {quote_all(unseen_in_order)}.")
    if len(rows) < len(frame):
        variables = [variable.take(rows) for variable in variables]
    variables = [recoded(each, model.merges, model.orders, each.name) for each in variables]
    return TableCases(
        frame.copy(deep=False),  # pandas copies on write, so later edits do not reach the fit
        model,
        rows,
        categories,
        unseen_in_order,
        used.codes,
        counts.astype(float, copy=False),
        tuple(variable.without_unused_levels() for variable in variables),
        tuple(notes),
    )


def _check_roles(model: "LogitModel") -> None:
    response, weights, trials = model.response, model.weights, model.trials
    if not response:
        raise InputError("Choose a response: one column of categories, or several of counts.")
    if weights is not None and model.has_count_columns:
        raise InputError(f"The response is already counts, so leave out {quote(weights)}.")
    if trials is not None and THE_REST in response:
        raise InputError(f"{quote(THE_REST)} names the trials left over. Rename that column.")
    for name in model.columns:
        if model.columns.count(name) > 1:
            raise InputError(f"{quote(name)} is used twice in the model. Give it one role.")
    with_levels = [name for name, _ in model.merges + model.orders]
    choices = {
        "categorical": model.categorical,
        "transformed": dict(model.transforms),
        "merged or ordered": [name for name in with_levels if name not in model.response_names],
    }
    for choice, names in choices.items():
        for name in set(names).difference(model.predictors):
            raise InputError(f"{quote(name)} is not a predictor, so it cannot be {choice}.")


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


def _usable_rows(
    chosen: Bools, used: list[Variable], counters: list[Variable]
) -> tuple[Ints, list[str]]:
    """The chosen rows that are complete and hold at least one case, and a note on the others."""
    notes = []
    gaps = {variable.name: variable.missing & chosen for variable in used}
    has_gap = np.logical_or.reduce(list(gaps.values()))
    usable = chosen & ~has_gap
    if has_gap.any():
        where = ", ".join(
            f"{gap.sum():,} in {quote(name)}" for name, gap in gaps.items() if gap.any()
        )
        notes.append(f"Left out {counted(int(has_gap.sum()), 'row')} with missing cells: {where}.")
    if counters:
        usable &= np.sum([counter.values for counter in counters], axis=0) > 0
    if not usable.any():
        raise InputError(" ".join([*notes, "No cases are left to fit. Choose other columns."]))
    return np.flatnonzero(usable), notes
