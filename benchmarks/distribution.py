"""The pmf beside SciPy's."""

import numpy as np
from scipy import stats

from benchmarks.measure import compare, comparison_header, header, ratio_text, row, seconds
from multinom_core import Multinomial

THETA = [0.4, 0.35, 0.25]
CATEGORIES = (2, 4, 8, 9, 30, 100, 1000, 10_000)


def every_outcome(n: int) -> None:
    model, frozen = Multinomial(n, THETA), stats.multinomial(n, THETA)
    outcomes = model.support()
    name = f"pmf, {len(outcomes):,} outcomes"
    compare(name, lambda: model.pmf(outcomes), {"SciPy": lambda: frozen.pmf(outcomes)})


def one_outcome(n: int, categories: int) -> str:
    """The speed-up for a random outcome. Short turns alternate, and each side's best counts."""
    model = Multinomial(n, np.random.default_rng(1).dirichlet(np.full(categories, 5)))
    frozen, outcome = stats.multinomial(n, model.theta), model.sample(1, rng=1)[0]
    jobs = (lambda: model.pmf(outcome), lambda: frozen.pmf(outcome))
    ours, theirs = np.min([[seconds(job, 0.005) for job in jobs] for _ in range(5)], axis=0)
    return ratio_text(theirs / ours)


def main() -> None:
    comparison_header()
    for n in (30, 315, 1000):
        every_outcome(n)
    header("pmf of one outcome: speed-up on SciPy", *(f"J = {size:,}" for size in CATEGORIES))
    for n in (12, 300, 10**4, 10**5, 10**6, 10**9, 10**15):
        row(f"n = {n:,}", *(one_outcome(n, size) for size in CATEGORIES))
