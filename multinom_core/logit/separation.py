"""Saying what separates the categories, when maximum likelihood has no finite answer."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from multinom_core.arrays import Bools
from multinom_core.errors import quote, quote_all
from multinom_core.logit.groups import Groups


def empty_cell(
    groups: Groups, categories: Sequence[str], effects: Sequence[Sequence[str]]
) -> str | None:
    """A level, or a crossing of levels, that has its own terms but no case of some category.

    That is itself a proof of separation.
    """
    labelled = {variable.name: variable for variable in groups.predictors if variable.levels}
    for effect in filter(set(labelled).issuperset, effects):
        levels = [labelled[name].levels or () for name in effect]
        shape = [len(each) for each in levels]
        cell = np.ravel_multi_index([labelled[name].codes for name in effect], shape)
        table = np.array([np.bincount(cell, counts) for counts in groups.counts])
        for category, empty in np.argwhere((table == 0) & table.any(axis=0)):
            places = zip(effect, levels, np.unravel_index(empty, shape), strict=True)
            where = " and ".join(f"{name} = {quote(each[at])}" for name, each, at in places)
            return f"No case with {where} is {quote(categories[category])}"
    return None


def separating_number(
    groups: Groups, categories: Sequence[str], effects: Sequence[Sequence[str]]
) -> str | None:
    """A number in the model that has some categories wholly below the rest. That too is a proof."""
    seen: Bools = groups.counts > 0
    for variable in (v for v in groups.predictors if v.levels is None and (v.name,) in effects):
        lows = np.array([variable.values[has].min() for has in seen])
        highs = np.array([variable.values[has].max() for has in seen])
        order = np.lexsort((highs, lows))
        for cut in range(1, len(order)):
            if highs[order[:cut]].max() <= lows[order[cut]]:
                side = quote_all(categories[j] for j in min(order[:cut], order[cut:], key=len))
                return f"{quote(variable.name)} separates {side} from the other categories"
    return None


def ordered_separation(groups: Groups, categories: Sequence[str]) -> str:
    """What separates ordered categories: a level that is all at one end, or a sorting number."""
    seen: Bools = groups.counts > 0
    for variable in groups.predictors:
        for code, level in enumerate(variable.levels or ()):
            present = np.flatnonzero(seen[:, variable.values == code].any(axis=1)).tolist()
            if present in ([0], [len(categories) - 1]):
                where = f"{variable.name} = {quote(level)}"
                return f"Every case with {where} is {quote(categories[present[0]])}"
        for values in (variable.values, -variable.values):
            if all(values[low].max() <= values[high].min() for low, high in pairwise(seen)):
                return f"{quote(variable.name)} separates the categories"
    return taken_together(groups)


def taken_together(groups: Groups) -> str:
    """For separated data in which no one predictor is the cause."""
    names = quote_all(variable.name for variable in groups.predictors)
    return f"Taken together, {names} separate the categories"
