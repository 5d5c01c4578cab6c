"""Regression beside statsmodels and scikit-learn, and proportional odds beside R's polr too."""

import subprocess
import sys
import tempfile
from pathlib import Path
from timeit import timeit

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression
from statsmodels.miscmodels.ordinal_model import OrderedModel

from benchmarks.measure import (
    command_row,
    compare,
    comparison_header,
    duration,
    megabytes,
    ratio_text,
    row,
    seconds,
)
from benchmarks.surveys import graded_survey, survey
from multinom_core import fit_logit, fit_ordinal

PEER_COMMAND = """
import sys, pandas, statsmodels.api as sm
data = pandas.read_csv(sys.argv[1])
print(sm.MNLogit(data.pop("y"), sm.add_constant(data)).fit(disp=0).summary())
"""
# It prints the log-likelihood and the median seconds of a fit, without R's start or the reading.
POLR = """
data <- read.csv(commandArgs(TRUE)[1])
data$y <- factor(data$y)
invisible(loadNamespace("MASS"))
times <- numeric()
while (sum(times) < 1) {
  start <- Sys.time()
  fit <- MASS::polr(y ~ ., data, Hess = TRUE)
  times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
}
cat(format(logLik(fit)[1], digits = 12), median(times))
"""


def regression(rows: int, predictors: int, categories: int) -> None:
    data = survey(rows, predictors, categories)
    names = list(data.columns[:-1])

    def scikit(solver: str) -> LogisticRegression:
        model = LogisticRegression(C=np.inf, solver=solver, tol=1e-8, max_iter=1000)
        return model.fit(data[names], data["y"])

    # A time counts only if the answer is the same.
    theta = fit_logit(data, "y", names).predict(data)
    np.testing.assert_allclose(scikit("lbfgs").predict_proba(data[names]), theta, atol=1e-4)

    compare(
        f"fit, {rows:,} rows × {predictors} predictors, J = {categories}",
        lambda: fit_logit(data, "y", names).coefficients,
        {
            "statsmodels": lambda: (
                sm.MNLogit(data["y"], sm.add_constant(data[names])).fit(disp=0).bse
            ),
            "scikit-learn newton-cholesky": lambda: scikit("newton-cholesky"),
            "scikit-learn lbfgs": lambda: scikit("lbfgs"),
        },
    )


def proportional_odds(rows: int, predictors: int, categories: int) -> None:
    data = graded_survey(rows, predictors, categories)
    names = list(data.columns[:-1])

    def ours() -> object:
        return fit_ordinal(data, "y", names).coefficients

    def statsmodels() -> object:
        model = OrderedModel(data["y"], data[names], distr="logit")
        return model.fit(method="lbfgs", disp=False).bse

    with tempfile.TemporaryDirectory() as folder:
        data.to_csv(path := Path(folder) / "survey.csv", index=False)
        log_likelihood, polr = map(
            float, subprocess.check_output(["Rscript", "-e", POLR, path]).split()
        )
    np.testing.assert_allclose(fit_ordinal(data, "y", names).log_likelihood, log_likelihood, 1e-6)
    # statsmodels' numerical derivatives take many seconds for the larger sizes, so it runs once.
    once = timeit(statsmodels, number=1)
    times = {"polr": polr, "statsmodels": once if once > 1 else seconds(statsmodels)}
    best, time_taken = min(times, key=times.__getitem__), seconds(ours)
    row(
        f"proportional odds, {rows:,} rows × {predictors} predictors, J = {categories}",
        duration(time_taken),
        f"{best}: {duration(times[best])}",
        ratio_text(times[best] / time_taken),
        f"{megabytes(ours):.1f}, and {data.memory_usage().sum() / 1e6:.1f} for the data",
    )


def command(rows: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "survey.csv"
        survey(rows, 5, 4).to_csv(path, index=False)
        ours = ["fit", path, "--response", "y", *(f"--predictor=x{j}" for j in range(5))]
        peer = [sys.executable, "-c", PEER_COMMAND, path]
        command_row(f"`multinom fit`, {rows:,} rows", ours, "statsmodels script", peer)


def a_million_rows() -> None:
    data = survey(1_000_000, 20, 6)

    def fit() -> object:
        return fit_logit(data, "y", list(data.columns[:-1])).coefficients

    held = data.memory_usage(deep=True).sum() / 1e6
    memory = f"{megabytes(fit):.0f}, and {held:.0f} for the data"
    row("fit, 1,000,000 rows × 20 predictors, J = 6", duration(seconds(fit)), "", "", memory)


def main() -> None:
    comparison_header()
    for size in ((500, 4, 3), (20_000, 10, 4), (200_000, 20, 6)):
        regression(*size)
        proportional_odds(*size)
    a_million_rows()
    for rows in (500, 200_000):
        command(rows)
