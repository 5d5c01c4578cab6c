"""The terms of the model, and the matrix of their values."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd

from multinom_core.arrays import Bools, Floats, Ints
from multinom_core.errors import InputError, quote, quote_all
from multinom_core.logit.groups import Groups, TableCases
from multinom_core.logit.variables import (
    as_levels_of,
    as_numbers,
    column_of,
    position_of,
    refuse_cell,
)
from multinom_core.numerics.logit.whitening import CollinearError, whiten

TRANSFORMS = "log", "quadratic", "score"
MAX_COEFFICIENTS = 2_000
MAX_DESIGN_CELLS = 50_000_000  # groups × terms, which is 400 MB

# An effect is a predictor or an interaction. Each of its terms is a product of factors, and a
# factor is a predictor's value, or whether it has one level. A square has one factor twice.
Effect = tuple[str, ...]
Factor = tuple[str, str | None]
Term = tuple[Factor, ...]


@dataclass(frozen=True)
class Design:
    """`levels` maps each predictor to its levels, or to None if it is numeric.

    In the matrix a number is standardised, by the centre and spread that `scales` has for it. So
    years and incomes of 1e12 lose no digits, even when they are multiplied. A number's log, or a
    level's score, is taken before that. `merged` has the level that each merged label became.
    """

    levels: dict[str, tuple[str, ...] | None]
    baselines: dict[str, str]
    scales: dict[str, tuple[float, float]]
    effects: tuple[Effect, ...]
    transforms: dict[str, str]
    merged: dict[str, dict[str, str]]

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """The intercept, which has no factor, and then each effect's terms."""
        crossings = (product(*map(self.own_terms, effect)) for effect in self.effects)
        return ((), *(sum(parts, ()) for each in crossings for parts in each))

    @cached_property
    def names(self) -> list[str]:
        """Intercept, age, region[South], age:region[South], log(dose), age^2, …

        If two would be the same, as when a column is named Intercept, columns get backquotes.
        """

        def spelt(mark: str) -> list[str]:
            def factor(name: str, level: str | None, power: int) -> str:
                text, transform = f"{mark}{name}{mark}", self.transforms.get(name)
                if transform in ("log", "score"):
                    return f"{transform}({text})"
                if level is not None:
                    return f"{text}[{level}]"
                return text if power == 1 else f"{text}^{power}"

            powers = (Counter(term).items() for term in self.terms[1:])
            return ["Intercept", *(":".join(factor(*f, n) for f, n in each) for each in powers)]

        plain = spelt("")
        return plain if len(set(plain)) == len(plain) else spelt("`")

    def factors(self, name: str) -> list[Factor]:
        """A number's one factor, or one for each level but the baseline."""
        if levels := self.levels[name]:
            return [(name, level) for level in levels if level != self.baselines[name]]
        return [(name, None)]

    def own_terms(self, name: str) -> list[Term]:
        """The terms that a predictor has by itself."""
        value = ((name, None),)
        if name not in self.transforms:
            return [(factor,) for factor in self.factors(name)]
        return [value, value + value] if self.transforms[name] == "quadratic" else [value]

    def without(self, effects: Iterable[Effect]) -> "Design":
        """A smaller design."""
        dropped = set(effects)
        return replace(self, effects=tuple(each for each in self.effects if each not in dropped))

    def matrix(self, values: Mapping[str, Floats | float], size: int) -> Floats:
        """A row for each term and `size` columns. A level is given as its position."""
        matrix = np.empty((len(self.terms), size))
        matrix[0] = 1
        for term, row in zip(self.terms[1:], matrix[1:], strict=True):
            name, level = term[0]
            if len(term) > 1:
                np.multiply(matrix[self._row(term[:1])], matrix[self._row(term[1:])], out=row)
            elif level is None:
                value = _number(values[name], self.transforms.get(name))
                np.subtract(value, self.scales[name][0], out=row)
                row /= self.scales[name][1]
            else:
                row[:] = values[name] == (self.levels[name] or ()).index(level)
        return matrix

    def slopes(self, name: str, values: Floats, matrix: Floats) -> tuple[Bools, Floats]:
        """Which of the matrix's terms hold this number, and their derivatives by its `values`."""
        own, rows = (name, None), []
        for term in self.terms:
            if own in term:
                at = term.index(own)
                rows.append(term.count(own) * matrix[self._row(term[:at] + term[at + 1 :])])
        run = self.scales[name][1] * (values if self.transforms.get(name) == "log" else 1)
        return np.array([own in term for term in self.terms]), np.array(rows) / run

    def whitened(self, groups: Groups, is_ordinal: bool = False) -> tuple[Floats, Floats]:
        """The groups' matrix with orthonormal rows, and the R that takes its β to `matrix`'s βR."""
        _check_limits(self, groups, is_ordinal)
        matrix = self.matrix(groups.values, len(groups.totals))
        try:
            return matrix, whiten(matrix)
        except CollinearError as error:
            raise InputError(_collinearity(self, error.terms)) from None
        except OverflowError:
            name = quote(self.names[np.abs(matrix).max(axis=1).argmax()])
            raise InputError(f"A value of {name} is too far from the others. Correct it.") from None

    def unscaling(self) -> Floats:
        """The U for which U·β, for the matrix's terms, is β for the predictors' own units."""
        unscaling = np.zeros((len(self.terms), len(self.terms)))
        for j, term in enumerate(self.terms):
            # Multiply out each number's (x − centre)/spread into the terms with and without it.
            parts: list[tuple[Term, float]] = [((), 1.0)]
            for factor in term:
                centre, spread = self.scales.get(factor[0], (0, 1))
                kept = [((*part, factor), weight / spread) for part, weight in parts]
                parts = kept + [(part, -weight * centre / spread) for part, weight in parts]
            for part, weight in parts:
                unscaling[self._row(part), j] += weight
        return unscaling

    def matrix_for(self, frame: pd.DataFrame, rows: Ints | None = None) -> Floats:
        """The matrix for new data, or for some `rows` of it, which must be complete."""
        rows, values = np.arange(len(frame)) if rows is None else rows, {}
        for name, levels in self.levels.items():
            column = column_of(frame, name)
            new = as_levels_of(column, levels, self.merged[name]) if levels else as_numbers(column)
            if new.missing[rows].any():
                row = rows[new.missing[rows].argmax()] + 1
                raise InputError(f"{quote(name)} is missing in data row {row:,}. Fill it in.")
            if self.transforms.get(name) == "log":
                refuse_cell(column, new.values <= 0, "has no log", "Give a number above 0.")
            values[name] = new.values[rows].astype(float)
        return self.matrix(values, len(rows))

    @cached_property
    def _rows(self) -> dict[Term, int]:
        return {_in_order(term): row for row, term in enumerate(self.terms)}

    def _row(self, term: Term) -> int:
        return self._rows[_in_order(term)]


