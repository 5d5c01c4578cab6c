import math

from hypothesis import given

from multinom_core.ranking import modes, most_likely
from tests.helpers import brute_force, from_weights, small_n, small_weights

several_weights = small_weights.filter(lambda weights: len(weights) > 1)


@given(small_n, small_weights)
def test_modes_and_the_ranking_agree_with_brute_force(n, weights):
    model, exact = from_weights(n, weights), brute_force(n, weights)
    tied, expected = modes(model), {y for y, p in exact.items() if p == max(exact.values())}
    assert (tied.count, set(map(tuple, tied.outcomes.tolist()))) == (len(expected), expected)
    ranked = [tuple(y) for y in most_likely(model, 10).tolist()]
    assert len(set(ranked)) == len(ranked)
    assert [exact[y] for y in ranked] == sorted(exact.values(), reverse=True)[:10]


def test_ties_are_counted_without_listing_them():
    assert modes(from_weights(23, [1] * 365)).count == math.comb(365, 23)
