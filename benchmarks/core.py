"""The core and the command, each beside what a Python user would otherwise run."""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import stats
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from benchmarks.measure import compare, duration, header, row, seconds
from multinom_core import Multinomial, convergence, filter_on_total, fit_logit, read_table

THETA = [0.4, 0.35, 0.25]
PEER_COMMAND = """
import sys, pandas, statsmodels.api as sm
data = pandas.read_csv(sys.argv[1])
print(sm.MNLogit(data.pop("y"), sm.add_constant(data)).fit(disp=0).summary())
"""


def survey(rows: int, predictors: int, categories: int) -> pd.DataFrame:
    """Correlated predictors, and a response that follows the model."""
    random = np.random.default_rng(rows)
    x = random.normal(size=(rows, predictors)) + 0.5 * random.normal(size=(rows, 1))
    utility = x @ random.normal(0, 0.4, (predictors, categories))
    choice = (utility + random.gumbel(size=utility.shape)).argmax(axis=1)
    return pd.DataFrame(x.round(4)).add_prefix("x").assign(y=[f"c{j}" for j in choice])


def pmf(n: int | None) -> None:
    model = Multinomial(n or 12, THETA)
    outcomes = model.support() if n else [7, 2, 3]
    frozen = stats.multinomial(model.n, THETA)
    name = f"pmf, {len(outcomes):,} outcomes" if n else "pmf, one outcome"
    compare(name, lambda: model.pmf(outcomes), {"SciPy": lambda: frozen.pmf(outcomes)})


def simulation(draws: int) -> None:
    def plain() -> object:
        sample = np.random.default_rng(1).multinomial(12, THETA, draws)
        return (sample == [7, 2, 3]).all(axis=1).cumsum() / np.arange(1, draws + 1)

    chess = Multinomial(12, THETA)
    name = f"convergence, {draws:,} draws"
    compare(name, lambda: convergence(chess, "(7, 2, 3)", draws, rng=1), {"NumPy": plain})


def poisson(total: int) -> None:
    rates = total * np.array(THETA)
    draws = len(filter_on_total(rates, total, rng=1).counts)

    def plain() -> object:
        counts = np.random.default_rng(1).poisson(rates, (draws, 3))
        return counts[counts.sum(axis=1) == total]

    name = f"Poisson filter, n = {total:,}"
    compare(name, lambda: filter_on_total(rates, total, rng=1), {"NumPy": plain})


def regression(rows: int, predictors: int, categories: int) -> None:
    data = survey(rows, predictors, categories)
    names = list(data.columns[:-1])

    def scikit(solver: str, tol: float) -> object:
        model = LogisticRegression(C=np.inf, solver=solver, tol=tol, max_iter=1000)
        return model.fit(data[names], data["y"])

    compare(
        f"fit, {rows:,} rows × {predictors} predictors, J = {categories}",
        lambda: fit_logit(data, "y", names).coefficients,
        {
            "statsmodels": lambda: (
                sm.MNLogit(data["y"], sm.add_constant(data[names])).fit(disp=0).bse
            ),
            "scikit-learn newton-cholesky": lambda: scikit("newton-cholesky", 1e-8),
            "scikit-learn lbfgs": lambda: scikit("lbfgs", 1e-8),
        },
    )


def reading(rows: int) -> None:
    content = survey(rows, 5, 4).to_csv(index=False).encode()
    peers = {"pandas.read_csv": lambda: pd.read_csv(io.BytesIO(content))}
    compare(f"read_table, {rows:,} rows", lambda: read_table(content), peers)


def command(rows: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "survey.csv"
        survey(rows, 5, 4).to_csv(path, index=False)
        ours = [Path(sys.executable).with_name("multinom"), "fit", path, "--response", "y"]
        ours += [f"--predictor=x{j}" for j in range(5)]
        mine, peer = (
            seconds(lambda line=line: subprocess.run(line, check=True, capture_output=True))  # type: ignore[misc]
            for line in (ours, [sys.executable, "-c", PEER_COMMAND, path])
        )
    name = f"`multinom fit`, {rows:,} rows"
    row(name, duration(mine), f"statsmodels script: {duration(peer)}", f"{peer / mine:.2g}×", "")


def main() -> None:
    header("Job", "Ours", "Fastest peer", "Speed-up", "Peak MB, ours / peer")
    with threadpool_limits(1):
        for n in (None, 30, 315, 1000):
            pmf(n)
        for draws in (10_000, 1_000_000):
            simulation(draws)
        for total in (12, 1000):
            poisson(total)
        for size in ((500, 4, 3), (20_000, 10, 4), (200_000, 20, 6)):
            regression(*size)
    for rows in (500, 100_000, 1_000_000):
        reading(rows)
    for rows in (500, 200_000):
        command(rows)