def _in_order(term: Term) -> Term:
    return tuple(sorted(term, key=str)) if len(term) > 1 else term


def _number(values: Any, transform: str | None) -> Any:
    """What a predictor's own factor is, before it is standardised. A score is a position."""
    return np.log(values) if transform == "log" else values


def make_design(cases: TableCases) -> Design:
    """Each predictor, then each interaction. One of three predictors brings its pairs with it."""
    model, variables = cases.model, cases.patterns.predictors
    levels = {variable.name: variable.levels for variable in variables}
    transforms = _transforms(cases)
    for name, level in model.baselines:
        if not levels.get(name):
            raise InputError(
                f"{quote(name)} is not a categorical predictor, so it has no baseline."
            )
        position_of(level, levels[name] or (), f"a level of {quote(name)}")
    for variable in variables:
        if (variable.values == variable.values[0]).all():
            raise InputError(f"{quote(variable.name)} is the same in every row used. Leave it out.")
    # A scored predictor's baseline is the level whose score is 0.
    baselines = {name: str(level) for name, level in model.baselines if name not in transforms}
    numbers = [each for each in variables if each.levels is None or each.name in transforms]
    return Design(
        levels,
        {name: baselines.get(name, each[0]) for name, each in levels.items() if each},
        {each.name: _scale(_number(each.values, transforms.get(each.name))) for each in numbers},
        _effects(list(levels), model.interactions),
        transforms,
        {variable.name: variable.merged for variable in variables},
    )


