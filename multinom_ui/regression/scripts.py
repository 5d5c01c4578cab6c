"""R and Python scripts that reproduce a fit, and the file of numbers that they read.

A user's text reaches a script only as an escaped string, or as a name made of plain letters.
"""

import re
import textwrap
import unicodedata
from collections.abc import Callable
from itertools import starmap

import pandas as pd

from multinom_core import LogitFit

DATA_FILE = "model-data.csv"

_R_RESERVED = re.compile(r"if|else|repeat|while|function|for|next|break|in|counts|y\d+|x\d+")
_R_MODEL = """
# The search is easier with orthonormal columns Q, where X = QR.
decomposed <- qr(X, tol = 0)
Q <- qr.Q(decomposed)
R <- qr.R(decomposed)
n <- rowSums(counts)
log_theta <- function(b) {
  logits <- cbind(0, Q %*% matrix(b, ncol(Q)))
  logits <- logits - do.call(pmax, data.frame(logits))
  logits - log(rowSums(exp(logits)))
}
log_likelihood <- function(b) sum(counts * log_theta(b))
information <- function(b) {
  theta <- exp(log_theta(b))[, -1, drop = FALSE]
  block <- function(j, k) crossprod(Q, Q * n * theta[, j] * ((j == k) - theta[, k]))
  each <- seq_len(ncol(theta))
  do.call(rbind, lapply(each, function(j) do.call(cbind, lapply(each, block, j = j))))
}
"""
_R_ML = """
# Newton's method. VGAM fits the same model, but can stop short of the maximum if it is steep:
# VGAM::vglm({formula}, VGAM::multinomial(refLevel = 1), data)
best <- numeric(ncol(Q) * (ncol(counts) - 1))
for (iteration in 1:200) {{
  score <- c(crossprod(Q, (counts - n * exp(log_theta(best)))[, -1, drop = FALSE]))
  step <- solve(information(best), score, tol = 0)
  if (sum(step * score) < 1e-14) break
  while (log_likelihood(best + step) < log_likelihood(best) * (1 + 1e-12)) step <- step / 2
  best <- best + step
}}
deviance <- 2 * (sum((counts * log(counts / n))[counts > 0]) - log_likelihood(best))
df <- nrow(counts) * (ncol(counts) - 1) - length(best)
if (df > 0) cat("Deviance", deviance, "on", df, "df\\n")
"""
_R_FIRTH = """
# Firth's fit maximises the log-likelihood plus half the log determinant of the information.
# That can have several maxima, so the search starts from the highest that the app found.
start <- c({start})
first <- c(R %*% matrix(start, ncol(Q)))
root <- chol(information(first))
away <- function(u) first + backsolve(root, u)  # by u standard errors
loss <- function(b) -log_likelihood(b) - determinant(information(b))$modulus[1] / 2
control <- list(reltol = 1e-13, ndeps = rep(1e-4, length(first)))
best <- away(optim(0 * first, function(u) loss(away(u)), method = "BFGS", control = control)$par)
"""
_R_END = """
cat("Log-likelihood", log_likelihood(best), "\\n")
back <- diag(ncol(counts) - 1) %x% backsolve(R, diag(ncol(Q)))
covariance <- back %*% solve(information(best), tol = 0) %*% t(back)
result <- data.frame(
  category = rep(colnames(counts)[-1], each = ncol(X)), term = colnames(X),
  estimate = c(back %*% best), se = sqrt(diag(covariance))
)
print(result)
"""
_PYTHON_MODEL = """
# statsmodels wants a row for each case, and settles best with orthonormal columns.
group, category = np.divmod(np.repeat(np.arange(counts.size), counts.ravel()), len(categories))
Q, R = np.linalg.qr(X.to_numpy(float))
model = sm.MNLogit(category, Q[group])
"""
_PYTHON_ML = """best = model.fit(maxiter=200, disp=False).params.ravel("F")
saturated = xlogy(counts, counts / counts.sum(axis=1, keepdims=True)).sum()
deviance, df = 2 * (saturated - model.loglike(best)), counts[:, 1:].size - best.size
if df > 0:
    print("Deviance", deviance, "on", df, "df")
"""
_PYTHON_FIRTH = '''

def loss(b):
    """Firth's fit maximises the log-likelihood plus half the log determinant of the information."""
    return -model.loglike(b) - np.linalg.slogdet(-model.hessian(b))[1] / 2


# That can have several maxima, so the search starts from the highest that the app found.
start = np.array([{start}])
best = minimize(loss, (start.reshape(-1, len(R)) @ R.T).ravel(), jac="3-point", tol=1e-8).x
'''
_PYTHON_END = """print("Log-likelihood", model.loglike(best))
back = np.kron(np.eye(len(categories) - 1), np.linalg.inv(R))
covariance = back @ np.linalg.inv(-model.hessian(best)) @ back.T
result = pd.DataFrame(
    {"estimate": back @ best, "se": np.sqrt(covariance.diagonal())},
    pd.MultiIndex.from_product([categories[1:], X.columns], names=["category", "term"]),
)
print(result.to_string())
"""


