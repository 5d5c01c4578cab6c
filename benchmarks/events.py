"""Events beside what a Python user would write: enumeration with SciPy, or a million draws."""

import math
import sys
from collections.abc import Callable
from functools import partial
from typing import Literal

import numpy as np
from scipy import integrate, stats

from benchmarks.measure import command_row, compare, comparison_header
from multinom_core import Multinomial, Urn, expectation, expected_trials, probability, trials_needed
from multinom_core.arrays import Bools, Ints
from multinom_core.distribution import compositions

FACES = np.arange(1, 7)
DICE = " + ".join(f"{face}*y{face}" for face in FACES)
UNEVEN = 1 / np.arange(1, 201) ** 0.3
CASES: list[tuple[int, list[float], str, Callable[[Ints], Bools]]] = [
    (12, [8, 7, 5], "y1 > y2", lambda y: y[:, 0] > y[:, 1]),
    (120, [8, 7, 5], "y1 > y2", lambda y: y[:, 0] > y[:, 1]),
    (1200, [8, 7, 5], "y1 > y2", lambda y: y[:, 0] > y[:, 1]),
    (100_000, [1] * 6, f"{DICE} >= 351000", lambda y: y @ FACES >= 351_000),
    (20, [1] * 6, "max >= 8", lambda y: y.max(axis=1) >= 8),
    (1000, [1] * 20, "max <= 65", lambda y: y.max(axis=1) <= 65),
    (10_000, [1] * 50, "max <= 235", lambda y: y.max(axis=1) <= 235),
    (100_000, [1] * 10, "max <= 10150", lambda y: y.max(axis=1) <= 10_150),
    (5000, UNEVEN.tolist(), "min >= 8", lambda y: y.min(axis=1) >= 8),
    (250, [3, 3, 2, 2], "y1 = max", lambda y: y[:, 0] == y.max(axis=1)),
]
URN_CASES: list[tuple[int, list[int], str, Callable[[Ints], Bools]]] = [
    (5, [4, 48], "y1 >= 2", lambda y: y[:, 0] >= 2),
    (13, [13] * 4, "max >= 6", lambda y: y.max(axis=1) >= 6),
    (15, [10] * 5, "min >= 1", lambda y: y.min(axis=1) >= 1),
    (13, [4] * 13, "max = 4", lambda y: y.max(axis=1) == 4),
    (1000, [100_000, 900_000], "y1 >= 110", lambda y: y[:, 0] >= 110),
    (
        1000,
        [480_000, 440_000, 80_000],
        "y1 > 490 and y3 < 75",
        lambda y: (y[:, 0] > 490) & (y[:, 2] < 75),
    ),
    (500_000, [100_000] * 10, "max <= 50300", lambda y: y.max(axis=1) <= 50_300),
    (2000, list(range(49_990, 50_010)), "max >= 125", lambda y: y.max(axis=1) >= 125),
]


def event(n: int, weights: list[float], text: str, happens: Callable[[Ints], Bools]) -> None:
    theta = np.array(weights) / sum(weights)

    def listed() -> float:
        outcomes = compositions(n, len(theta))  # quicker than itertools, to be fair to the peer
        return stats.multinomial.pmf(outcomes[happens(outcomes)], n, theta).sum()

    def drawn() -> float:
        random = np.random.default_rng(1)
        return np.mean([happens(random.multinomial(n, theta, 100_000)).mean() for _ in range(10)])

    can_list = math.comb(n + len(theta) - 1, len(theta) - 1) < 5e6
    peers = {"SciPy enumeration": listed} if can_list else {}
    # Draws are no peer for an exact walk, which is not a special method.
    peers |= {} if text == "y1 = max" else {"a million draws": drawn}
    name = f"`{text.replace(DICE, 'sum of dice')}`, n = {n:,}, J = {len(theta)}"
    compare(name, lambda: probability(Multinomial(n, theta), text), peers)


def urn_event(n: int, balls: list[int], text: str, happens: Callable[[Ints], Bools]) -> None:
    def drawn(method: Literal["count", "marginals"]) -> float:
        draw = partial(np.random.default_rng(1).multivariate_hypergeometric, method=method)
        return np.mean([happens(draw(balls, n, 100_000)).mean() for _ in range(10)])

    peers = {"a million draws": partial(drawn, "marginals")}
    peers |= {"a million draws, ball by ball": partial(drawn, "count")} if n < 20 else {}
    name = f"`{text}`, {n:,} from an urn of {sum(balls):,}, J = {len(balls)}"
    compare(name, lambda: probability(Urn(balls, n), text), peers)


def mean_of_largest(n: int, categories: int) -> None:
    theta = [1 / categories] * categories

    def drawn() -> float:
        random = np.random.default_rng(1)
        return np.mean([random.multinomial(n, theta, 100_000).max(axis=1) for _ in range(10)])

    name = f"Mean of `max`, n = {n:,}, J = {categories}"
    compare(name, lambda: expectation(Multinomial(n, theta), "max"), {"a million draws": drawn})


def full_set(weights: list[int]) -> None:
    theta = np.array(weights) / sum(weights)

    def integral() -> float:
        return integrate.quad(lambda t: 1 - np.prod(-np.expm1(-theta * t)), 0, np.inf)[0]

    name = f"Mean wait for a full set, J = {len(theta)}"
    compare(name, lambda: expected_trials(theta, "min >= 1"), {"SciPy's quad": integral})


def needed(chance: float) -> None:
    def scan() -> int:
        sizes = np.arange(1, 100_001)
        return int(sizes[stats.binom.sf(sizes // 2, sizes, chance) >= 0.95][0])

    name = f"trials_needed, `y1 > y2`, θ₁ = {chance}"
    compare(
        name,
        lambda: trials_needed([chance, 1 - chance], "y1 > y2", 0.95),
        {"SciPy's binomial": scan},
    )


def main() -> None:
    comparison_header()
    for case in CASES:
        event(*case)
    for urn_case in URN_CASES:
        urn_event(*urn_case)
    mean_of_largest(100, 6)
    full_set([70, 20, 9, 1])
    for chance in (0.6, 0.51):
        needed(chance)
    for n in (100, 10_000, 100_000):
        ours = ["prob", "-n", n, "--theta", "48:44:8", "y1 > y2"]
        peer = [sys.executable, "-c", "import scipy.stats"]
        command_row(f"`multinom prob`, n = {n:,}", ours, "`import scipy.stats` alone", peer)
