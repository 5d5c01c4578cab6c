"""Every figure that the chapters quote, worked out with SciPy and statsmodels alone.

`GIVEN` are a story's own numbers. `FOUND` are results, and `ANSWERS` those of the typed questions
with their slips, in the order in which a chapter lists them.
"""

from itertools import permutations, product
from math import comb, e, exp, factorial, prod, sqrt

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import special, stats
from scipy.stats import binom, multinomial, poisson

from tests.helpers import DATA

CHESS, RATES = [0.4, 0.35, 0.25], [4.8, 4.2, 3]
MATCH = multinomial(12, CHESS)
OUTCOMES = [y for y in product(range(13), repeat=3) if sum(y) == 12]
P = MATCH.pmf([7, 2, 3])
COV = MATCH.cov()
SE = binom.std(10_000, P) / 10_000
Z = stats.norm.ppf(0.975)
EACH = poisson.pmf([7, 2, 3], RATES)
THREE_ALIKE = [max(map(rolls.count, rolls)) == 3 for rolls in product(range(6), repeat=5)]

CARS = pd.read_csv(DATA / "cars.csv").iloc[:, 2:].to_numpy()
SIZES = CARS.sum(axis=1)
OWN = multinomial.pmf(CARS, SIZES, CARS / SIZES[:, None])
NULL = multinomial.logpmf(CARS, SIZES, CARS.sum(axis=0) / 300).sum()
NULL_TEST = stats.chi2_contingency(CARS, lambda_="log-likelihood")
PEARSON_TEST = stats.chi2_contingency(CARS)
TEA = [[3, 1], [1, 3]]
EQUAL_TEST = stats.chisquare(CARS[0])

X = np.array([[1, age == 1, age == 2, man] for man in (0, 1) for age in (0, 1, 2)], dtype=float)
_GROUP, _RATING = (np.repeat(index.ravel(), CARS.ravel()) for index in np.indices(CARS.shape))
FIT = sm.MNLogit(_RATING, X[_GROUP]).fit(disp=0)
BETA, THETA = FIT.params, FIT.predict(X)
ODDS = np.exp(X[2] @ BETA)
AS_POISSON = sm.GLM(
    CARS.ravel(),
    np.hstack([np.kron(np.eye(6), np.ones((3, 1))), np.kron(X, np.eye(3)[:, 1:])]),
    sm.families.Poisson(),
).fit()

GIVEN = {
    1: [0.1, 0.3, 0.6],
    2: [*CHESS, 52, 51, 0.95],
    3: [*CHESS, 40],
    4: [50, 95, 100, 1000, 4000, 10_000, 0.012, 0.2, 0.02, 0.1],
    5: [*CHESS, *RATES, -RATES[0], 15],
    6: [*CARS.ravel(), *SIZES, *CARS.sum(axis=0), 300, 23, 24, 0.05],
    7: [24, 40, 95, 300, 0.5],
}
FOUND = {
    1: [0.6 * 0.1 * 0.6],
    2: [
        *(P, round(1 / P), len(OUTCOMES), MATCH.pmf(OUTCOMES).max()),
        *(comb(12, 7) * comb(5, 2), prod(np.power(CHESS, [7, 2, 3]))),
        *(stats.hypergeom.sf(1, 52, 4, 5), binom.sf(1, 5, 4 / 52)),
    ],
    3: [
        *(len(OUTCOMES), MATCH.mean()[0], COV[0, 0], sqrt(COV[0, 0]), COV[0, 1], 1 - 0.4),
        sqrt(COV[1, 1]),
        *(COV[0, 1] / sqrt(COV[0, 0] * COV[1, 1]), 0.4 + 0.35, 0.4 / 0.75, 0.35 / 0.75),
        P / binom.pmf(3, 12, 0.25),
        sum(MATCH.pmf(y) for y in OUTCOMES if y[0] > y[1]),
        *(binom.pmf(3, 5, 1 / 6), np.mean(THREE_ALIKE)),
    ],
    4: [
        *(P, 1 - P, Z, SE, P - Z * SE, P + Z * SE, 0.05 * P),
        *(round((Z * SE / (0.05 * P)) ** 2) * 10_000, (Z * 0.4 / 0.02) ** 2),
    ],
    5: [e, *EACH, EACH.prod(), poisson.pmf(12, 12), P, 2 * sum(RATES)],
    6: [
        *(OWN[0], np.log(OWN).sum(), NULL, NULL_TEST.statistic, *EQUAL_TEST, 45 / 3),
        *((26 - 15) / sqrt(15), special.xlogy(CARS, CARS / SIZES[:, None]).sum()),
        *(NULL_TEST.expected_freq[0, 0], special.rel_entr(26, NULL_TEST.expected_freq[0, 0])),
        *(PEARSON_TEST.statistic, PEARSON_TEST.expected_freq[2, 2], (41 - 20.2) / sqrt(20.2)),
        *(stats.fisher_exact(TEA).pvalue, stats.chi2_contingency(TEA, False).pvalue),
        *(comb(8, 4), 2 * (1 + comb(4, 3) * comb(4, 1))),
    ],
    7: [
        *(*BETA.ravel(), *X[2] @ BETA, *ODDS, 1 + ODDS.sum(), *THETA[2], THETA[0, 2]),
        *(exp(BETA[3, 1]), FIT.bse[3, 1], FIT.tvalues[3, 1], *np.exp(FIT.conf_int()[1, 3]), Z),
        *(exp(BETA[2, 1]), AS_POISSON.deviance, FIT.aic, AS_POISSON.aic, exp(-1), exp(0.5)),
        *FIT.conf_int()[1, 3],
        2 * BETA.size - 2 * multinomial.logpmf(CARS, SIZES, THETA).sum(),
    ],
}

_SHORT = multinomial.pmf([2, 1, 1], 4, CHESS)
_ORDERS = len(set(permutations("AABD")))
_DRINKS = poisson.pmf(1, [1, 2, 5]).prod()
_TRIP = special.softmax([0, -1 + 0.5 * 2, 1 - 2])
ANSWERS = {
    1: [5 / 8, 5 / 3, 1 / 3, 0.3 * 0.3 * 0.6, 0.3 + 0.3 + 0.6, 0.3 * 0.6],
    2: [
        *(_ORDERS, factorial(4), comb(4, 2), _SHORT, _SHORT / _ORDERS, _SHORT / _ORDERS * 24),
        *(stats.hypergeom.pmf(2, 5, 3, 2), binom.pmf(2, 2, 3 / 5), 3 / 5 * 2 / 5),
    ],
    3: [_SHORT / binom.pmf(1, 4, 0.25), binom.pmf(2, 3, 0.4), binom.pmf(2, 4, 0.4), _SHORT],
    4: [
        *(0.012 * binom.std(4000, 0.2) / 4 / binom.std(1000, 0.2), 0.012 / 4),
        *((1.96 / 0.02) ** 2 * 0.16, (1.96 / 0.1) ** 2 * 0.16, 1.96 / 0.02**2 * 0.16),
    ],
    5: [_DRINKS / poisson.pmf(3, 8), 1 * 2 * 5 / 8**3, _DRINKS],
    6: [
        *(3 * 6, 4 * 6, 3 * 5, binom.pmf([1, 2], 2, [0.5, 1]).prod(), 0.5**2, 1),
        binom.pmf([1, 2], 2, 0.75).prod(),
    ],
    7: [_TRIP[1], _TRIP[1] / _TRIP[:2].sum(), _TRIP[1] / _TRIP[1:].sum()],
}
