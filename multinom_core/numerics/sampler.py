"""Random outcomes from NumPy, all at once or in chunks that take little memory."""

from collections.abc import Iterator

import numpy as np

from multinom_core.arrays import Floats, Ints, Seed
from multinom_core.checks import generator
from multinom_core.numerics.progress import Progress, unwatched

_CHUNK_COUNTS = 2**17  # a megabyte, which stays in the processor's cache


def sample(n: int, theta: Floats, draws: int, rng: Seed) -> Ints:
    """Random outcomes, one a row."""
    # NumPy gives the last category whatever is left, so it must never see a θ of 0. Nor does it
    # take one just over 1, which merging categories can round to.
    counts = generator(rng).multinomial(n, np.minimum(theta[theta > 0], 1), draws)
    return with_impossible(counts, theta)


def sample_chunks(
    n: int,
    theta: Floats,
    draws: int,
    rng: Seed,
    progress: Progress = unwatched,
    balls: Ints | None = None,
) -> Iterator[Ints]:
    """The same outcomes as `sample` gives, or those of an urn of `balls`, a chunk at a time."""
    random, rows = generator(rng), max(_CHUNK_COUNTS // len(theta), 256)
    for start in range(0, draws, rows):
        end = min(start + rows, draws)
        if balls is None:
            yield sample(n, theta, end - start, random)
        else:
            yield random.multivariate_hypergeometric(balls, n, end - start)
        progress(end / draws)


def sample_cost(n: int, theta: Floats) -> float:
    """The steps of a `Budget` that one outcome takes.

    NumPy draws a binomial for each category but the last. Below a mean of 30 it counts up to the
    value, and from there on it takes a method whose time is constant.
    """
    means = n * theta[theta > 0][:-1]
    return 1 + float(np.where(means < 30, 3 + means / 2, 6).sum())


def with_impossible(counts: Ints, theta: Floats) -> Ints:
    """Put back a column of zeros for each category whose θ is 0."""
    if theta.all():
        return counts
    full = np.zeros((len(counts), len(theta)), dtype=np.int64)
    full[:, theta > 0] = counts
    return full
