"""All three layouts as one: a row of counts for each distinct pattern of the predictors."""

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

    `rows` are the frame's rows that were used, and `group_of_row` is the group that each is in.
    """

    categories: tuple[str, ...]
    counts: Floats
    predictors: tuple[Variable, ...]
    notes: tuple[str, ...]
    rows: Ints
    group_of_row: Ints

    @cached_property
    def totals(self) -> Floats:
        """The number of cases in each group."""
        return self.counts.sum(axis=0)

    @property
    def values(self) -> dict[str, Any]:
        """Each predictor's value in each group. A level is given as its position."""
        return {variable.name: variable.values for variable in self.predictors}

    @cached_property
    def steps(self) -> dict[str, float]:
        """A change in each predictor that is worth quoting: 1, or else a power of ten."""
        return {variable.name: variable.step() for variable in self.predictors}

    @property
    def commonest(self) -> str:
        """The category with the most cases."""
        return self.categories[self.counts.sum(axis=1).argmax()]

    @property
    def are_large(self) -> bool:
        """Whether four groups in five have enough cases for a χ² test of the fit."""
        return bool((self.totals >= max(10, 2 * len(self.categories))).mean() >= 0.8)

    def describe(self, group: int) -> str:
        """A group's predictor values."""
        values = (
            v.levels[v.codes[group]] if v.levels else f"{v.name} = {v.values[group]:.10g}"
            for v in self.predictors
        )
        return ", ".join(values) or "all cases"


def equal_shares(cases: Floats | Ints, parts: int) -> Ints:
    """Number runs of neighbours from 0, so that at most `parts` runs have about equal cases."""
    middles = (np.cumsum(cases) - cases / 2) / cases.sum()
    return np.unique((middles * parts).astype(int), return_inverse=True)[1]


def group_cases(
    frame: pd.DataFrame,
    response: str | Sequence[str],
    predictors: Sequence[str],
    weights: str | None,
    trials: str | None,
    categorical: Collection[str],
) -> Groups:
    """Count the cases of each category in each group, leaving out rows with a missing cell."""
    names = [response] if isinstance(response, str) else list(response)
    _check_roles(names, predictors, weights, trials)
    label = (
        as_categories(column_of(frame, names[0])) if len(names) == 1 and trials is None else None
    )
    count_names = names if label is None else [] if weights is None else [weights]
    counters = [as_counts(column_of(frame, name)) for name in count_names]
    if trials is not None:
        counters = [_the_rest(as_counts(column_of(frame, trials)), counters), *counters]
    variables = [as_predictor(column_of(frame, name), name in categorical) for name in predictors]

    notes: list[str] = []
    rows = _usable_rows([*filter(None, [label]), *counters, *variables], counters, notes)
    variables = [v.take(rows) if v.levels or len(rows) < len(frame) else v for v in variables]
    group, size = _group_numbers(variables, len(rows))
    if label is None:
        categories = tuple(map(str, names if trials is None else [THE_REST, *names]))
        _check_size(categories, "The response")
        counts = np.array([np.bincount(group, each.values[rows], size) for each in counters])
    else:
        categories = label.levels or ()
        _check_size(categories, quote(label.name))
        cell = label.codes[rows] * size + group
        cases = counters[0].values[rows] if counters else None
        counts = np.bincount(cell, cases, len(categories) * size).reshape(-1, size)
    if size < len(rows):
        member = np.empty(size, dtype=np.int64)
        member[group] = np.arange(len(rows))
        variables = [variable.take(member) for variable in variables]

    seen = counts.sum(axis=1) > 0
    if unseen := [name for name, has in zip(categories, seen, strict=True) if not has]:
        notes.append(f"Left out of the response for having no cases: {quote_all(unseen)}.")
        categories = tuple(name for name in categories if name not in unseen)
    if len(categories) < 2:
        raise InputError(
            f"Every case is {quote(categories[0])}, so there is nothing to explain. "
            "Choose a response with at least two categories."
        )
    if label and len(categories) > 3 and counts.sum() == len(categories):
        raise InputError(
            f"Every case has its own value of {quote(label.name)}, as an ID would. "
            "Choose a column of categories."
        )
    counts = counts[seen].astype(float, copy=False)
    return Groups(categories, counts, tuple(variables), tuple(notes), rows, group)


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


def _check_size(categories: tuple[str, ...], name: str) -> None:
    if len(categories) > MAX_RESPONSE_CATEGORIES:
        raise InputError(
            f"{name} has {len(categories):,} different values; a response can have "
            f"{MAX_RESPONSE_CATEGORIES}. Choose a column of categories, not a measurement or an ID."
        )


def _usable_rows(used: list[Variable], counters: list[Variable], notes: list[str]) -> Ints:
    """The rows that are complete and hold at least one case."""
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
    return np.flatnonzero(usable)


def _group_numbers(variables: list[Variable], rows: int) -> tuple[Ints, int]:
    """Each row's group, numbered in order of appearance, and the number of groups."""
    group, size = np.zeros(rows, dtype=np.int64), 1
    for variable in variables:
        if size == rows:
            break
        codes, distinct = pd.factorize(variable.values)
        if size > 1:
            codes, distinct = pd.factorize(group * len(distinct) + codes)
        group, size = codes, len(distinct)
    return group, size
