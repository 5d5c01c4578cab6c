"""The terms of the model, and the matrix of their values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from multinom_core.arrays import Floats
from multinom_core.errors import InputError, quote, quote_all
from multinom_core.logit.groups import Groups
from multinom_core.logit.variables import Variable, as_categories, as_numbers, column_of

MAX_COEFFICIENTS = 2_000
MAX_DESIGN_CELLS = 50_000_000  # groups × terms, which is 400 MB

# A term is a product of factors. A factor is a predictor's value, or whether it has one level.
Factor = tuple[str, str | None]
Term = tuple[Factor, ...]


@dataclass(frozen=True)
class Design:
    """`levels` maps each predictor to its levels, or to None if it is numeric."""

    levels: dict[str, tuple[str, ...] | None]
    terms: tuple[Term, ...]

    @property
    def names(self) -> list[str]:
        """Intercept, age, region[South], age:region[South], …"""
        return [
            ":".join(str(name) if level is None else f"{name}[{level}]" for name, level in term)
            or "Intercept"
            for term in self.terms
        ]

    def matrix(self, variables: Sequence[Variable], size: int) -> Floats:
        """A row for each term, and a column for each of the `size` values of the variables."""
        by_name = {variable.name: variable for variable in variables}
        matrix = np.ones((len(self.terms), size))
        for row, term in zip(matrix, self.terms, strict=True):
            for name, level in term:
                values, levels = by_name[name].values, by_name[name].levels or ()
                row *= (
                    values if level is None else level in levels and values == levels.index(level)
                )
        return matrix

    def variables_in(self, frame: pd.DataFrame) -> list[Variable]:
        """The predictors in new data, which must be complete and have no new level."""
        variables = []
        for name, levels in self.levels.items():
            variable = (as_numbers if levels is None else as_categories)(column_of(frame, name))
            if variable.missing.any():
                row = variable.missing.argmax() + 1
                raise InputError(f"{quote(name)} is missing in data row {row:,}. Fill it in.")
            variable = variable.take(np.arange(len(frame)))
            for level in variable.levels or ():
                position_of(level, levels or (), f"a level of {quote(name)}")
            variables.append(variable)
        return variables


def make_design(
    groups: Groups, baselines: Mapping[str, str], interactions: Sequence[Sequence[str]]
) -> Design:
    """The intercept, each predictor's terms, then each interaction's."""
    levels = {variable.name: variable.levels for variable in groups.predictors}
    for name in baselines:
        if not levels.get(name):
            raise InputError(
                f"{quote(name)} is not a categorical predictor, so it has no baseline."
            )
    factors = {variable.name: _factors(variable, baselines) for variable in groups.predictors}
    for pair in interactions:
        if len(set(pair)) < max(len(pair), 2) or not set(pair) <= set(factors):
            raise InputError(f"The interaction {quote(pair)} must join different predictors.")
    effects = [[name] for name in factors] + [list(pair) for pair in interactions]
    sizes = [np.prod([float(len(factors[name])) for name in effect]) for effect in effects]
    _check_limits(groups, 1 + int(sum(sizes)), effects[np.argmax(sizes)] if effects else [])
    terms = [term for effect in effects for term in product(*(factors[name] for name in effect))]
    return Design(levels, ((), *terms))


def position_of(label: object, levels: tuple[str, ...], role: str) -> int:
    """Where a label stands among the levels."""
    if str(label) not in levels:
        raise InputError(f"{quote(label)} is not {role}. Choose from {quote_all(levels)}.")
    return levels.index(str(label))


def whiten(matrix: Floats, design: Design) -> Floats:
    """Make the rows orthonormal, in place, and return T such that β = T·(β for the new rows).

    Newton's method then works alike for years, for incomes of 1e12 and for near-copies.
    """
    centre = matrix.mean(axis=1)
    centre[0] = 0
    matrix -= centre[:, None]
    gram = matrix @ matrix.T / matrix.shape[1]
    scale = np.sqrt(np.maximum(gram.diagonal(), 1e-300))
    correlation = gram / scale / scale[:, None]
    try:
        lower = np.linalg.cholesky(correlation)
        if lower.diagonal().min() < 1e-6:
            raise np.linalg.LinAlgError
    except np.linalg.LinAlgError:
        raise InputError(_collinearity_message(correlation, design)) from None
    rotation = np.linalg.inv(lower) / scale
    for start in range(0, matrix.shape[1], 4096):
        matrix[:, start : start + 4096] = rotation @ matrix[:, start : start + 4096]
    back = rotation.T.copy()
    back[0] -= centre @ rotation.T
    return back


def _factors(variable: Variable, baselines: Mapping[str, str]) -> list[Factor]:
    name, levels = variable.name, variable.levels
    if variable.values.min() == variable.values.max():
        raise InputError(f"{quote(name)} is the same in every row used. Leave it out.")
    if levels is None:
        return [(name, None)]
    baseline = position_of(baselines.get(name, levels[0]), levels, f"a level of {quote(name)}")
    return [(name, level) for level in levels if level != levels[baseline]]


def _check_limits(groups: Groups, terms: int, largest: list[str]) -> None:
    categories, size = groups.counts.shape
    advice = f"Leave out a predictor; most terms come from {quote_all(largest)}."
    if terms * (categories - 1) > MAX_COEFFICIENTS:
        raise InputError(
            f"The model has {terms * (categories - 1):,} coefficients; the limit is "
            f"{MAX_COEFFICIENTS:,}. {advice}"
        )
    if terms * size > MAX_DESIGN_CELLS:
        raise InputError(
            f"{size:,} distinct rows × {terms:,} terms is over the limit of "
            f"{MAX_DESIGN_CELLS:,}. {advice}"
        )


def _collinearity_message(correlation: Floats, design: Design) -> str:
    """Name the first term that the earlier ones determine, and those that determine it."""
    left = correlation.copy()
    for last in range(len(left)):
        if left[last, last] < 1e-11:
            break
        left -= np.outer(left[last], left[last] / left[last, last])
    loadings = np.linalg.solve(correlation[:last, :last], correlation[:last, last])
    involved = [*np.flatnonzero(np.abs(loadings) > 1e-5), last]
    names = list(dict.fromkeys(name for j in involved for name, _ in design.terms[j]))
    if len(design.terms[last]) > 1:
        return (
            f"The data cannot tell {quote(design.names[last])} apart from the other terms. "
            "Leave out that interaction."
        )
    return (
        f"{quote_all(names)} are collinear: one can be worked out from the rest, so their effects "
        "cannot be told apart. Leave one out."
    )