def data_file(fit: LogitFit) -> str:
    """A row for each group: its predictors, with levels numbered from 1, and counts y1, y2, …"""
    names = _plain_names(fit)
    columns = {names[v.name]: v.values + bool(v.levels) for v in fit.groups.predictors}
    counts = {f"y{j + 1}": row.astype("int64") for j, row in enumerate(fit.groups.counts)}
    return pd.DataFrame(columns | counts).to_csv(index=False, lineterminator="\n")


def r_script(fit: LogitFit) -> str:
    """A script that needs no package."""
    names, (columns, categories) = _plain_names(fit), _reference_first(fit)
    lines = [f'data <- read.csv("{DATA_FILE}", colClasses = "numeric")']
    for name, levels in fit.design.levels.items():
        if levels:
            column, baseline = f"data${names[name]}", levels.index(fit.design.baselines[name]) + 1
            lines.append(f"{column} <- factor({column}, labels = {_r_strings(levels)})")
            if baseline > 1:
                lines.append(f"{column} <- relevel({column}, {baseline})")

    def factor(name: str, level: str | None) -> str:
        column = f"data${names[name]}"
        return column if level is None else f"({column} == {_r_string(level)})"

    terms = ["rep(1, nrow(data))", *_products(fit, factor)]
    lines += [
        "# The reference category comes first.",
        f"counts <- as.matrix(data[{_r_strings(columns)}])",
        f"colnames(counts) <- {_r_strings(categories)}",
        "X <- cbind(\n  " + ",\n  ".join(terms) + "\n)",
        f"colnames(X) <- {_r_strings(fit.design.names)}",
    ]
    effects = [":".join(names[name] for name in effect) for effect in fit.design.effects]
    if fit.method == "ml":
        fitting = _R_ML.format(formula=f"counts ~ {' + '.join(effects) or 1}")
    else:
        fitting = _R_FIRTH.format(start=_estimates(fit))
    return "\n".join(lines) + "\n" + _R_MODEL + fitting + _R_END


def python_script(fit: LogitFit) -> str:
    """A script for statsmodels."""
    names, (columns, categories) = _plain_names(fit), _reference_first(fit)
    if fit.method == "ml":
        helper, fitting = "scipy.special import xlogy", _PYTHON_ML
    else:
        helper, fitting = (
            "scipy.optimize import minimize",
            _PYTHON_FIRTH.format(start=_estimates(fit)),
        )

    def factor(name: str, level: str | None) -> str:
        column, levels = f"data[{names[name]!r}]", fit.design.levels[name]
        return f"{column}.eq({levels.index(level) + 1})" if levels else column

    terms = zip(fit.design.names[1:], _products(fit, factor), strict=True)
    lines = [
        "import numpy as np",
        "import pandas as pd",
        "import statsmodels.api as sm",
        f"from {helper}",
        "",
        f'data = pd.read_csv("{DATA_FILE}", dtype=float)  # levels are numbered from 1',
        f"categories = {categories!r}  # the reference comes first",
        f"counts = data[{columns!r}].to_numpy(int)",
        'X = pd.DataFrame({"Intercept": 1.0}, data.index)',
        *(f"X[{label!r}] = 1.0 * {product}" for label, product in terms),
    ]
    return "\n".join(lines) + "\n" + _PYTHON_MODEL + fitting + _PYTHON_END


def _products(fit: LogitFit, factor: Callable[[str, str | None], str]) -> list[str]:
    """The code for each term after the intercept."""
    return [" * ".join(starmap(factor, term)) for term in fit.design.terms[1:]]


def _estimates(fit: LogitFit) -> str:
    numbers = ", ".join(map(repr, fit.coefficients["estimate"].tolist()))
    return "\n    ".join(textwrap.wrap(numbers, 80, break_on_hyphens=False))


def _reference_first(fit: LogitFit) -> tuple[list[str], list[str]]:
    return [f"y{j + 1}" for j in fit.order], [fit.categories[j] for j in fit.order]


def _plain_names(fit: LogitFit) -> dict[str, str]:
    """A name for each predictor that is safe in an R formula: its own, as far as it can be."""
    names: dict[str, str] = {}
    for place, name in enumerate(fit.design.levels, start=1):
        letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
        plain = "_".join(re.findall(r"[a-z0-9]+", letters))[:40]
        is_free = plain not in names.values() and not _R_RESERVED.fullmatch(plain)
        names[name] = plain if is_free and plain[:1].isalpha() else f"x{place}"
    return names


def _r_strings(texts: tuple[str, ...] | list[str]) -> str:
    return f"c({', '.join(map(_r_string, texts))})"


def _r_string(text: str) -> str:
    def escaped(match: re.Match[str]) -> str:
        return f"\\{match[0]}" if match[0] in '"\\' else f"\\U{{{ord(match[0]) or 32:x}}}"

    return '"' + re.sub(r'["\\]|[^ -~]', escaped, text) + '"'
