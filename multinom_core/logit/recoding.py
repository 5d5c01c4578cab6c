"""Keeping some of a column's levels, merging them, and putting them in order."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from multinom_core.arrays import Bools
from multinom_core.errors import InputError, counted, quote, quote_all
from multinom_core.levels import cell_text
from multinom_core.logit.variables import Variable, column_of

RESPONSE = ""  # names the response in any layout, even where it has no one column

# Pairs of a column and some of its levels.
LevelLists = tuple[tuple[str, tuple[str, ...]], ...]


def rows_with(frame: pd.DataFrame, only: Mapping[str, Collection[str]]) -> tuple[Bools, list[str]]:
    """Which rows have one of these values in each of these columns, and notes that say so."""
    kept, notes = np.ones(len(frame), bool), []
    for name, wanted in only.items():
        column = column_of(frame, name)
        found = {cell_text(value): value for value in column.dropna().unique()}
        if unknown := [value for value in wanted if value not in found]:
            raise InputError(
                f"{quote(name)} has no {quote_all(unknown)}. Choose from {quote_all(found)}."
            )
        kept &= column.isin([found[value] for value in wanted]).to_numpy()
        notes.append(f"Only rows whose {quote(name)} is one of {quote_all(wanted)} were kept.")
    if only and not kept.any():
        raise InputError(f"None of the {counted(len(frame), 'row')} has all of these values.")
    return kept, notes


def merged_name(levels: Sequence[str]) -> str:
    """The name of the level that these become."""
    return " + ".join(levels)


def recoded(variable: Variable, merges: LevelLists, orders: LevelLists, *names: str) -> Variable:
    """A complete variable, after the merges and then the order that are for one of these names.

    A merged level stands where the first of its parts did. An order may leave out only levels that
    no row has.
    """
    joins = [levels for name, levels in merges if name in names]
    order = next((levels for name, levels in reversed(orders) if name in names), None)
    if not joins and order is None:
        return variable
    old = variable.levels or ()
    _check_levels([level for join in joins for level in join], old, variable.name)
    merged = {level: merged_name(join) for join in joins for level in join}
    if taken := set(merged.values()).intersection(old).difference(merged):
        raise InputError(f"{quote(variable.name)} has a level {quote_all(taken)} already.")
    renamed = [merged.get(level, level) for level in old]
    levels = tuple(dict.fromkeys(renamed))
    if order is not None:
        _check_levels(order, levels, variable.name)
        levels = order
    position = {level: code for code, level in enumerate(levels)}
    codes = np.array([position.get(level, -1) for level in renamed])[variable.codes]
    if (codes < 0).any():
        absent = dict.fromkeys(renamed[code] for code in np.unique(variable.codes[codes < 0]))
        raise InputError(
            f"The order of {quote(variable.name)} leaves out {quote_all(absent)}. Name every level."
        )
    return replace(variable, values=codes, levels=levels, merged=merged)


def _check_levels(chosen: Sequence[str], levels: tuple[str, ...], name: str) -> None:
    for level in chosen:
        if level not in levels:
            raise InputError(
                f"{quote(name)} has no cases of {quote(level)}. Choose from {quote_all(levels)}."
            )
        if chosen.count(level) > 1:
            raise InputError(f"{quote(level)} is named twice for {quote(name)}. Name it once.")
