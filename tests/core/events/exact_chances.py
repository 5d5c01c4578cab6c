"""Every outcome's probability as a fraction, by counting."""

import itertools
import math
from fractions import Fraction

from hypothesis import strategies as st

from multinom_core import Urn
from tests.helpers import from_weights

WEIGHTS = st.lists(st.sampled_from([0, 1, 2, 2, 3, 7, 40]), min_size=2, max_size=4).filter(any)


def chances(n, weights, from_urn):
    def chance(y):
        if from_urn:
            return Fraction(math.prod(map(math.comb, weights, y)), math.comb(sum(weights), n))
        orderings = math.factorial(n) // math.prod(map(math.factorial, y))
        return Fraction(orderings * math.prod(map(pow, weights, y)), sum(weights) ** n)

    starts = (y for y in itertools.product(range(n + 1), repeat=len(weights) - 1) if sum(y) <= n)
    return {y: chance(y) for y in ((*start, n - sum(start)) for start in starts)}


def model(n, weights, from_urn):
    return Urn(weights, n) if from_urn else from_weights(n, weights)
