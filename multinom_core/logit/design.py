"""The terms of the model, and the matrix of their values."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product, starmap

import numpy as np
import pandas as pd

from multinom_core.arrays import Bools, Floats
from multinom_core.errors import InputError, quote, quote_all
from multinom_core.logit.groups import Groups
from multinom_core.logit.variables import Variable, as_levels_of, column_of, position_of
from multinom_core.numerics.logit.whitening import CollinearError, whiten

MAX_COEFFICIENTS = 2_000
MAX_DESIGN_CELLS = 50_000_000  # groups × terms, which is 400 MB

# An effect is a predictor or an interaction. Each of its terms is a product of factors, and a
# factor is a predictor's value, or whether it has one level.
Effect = tuple[str, ...]
Factor = tuple[str, str | None]
Term = tuple[Factor, ...]


@dataclass(frozen=True)
class Design:
    """`levels` maps each predictor to its levels, or to None if it is numeric.

    In the matrix a number is standardised, by the centre and spread that `scales` has for it. So
    years and incomes of 1e12 lose no digits, even when they are multiplied.
    """

    levels: dict[str, tuple[str, ...] | None]
    baselines: dict[str, str]
    scales: dict[str, tuple[float, float]]
    effects: tuple[Effect, ...]

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """The intercept, which has no factor, and then each effect's terms."""
        return ((), *(t for effect in self.effects for t in product(*map(self.factors, effect))))

    @cached_property
    def names(self) -> list[str]:
        """Intercept, age, region[South], age:region[South], …

        If two would be the same, as when a column is named Intercept, columns get backquotes.
        """

        def spelt(mark: str) -> list[str]:
            def factor(name: str, level: str | None) -> str:
                return f"{mark}{name}{mark}" + ("" if level is None else f"[{level}]")

            return ["Intercept", *(":".join(starmap(factor, term)) for term in self.terms[1:])]

        plain = spelt("")
        return plain if len(set(plain)) == len(plain) else spelt("`")

    def factors(self, name: str) -> list[Factor]:
        """A number's one factor, or one for each level but the baseline."""
        if levels := self.levels[name]:
            return [(name, level) for level in levels if level != self.baselines[name]]
        return [(name, None)]

    def without(self, effects: Iterable[Effect]) -> "Design":
        """A smaller design."""
        dropped = set(effects)
        return replace(self, effects=tuple(each for each in self.effects if each not in dropped))

    def matrix(self, values: Mapping[str, Floats | float], size: int) -> Floats:
        """A row for each term and `size` columns. A level is given as its position."""
        matrix = np.empty((len(self.terms), size))
        matrix[0] = 1
        row_of = dict(zip(map(frozenset, self.terms), matrix, strict=True))
        for term in self.terms[1:]:
            (name, level), row = term[0], row_of[frozenset(term)]
            if len(term) > 1:
                np.multiply(row_of[frozenset(term[:1])], row_of[frozenset(term[1:])], out=row)
            elif level is None:
                np.subtract(values[name], self.scales[name][0], out=row)
                row /= self.scales[name][1]
            else:
                row[:] = values[name] == (self.levels[name] or ()).index(level)
        return matrix

    def slopes(self, name: str, values: Mapping[str, Floats], size: int) -> tuple[Bools, Floats]:
        """Which terms hold this number, and their derivatives by it.

        Each is linear in the number's own factor, so that factor's derivative takes its place.
        """
        touched = np.array([(name, None) in term for term in self.terms])
        centre, spread = self.scales[name]
        step = (centre + spread) - centre
        return touched, self.matrix({**values, name: centre + step}, size)[touched] / step

    def whitened(self, groups: Groups) -> tuple[Floats, Floats]:
        """The groups' matrix with orthonormal rows, and the R that takes its β to `matrix`'s βR."""
        _check_limits(self, groups)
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
        position = {frozenset(term): j for j, term in enumerate(self.terms)}
        unscaling = np.zeros((len(position), len(position)))
        for term, j in position.items():
            # Multiply out each number's (x − centre)/spread into the terms with and without it.
            parts: dict[Term, float] = {(): 1.0}
            for factor in term:
                centre, spread = self.scales.get(factor[0], (0, 1))
                kept = {(*part, factor): weight / spread for part, weight in parts.items()}
                parts = kept | {part: -weight * centre / spread for part, weight in parts.items()}
            for part, weight in parts.items():
                unscaling[position[frozenset(part)], j] = weight
        return unscaling

    def matrix_for(self, frame: pd.DataFrame) -> Floats:
        """The matrix for new data, which must be complete and have no new level."""
        values = {
            name: as_levels_of(column_of(frame, name), self.levels[name]) for name in self.levels
        }
        return self.matrix(values, len(frame))


def make_design(
    groups: Groups, baselines: Mapping[str, str], interactions: Sequence[Sequence[str]]
) -> Design:
    """Each predictor, then each interaction. One of three predictors brings its pairs with it."""
    levels = {variable.name: variable.levels for variable in groups.predictors}
    for name, level in baselines.items():
        if not levels.get(name):
            raise InputError(
                f"{quote(name)} is not a categorical predictor, so it has no baseline."
            )
        position_of(level, levels[name] or (), f"a level of {quote(name)}")
    for variable in groups.predictors:
        if (variable.values == variable.values[0]).all():
            raise InputError(f"{quote(variable.name)} is the same in every row used. Leave it out.")
    return Design(
        levels,
        {name: str(baselines.get(name, each[0])) for name, each in levels.items() if each},
        {each.name: _scale(each) for each in groups.predictors if each.levels is None},
        _effects(list(levels), interactions),
    )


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


def _scale(variable: Variable) -> tuple[float, float]:
    """A middle value, and a usual distance from it. An outlier moves neither."""
    sample = np.sort(variable.values[:: len(variable.values) // 200 + 1])
    centre = sample[len(sample) // 2]
    distances = np.sort(np.abs(sample[sample != centre] - centre))
    spread = distances[len(distances) // 2] if distances.size else np.ptp(variable.values)
    return float(centre), float(spread)


def _collinearity(design: Design, terms: list[int]) -> str:
    if len(design.terms[terms[-1]]) > 1:
        return (
            f"The data cannot tell {quote(design.names[terms[-1]])} apart from the other terms. "
            "Leave out that interaction."
        )
    names = dict.fromkeys(name for j in terms for name, _ in design.terms[j])
    return (
        f"{quote_all(names)} are collinear: one can be worked out from the rest, so their effects "
        "cannot be told apart. Leave one out."
    )


def _check_limits(design: Design, groups: Groups) -> None:
    categories, size = groups.counts.shape
    sizes = {each: math.prod(len(design.factors(name)) for name in each) for each in design.effects}
    terms, largest = 1 + sum(sizes.values()), max(sizes, key=sizes.__getitem__, default=())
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
