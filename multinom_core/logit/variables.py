"""A data frame's columns as the model sees them: numbers, categories and counts."""

from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np
import pandas as pd

from multinom_core.arrays import Bools, Floats, Ints
from multinom_core.errors import InputError, quote, quote_all
from multinom_core.levels import cell_text, label_order

_MOST_LEVELS = 10_000


@dataclass(frozen=True)
class Variable:
    """A column's numbers, or, if it has `levels`, each row's position in them.

    `merged` has the level that each of the column's merged labels became.
    """

    name: str
    values: Floats | Ints
    levels: tuple[str, ...] | None = None
    merged: dict[str, str] = field(default_factory=dict)

    @property
    def missing(self) -> Bools:
        """Which rows have no value."""
        return np.isnan(self.values) if self.levels is None else self.values < 0

    @property
    def codes(self) -> Ints:
        """Each row's position in the levels."""
        return self.values.astype(np.int64, copy=False)

    def take(self, rows: Ints) -> "Variable":
        """The same variable on these rows."""
        return replace(self, values=self.values[rows])

    def without_unused_levels(self) -> "Variable":
        """The same variable, which must be complete, with only the levels that some row has."""
        if self.levels is None:
            return self
        present = np.bincount(self.codes.ravel(), minlength=len(self.levels)) > 0
        if present.all():
            return self
        levels = tuple(compress(self.levels, present))
        return replace(self, values=(np.cumsum(present) - 1)[self.codes], levels=levels)


def column_of(frame: pd.DataFrame, name: str) -> pd.Series:
    """The one column with this name."""
    if name not in frame.columns:
        raise InputError(f"There is no column {quote(name)}. Choose from {quote_all(frame)}.")
    column = frame[name]
    if not isinstance(column, pd.Series):
        raise InputError(f"Two columns are named {quote(name)}. Rename one.")
    return column


def as_predictor(column: pd.Series, categorical: bool) -> Variable:
    """Numbers are numbers, and anything else is categories.

    Plain text that is mostly numbers could be either, so it is refused until it is declared.
    """
    if categorical or isinstance(column.dtype, pd.CategoricalDtype):
        return as_categories(column)
    column = column.infer_objects() if column.dtype == object else column
    if column.dtype.kind in "iuf":
        return as_numbers(column)
    distinct = pd.Series(column.dropna().unique(), dtype=object)
    words = distinct[pd.to_numeric(distinct, errors="coerce").isna()]
    if 0 < 2 * len(words) < len(distinct):
        advice = "Correct that cell, or treat the column as categories."
        refuse_cell(column, column.isin(words).to_numpy(), "is not a number, as most are", advice)
    return as_categories(column)


def as_categories(column: pd.Series) -> Variable:
    """Levels as text, in a categorical's own order or else sorted."""
    has_order = isinstance(column.dtype, pd.CategoricalDtype)
    if has_order:
        codes, distinct = column.cat.codes.to_numpy(), column.cat.categories.array
    else:
        codes, distinct = column.array.factorize()
    if len(distinct) > _MOST_LEVELS and (count := column.nunique()) > _MOST_LEVELS:
        raise InputError(
            f"{quote(column.name)} has {count:,} different values, too many to be categories. "
            "Choose another column."
        )
    cells = distinct.to_numpy() if distinct.dtype.kind == "f" else distinct.tolist()
    labels = [cell_text(cell) for cell in cells]
    levels = list(dict.fromkeys(labels)) if has_order else sorted(set(labels), key=label_order)
    position = {level: code for code, level in enumerate(levels)}
    recode = np.array([position[label] for label in labels] + [-1])
    return Variable(column.name, recode[codes], tuple(levels))  # type: ignore[arg-type]


def as_numbers(column: pd.Series) -> Variable:
    """Finite numbers, with NaN for a missing cell."""
    numbers = column
    if column.dtype.kind not in "iuf":
        numbers = pd.to_numeric(column.astype(object), errors="coerce")
        refuse_cell(column, (numbers.isna() & column.notna()).to_numpy(), "is not a number")
    values = numbers.to_numpy(dtype=float)
    refuse_cell(column, np.abs(values) > 1e100, "is too large to fit")
    return Variable(column.name, values)  # type: ignore[arg-type]


def as_counts(column: pd.Series) -> Variable:
    """Numbers of cases: whole, and 0 or more."""
    counts = as_numbers(column)
    values = np.nan_to_num(counts.values)
    refuse_cell(column, (values < 0) | (values > 1e15), "is not a count: counts are from 0 to 10¹⁵")
    advice = "Counts are whole numbers of cases, and sampling weights are not supported."
    refuse_cell(column, values != np.floor(values), "is not a count", advice)
    return counts


def as_levels_of(column: pd.Series, levels: tuple[str, ...], merged: dict[str, str]) -> Variable:
    """New values of a fitted predictor, as positions in the levels that it had."""
    variable, position = as_categories(column), {level: at for at, level in enumerate(levels)}
    places = [position.get(merged.get(label, label), -1) for label in variable.levels or ()]
    codes = np.array([*places, -1])[variable.codes]
    if (is_new := (codes < 0) & ~variable.missing).any():
        row = int(is_new.argmax())
        role = f"a level of {quote(column.name)} (data row {row + 1:,})"
        position_of((variable.levels or ())[variable.codes[row]], levels, role)
    return Variable(variable.name, codes, levels)


def position_of(label: object, levels: tuple[str, ...], role: str) -> int:
    """Where a label stands among the levels."""
    if str(label) not in levels:
        raise InputError(f"{quote(label)} is not {role}. Choose from {quote_all(levels)}.")
    return levels.index(str(label))


def refuse_cell(
    column: pd.Series,
    wrong: Bools,
    fault: str,
    advice: str = "Correct that cell, or choose another column.",
) -> None:
    """Name the first of the `wrong` cells, if there is one."""
    if wrong.any():
        row = int(wrong.argmax())
        raise InputError(
            f"{quote(column.iloc[row])} in data row {row + 1:,} of {quote(column.name)} {fault}. "
            + advice
        )
