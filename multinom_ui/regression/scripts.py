"""R and Python scripts that reproduce a fit, and the file of numbers that they read.

A user's text reaches a script only as an escaped string, or as a name made of plain letters.
"""

import re
import textwrap
import unicodedata
from collections.abc import Callable
from itertools import starmap

import pandas as pd

from multinom_core import LogitFit, OrdinalFit
from multinom_core.logit.design import Design

DATA_FILE = "model-data.csv"
EitherFit = LogitFit | OrdinalFit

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
_R_ORDINAL = """
# Proportional odds: logit P(Y <= j) = cut_j - x'b, so a positive b moves cases up the scale.
# MASS::polr fits the same model. The search is easier with orthonormal columns Q, where X = QR.
decomposed <- qr(X, tol = 0)
Q <- qr.Q(decomposed)[, -1, drop = FALSE]
cuts <- seq_len(ncol(counts) - 1)
cell <- which(counts > 0, arr.ind = TRUE)  # each one's group and category
y <- counts[cell]
# A cell's probability lies between two logits, which are these matrices times the parameters.
upper <- cbind(outer(cell[, 2], cuts, "=="), -Q[cell[, 1], , drop = FALSE])
lower <- cbind(outer(cell[, 2] - 1, cuts, "=="), -Q[cell[, 1], , drop = FALSE])
at <- function(b) {
  u <- ifelse(cell[, 2] > max(cuts), Inf, upper %*% b)
  l <- ifelse(cell[, 2] == 1, -Inf, lower %*% b)
  p <- pmax(-plogis(u) * plogis(-l) * expm1(l - u), 0)
  slope <- (dlogis(u) * upper - dlogis(l) * lower) / p
  bend <- function(z, A) crossprod(A, A * y * dlogis(z) * tanh(z / 2) / p)
  information <- crossprod(slope, slope * y) + bend(u, upper) - bend(l, lower)
  list(value = sum(y * log(p)), score = colSums(slope * y), information = information)
}
log_likelihood <- function(b) at(b)$value
best <- c(qlogis(cumsum(colSums(counts))[cuts] / sum(y)), numeric(ncol(Q)))
for (iteration in 1:200) {
  step <- solve(at(best)$information, at(best)$score, tol = 0)
  if (sum(step * at(best)$score) < 1e-14) break
  while (log_likelihood(best + step) < log_likelihood(best) * (1 + 1e-12)) step <- step / 2
  best <- best + step
}
cat("Log-likelihood", log_likelihood(best), "\\n")
to_X <- backsolve(qr.R(decomposed), diag(ncol(X)))[, -1, drop = FALSE]
back <- diag(length(best))
back[, -cuts] <- rbind(-to_X[rep(1, max(cuts)), , drop = FALSE], to_X[-1, , drop = FALSE])
covariance <- back %*% solve(at(best)$information, tol = 0) %*% t(back)
result <- data.frame(
  term = c(paste0(colnames(counts)[cuts], "|", colnames(counts)[-1]), colnames(X)[-1]),
  estimate = c(back %*% best), se = sqrt(diag(covariance))
)
print(result)
"""
_PYTHON_CASES = """
# statsmodels wants a row for each case, and settles best with orthonormal columns.
group, category = np.divmod(np.repeat(np.arange(counts.size), counts.ravel()), len(categories))
Q, R = np.linalg.qr(X.to_numpy(float))
"""
_PYTHON_ORDINAL = """
# Proportional odds: logit P(Y <= j) = cut_j - x'b, so a positive b moves cases up the scale.
Q, R = Q * len(Q) ** 0.5, R / len(Q) ** 0.5
model = OrderedModel(category, Q[group, 1:] if len(R) > 1 else None, distr="logit")
best = model.fit(model.fit(method="bfgs", disp=False).params, method="newton", disp=False).params
print("Log-likelihood", model.loglike(best))


def in_own_units(b):
    slopes = np.linalg.inv(R)[:, 1:] @ b[: len(R) - 1]
    return np.append(model.transform_threshold_params(b)[1:-1] - slopes[0], slopes[1:])


back = approx_fprime(best, in_own_units, 1e-4, centered=True).reshape(len(best), -1)
covariance = back @ np.linalg.inv(-model.hessian(best)) @ back.T
result = pd.DataFrame(
    {"estimate": in_own_units(best), "se": np.sqrt(covariance.diagonal())},
    pd.Index([*map("|".join, zip(categories, categories[1:])), *X.columns[1:]], name="term"),
)
print(result.to_string())
"""
_PYTHON_ML = """model = sm.MNLogit(category, Q[group])
best = model.fit(maxiter=200, disp=False).params.ravel("F")
saturated = xlogy(counts, counts / counts.sum(axis=1, keepdims=True)).sum()
deviance, df = 2 * (saturated - model.loglike(best)), counts[:, 1:].size - best.size
if df > 0:
    print("Deviance", deviance, "on", df, "df")
"""
_PYTHON_FIRTH = '''model = sm.MNLogit(category, Q[group])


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


def data_file(fit: EitherFit) -> str:
    """A row for each group: its predictors, with levels numbered from 1, and counts y1, y2, …"""
    names = _plain_names(fit)
    columns = {names[v.name]: v.values + bool(v.levels) for v in fit.groups.predictors}
    counts = {f"y{j + 1}": row.astype("int64") for j, row in enumerate(fit.groups.counts)}
    return pd.DataFrame(columns | counts).to_csv(index=False, lineterminator="\n")


def r_script(fit: EitherFit) -> str:
    """A script that needs no package."""
    names, (columns, categories) = _plain_names(fit), _count_columns(fit)
    lines = [f'data <- read.csv("{DATA_FILE}", colClasses = "numeric")']
    for name, levels in fit.design.levels.items():
        if levels:
            column, baseline = f"data${names[name]}", levels.index(fit.design.baselines[name]) + 1
            lines.append(f"{column} <- factor({column}, labels = {_r_strings(levels)})")
            if baseline > 1:
                lines.append(f"{column} <- relevel({column}, {baseline})")

    def factor(name: str, level: str | None) -> str:
        column, transform = f"data${names[name]}", fit.design.transforms.get(name)
        if transform in ("log", "score"):
            return f"log({column})" if transform == "log" else f"(as.integer({column}) - 1)"
        return column if level is None else f"({column} == {_r_string(level)})"

    terms = ["rep(1, nrow(data))", *_products(fit.design, factor)]
    lines += [
        f"# {_first(fit)}",
        f"counts <- as.matrix(data[{_r_strings(columns)}])",
        f"colnames(counts) <- {_r_strings(categories)}",
        "X <- cbind(\n  " + ",\n  ".join(terms) + "\n)",
        f"colnames(X) <- {_r_strings(fit.design.names)}",
    ]
    if isinstance(fit, OrdinalFit):
        return "\n".join(lines) + "\n" + _R_ORDINAL
    in_formula = {
        "log": "log({})",
        "quadratic": "poly({}, 2, raw = TRUE)",
        "score": "I(as.integer({}) - 1)",
    }
    for name, transform in fit.design.transforms.items():
        names[name] = in_formula[transform].format(names[name])
    effects = [":".join(names[name] for name in effect) for effect in fit.design.effects]
    if fit.method == "ml":
        fitting = _R_ML.format(formula=f"counts ~ {' + '.join(effects) or 1}")
    else:
        fitting = _R_FIRTH.format(start=_estimates(fit))
    return "\n".join(lines) + "\n" + _R_MODEL + fitting + _R_END


def python_script(fit: EitherFit) -> str:
    """A script for statsmodels."""
    names, (columns, categories) = _plain_names(fit), _count_columns(fit)
    nominal = ["import statsmodels.api as sm"]
    if isinstance(fit, OrdinalFit):
        fitting = _PYTHON_ORDINAL
        imports = [
            "from statsmodels.miscmodels.ordinal_model import OrderedModel",
            "from statsmodels.tools.numdiff import approx_fprime",
        ]
    elif fit.method == "ml":
        imports, fitting = [*nominal, "from scipy.special import xlogy"], _PYTHON_ML + _PYTHON_END
    else:
        imports = [*nominal, "from scipy.optimize import minimize"]
        fitting = _PYTHON_FIRTH.format(start=_estimates(fit)) + _PYTHON_END

    def factor(name: str, level: str | None) -> str:
        column, levels = f"data[{names[name]!r}]", fit.design.levels[name]
        if (transform := fit.design.transforms.get(name)) in ("log", "score"):
            return f"np.log({column})" if transform == "log" else f"({column} - 1)"
        return f"{column}.eq({levels.index(level) + 1})" if levels else column

    terms = zip(fit.design.names[1:], _products(fit.design, factor), strict=True)
    lines = [
        "import numpy as np",
        "import pandas as pd",
        *imports,
        "",
        f'data = pd.read_csv("{DATA_FILE}", dtype=float)  # levels are numbered from 1',
        f"categories = {categories!r}  # {_first(fit)}",
        f"counts = data[{columns!r}].to_numpy(int)",
        'X = pd.DataFrame({"Intercept": 1.0}, data.index)',
        *(f"X[{label!r}] = 1.0 * {product}" for label, product in terms),
    ]
    return "\n".join(lines) + "\n" + _PYTHON_CASES + fitting


def _products(design: Design, factor: Callable[[str, str | None], str]) -> list[str]:
    """The code for each term after the intercept."""
    return [" * ".join(starmap(factor, term)) for term in design.terms[1:]]


def _estimates(fit: LogitFit) -> str:
    numbers = ", ".join(map(repr, fit.coefficients["estimate"].tolist()))
    return "\n    ".join(textwrap.wrap(numbers, 80, break_on_hyphens=False))


def _count_columns(fit: EitherFit) -> tuple[list[str], list[str]]:
    order = fit.order if isinstance(fit, LogitFit) else range(len(fit.categories))
    return [f"y{j + 1}" for j in order], [fit.categories[j] for j in order]


def _first(fit: EitherFit) -> str:
    return f"The {'reference' if isinstance(fit, LogitFit) else 'lowest'} category comes first."


def _plain_names(fit: EitherFit) -> dict[str, str]:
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
