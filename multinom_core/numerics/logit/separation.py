"""Proving that the likelihood has no finite maximum (Albert and Anderson, 1984).

Suppose that along some direction of β each observed category's logit rises at least as fast as
every other's in its group, and somewhere faster. Then no case gets less likely and some get more
likely, for ever: the data are separated. These conditions are linear in the direction, so a linear
programme finds one, or shows that there is none.
"""

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.numerics.logit.likelihood import Likelihood, logits_below_the_top


def is_separated(likelihood: Likelihood, trial: Floats) -> bool:
    """Whether there is such a direction. `trial`, where a climb gave up, is often one.

    The programme maximises the sum of all the margins by which observed categories lead. It starts
    with no constraints, and gains only those that its last answer breaks, so a million rows make
    a small programme.
    """
    observed = likelihood.counts > 0
    logits = logits_below_the_top(trial, likelihood.matrix)
    if np.array_equal(observed, logits > -1) and observed.sum(0).max() == 1:
        return True
    from scipy.optimize import linprog  # slow to import, and few fits need it

    # A constraint holds at any scale, and at this one an outlier cannot hide an overlap.
    matrix = likelihood.matrix / np.sqrt(np.einsum("ti,ti->i", *[likelihood.matrix] * 2))
    categories, terms = len(observed), len(matrix)
    total_margin = ((categories * observed - observed.sum(axis=0))[1:] @ matrix.T).ravel()
    constraints = np.empty((0, total_margin.size))
    while True:
        likelihood.budget.spend(1e5 + constraints.size * total_margin.size / 10)
        best = linprog(-total_margin, constraints, np.zeros(len(constraints)), bounds=(-1, 1))
        if not best.success or best.fun is None or best.x is None or -best.fun < 1e-7:
            return False
        logits = logits_below_the_top(best.x.reshape(-1, terms), matrix)
        observed_logits = np.where(observed, logits, np.inf)
        shortfall = -observed_logits.min(axis=0)
        worst = np.argsort(-shortfall)[: max(200, total_margin.size)]
        worst = worst[shortfall[worst] > 1e-6]
        if not worst.size:
            return True
        broken, rows = np.zeros((len(worst), categories, terms)), np.arange(len(worst))
        broken[rows, logits[:, worst].argmax(axis=0)] = matrix[:, worst].T
        broken[rows, observed_logits[:, worst].argmin(axis=0)] = -matrix[:, worst].T
        constraints = np.vstack([constraints, broken[:, 1:].reshape(len(worst), -1)])
