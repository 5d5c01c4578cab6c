"""Exact tests beside R's XNomial, which lists every outcome, and power beside simulating it."""

import math
import shutil
import subprocess
import sys

import numpy as np
from scipy import stats

from benchmarks.measure import (
    command_row,
    comparison_header,
    duration,
    header,
    megabytes,
    row,
    seconds,
)
from multinom_core.inference.goodness import compare_statistics
from multinom_core.inference.homogeneity import homogeneity_test
from multinom_core.inference.power import power

# Counts, weights (equal if there are none), and ExactMultinom's time in seconds where it is known.
CASES = [
    ([315, 108, 101, 32], [9, 3, 3, 1], None),
    ([5, 8, 9, 8, 10, 20], None, None),
    ([11, 7, 21, 12, 26, 13], [7, 11, 13, 17, 19, 23], None),
    ([25, 41, 30, 38, 24, 42], None, 0.066),
    ([3, 9, 5, 8, 2, 10, 6, 7], None, 0.101),
    ([85, 118, 96, 109, 82, 110], None, 0.960),
    ([61, 58, 104, 98, 121, 158], [7, 11, 13, 17, 19, 23], None),
    ([2, 7, 1, 6, 3, 8, 2, 5, 9, 3, 10, 4], list(range(10, 22)), None),
    ([960, 1041, 989, 1052, 978, 980], None, None),
]
MOST_OUTCOMES = 4e9  # XNomial needs many minutes beyond this
XNOMIAL = """
time <- system.time(r <- XNomial::xmulti(c({counts}), c({weights}), detail = 0, safety = Inf))
cat(format(c(time[["elapsed"]], r$pChi, r$pLLR, r$pProb), digits = 15))
"""


def in_r(program: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["Rscript", "-e", program], capture_output=True, text=True, check=False)


def exact_test(counts: list[int], weights: list[int], mark: float | None, has_peer: bool) -> None:
    theta = np.array(weights) / sum(weights)
    tests = compare_statistics(counts, theta).values()
    ours, peer = seconds(lambda: compare_statistics(counts, theta)), ["–"] * 3
    if has_peer and math.comb(sum(counts) + len(counts) - 1, sum(counts)) <= MOST_OUTCOMES:
        lists = {"counts": str(counts)[1:-1], "weights": str(weights)[1:-1]}
        theirs, *p_values = map(float, in_r(XNOMIAL.format(**lists)).stdout.split())
        gap = max(abs(test.p_value / p - 1) for test, p in zip(tests, p_values, strict=True))
        peer = [duration(theirs), f"{theirs / ours:,.0f}×", f"{gap:.0e}"]
    row(
        f"n = {sum(counts):,}, J = {len(counts)}, {'equal' if np.ptp(theta) == 0 else 'unequal'}",
        "/".join(sorted({test.method for test in tests})),
        duration(ours),
        f"{megabytes(lambda: compare_statistics(counts, theta)):.1f}",
        *peer,
        f"{duration(mark)}: {mark / ours:.0f}×" if mark else "–",
    )


def simulated_power(theta: np.ndarray, truth: np.ndarray, n: int) -> float:
    """With as many draws as it takes to be within about a point."""
    random = np.random.default_rng(0)
    usual, departed = (
        ((random.multinomial(n, each, 100_000) - n * theta) ** 2 / (n * theta)).sum(axis=1)
        for each in (theta, truth)
    )
    return float((departed > np.quantile(usual, 0.95) + 1e-9).mean())


def power_row(weights: list[int], n: int) -> None:
    """Against a truth that has the last weight 1.5 times as great."""
    theta, truth = (
        np.array(each) / sum(each) for each in (weights, [*weights[:-1], 1.5 * weights[-1]])
    )
    found, simulated = power(theta, truth, n), simulated_power(theta, truth, n)
    ours = seconds(lambda: power(theta, truth, n))
    theirs = seconds(lambda: simulated_power(theta, truth, n))
    row(
        f"n = {n:,}, J = {len(theta)}",
        *(found.method, duration(ours), duration(theirs), f"{theirs / ours:,.0f}×"),
        f"{100 * abs(found.value - simulated):.2f}",
    )


def groups_row(table: list[list[int]]) -> None:
    """Fisher's test. SciPy simulates it for any table larger than 2 × 2."""
    method = stats.MonteCarloMethod(n_resamples=100_000, rng=np.random.default_rng(0))
    found = homogeneity_test(table, "probability")
    ours = seconds(lambda: homogeneity_test(table, "probability"))
    theirs = seconds(lambda: stats.fisher_exact(table, method=method))
    size = f"{len(table)} × {len(table[0])}, n = {found.null.n:,}"
    row(size, found.method, duration(ours), duration(theirs), f"{theirs / ours:,.1f}×")


def command(counts: list[int]) -> None:
    peer = [sys.executable, "-c", f"from scipy.stats import chisquare; print(chisquare({counts}))"]
    command_row(
        f"`multinom test`, n = {sum(counts):,}", ["test", counts], "SciPy's χ² script", peer
    )


def main() -> None:
    has_peer = bool(shutil.which("Rscript")) and in_r("library(XNomial)").returncode == 0
    if not has_peer:
        print("\nSkipped XNomial: it needs Rscript on the PATH, with the package XNomial.")
    peers = "XNomial", "Speed-up", "Greatest relative gap", "ExactMultinom, as recorded"
    header("Three p-values", "Method", "Ours", "Peak MB", *peers)
    for counts, weights, mark in CASES:
        exact_test(counts, weights or [1] * len(counts), mark, has_peer)
    header("Power", "Method", "Ours", "NumPy simulation", "Speed-up", "Gap, in points")
    for weights, n in [([99, 1], 5000), ([9, 3, 3, 1], 870), ([1] * 6, 466), ([1] * 20, 2000)]:
        power_row(weights, n)
    header("Several groups", "Method", "Ours", "SciPy, 100,000 tables", "Speed-up")
    groups_row([[3, 1, 6, 0], [1, 5, 2, 2], [0, 4, 1, 5]])
    groups_row([[762, 327, 468], [484, 239, 477]])
    groups_row([[66, 29, 15], [26, 36, 27], [13, 29, 59]])
    comparison_header()
    for position in (1, 5, 8):
        command(CASES[position][0])