def _transforms(cases: TableCases) -> dict[str, str]:
    """The model's transforms, if its predictors can take them."""
    transforms = dict(cases.model.transforms)
    for name, transform in cases.model.transforms:
        position_of(transform, TRANSFORMS, "a transform")
        variable = cases.predictors[cases.model.predictors.index(name)]
        if transform != transforms[name]:
            raise InputError(f"{quote(name)} has two transforms. Choose one.")
        if variable.levels and transform != "score":
            raise InputError(
                f"{quote(name)} is categories, so it has no {transform}. Use its levels' scores."
            )
        if transform == "log" and variable.values.min() <= 0:
            wrong = np.isin(np.arange(len(cases.frame)), cases.rows[variable.values <= 0])
            advice = "Only a number above 0 does. Leave out such rows, or do not take the log."
            refuse_cell(cases.frame[name], wrong, "has no log", advice)
    return transforms


def _effects(predictors: list[str], interactions: Sequence[Sequence[str]]) -> tuple[Effect, ...]:
    effects: dict[frozenset[str], Effect] = {frozenset([name]): (name,) for name in predictors}
    for joined in interactions:
        if not 2 <= len(set(joined) & set(predictors)) == len(joined) <= 3:
            raise InputError(
                f"The interaction {quote(joined)} must join two or three different predictors."
            )
        for effect in (*combinations(joined, 2), tuple(joined)):
            effects.setdefault(frozenset(effect), effect)
    return tuple(sorted(effects.values(), key=len))


def _scale(values: Floats) -> tuple[float, float]:
    """A middle value, and a usual distance from it. An outlier moves neither."""
    sample = np.sort(values[:: len(values) // 200 + 1])
    centre = sample[len(sample) // 2]
    distances = np.sort(np.abs(sample[sample != centre] - centre))
    spread = distances[len(distances) // 2] if distances.size else np.ptp(values)
    return float(centre), float(spread)


def _collinearity(design: Design, terms: list[int]) -> str:
    if len(last := design.terms[terms[-1]]) > 1:
        return (
            f"The data cannot tell {quote(design.names[terms[-1]])} apart from the other terms. "
            f"Leave out that {'interaction' if len(set(last)) > 1 else 'quadratic'}."
        )
    names = dict.fromkeys(name for j in terms for name, _ in design.terms[j])
    return (
        f"{quote_all(names)} are collinear: one can be worked out from the rest, so their effects "
        "cannot be told apart. Leave one out."
    )


def _check_limits(design: Design, groups: Groups, is_ordinal: bool) -> None:
    categories, size = groups.counts.shape
    sizes = {each: math.prod(len(design.own_terms(n)) for n in each) for each in design.effects}
    terms, largest = 1 + sum(sizes.values()), max(sizes, key=sizes.__getitem__, default=())
    advice = f"Leave out a predictor; most terms come from {quote_all(largest)}."
    if is_ordinal:  # each cut point is a term
        terms += categories - 2
    coefficients = terms if is_ordinal else terms * (categories - 1)
    if coefficients > MAX_COEFFICIENTS:
        raise InputError(
            f"The model has {coefficients:,} coefficients; the limit is "
            f"{MAX_COEFFICIENTS:,}. {advice}"
        )
    if terms * size > MAX_DESIGN_CELLS:
        raise InputError(
            f"{size:,} distinct rows × {terms:,} terms is over the limit of "
            f"{MAX_DESIGN_CELLS:,}. {advice}"
        )
