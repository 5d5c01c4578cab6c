"""Proving that the likelihood has no finite maximum, and saying why."""

from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.errors import quote, quote_all
from multinom_core.logit.groups import Groups
from multinom_core.logit.likelihood import Likelihood


@dataclass(frozen=True)
class Separation:
    """Moving β along `direction` makes no observed case less likely, and some more likely."""

    direction: Floats


def find_separation(likelihood: Likelihood) -> Separation | None:
    """Look for such a direction by linear programming (Albert and Anderson, 1984).

    Along it, each observed category's logit must rise at least as fast as every other's. Only the
    constraints that a trial direction breaks are added, so a million rows make a small programme.
    """
    from scipy.optimize import linprog  # slow to import, and few fits need it

    matrix, observed = likelihood.matrix, likelihood.counts > 0
    categories, terms = len(observed), len(matrix)
    total_margin = ((categories * observed - observed.sum(axis=0))[1:] @ matrix.T).ravel()
    constraints = np.empty((0, total_margin.size))
    while True:
        best = linprog(-total_margin, constraints, np.zeros(len(constraints)), bounds=(-1, 1))
        if not best.success or best.fun is None or best.x is None or -best.fun < 1e-7:
            return None
        direction = best.x.reshape(-1, terms)
        logits = np.vstack([np.zeros(matrix.shape[1]), direction @ matrix])
        observed_logits = np.where(observed, logits, np.inf)
        shortfall = logits.max(axis=0) - observed_logits.min(axis=0)
        worst = np.argsort(-shortfall)[: max(200, total_margin.size)]
        worst = worst[shortfall[worst] > 1e-6]
        if not worst.size:
            return Separation(direction)
        broken = np.zeros((len(worst), categories, terms))
        broken[np.arange(len(worst)), logits[:, worst].argmax(axis=0)] = matrix[:, worst].T
        broken[np.arange(len(worst)), observed_logits[:, worst].argmin(axis=0)] = -matrix[
            :, worst
        ].T
        constraints = np.vstack([constraints, broken[:, 1:].reshape(len(worst), -1)])


def explain_separation(groups: Groups) -> str:
    """The simplest cause: an empty cell, one predictor, or else the predictors together."""
    for variable in groups.predictors:
        for category, counts in zip(groups.categories, groups.counts, strict=True):
            values = variable.values[counts > 0]
            if variable.levels is not None:
                absent = np.setdiff1d(np.arange(len(variable.levels)), values)
                if absent.size:
                    level = variable.levels[absent[0]]
                    return f"No case with {variable.name} = {quote(level)} is {quote(category)}"
            else:
                others = variable.values[groups.counts.sum(axis=0) > counts]
                if values.max() <= others.min() or values.min() >= others.max():
                    return f"{quote(variable.name)} separates {quote(category)} from the rest"
    names = quote_all(variable.name for variable in groups.predictors)
    return f"The categories are separated by {names}"
