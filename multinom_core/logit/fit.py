"""Fitting the model, and what every fit reports."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from multinom_core.arrays import Floats
from multinom_core.errors import InputError, quote
from multinom_core.logit.design import Design, make_design
from multinom_core.logit.groups import Groups, TableCases, read_cases
from multinom_core.logit.saturated import table_groups
from multinom_core.logit.separation import empty_cell, separating_predictors
from multinom_core.logit.variables import position_of
from multinom_core.numerics.budget import SECOND, TooHardError
from multinom_core.numerics.logit.firth import firth
from multinom_core.numerics.logit.likelihood import MOST_WORK, Likelihood, probabilities
from multinom_core.numerics.logit.maximum import maximum_likelihood
from multinom_core.numerics.progress import Progress, unwatched

METHODS = "auto", "ml", "firth"
_NO_MAXIMUM = "so maximum likelihood has no finite answer."
Z_95 = 1.959963984540054


@dataclass(frozen=True, eq=False)
class LogitFit:
    """A fitted model.

    `log_likelihood` leaves out the multinomial coefficients, so it is the same in every layout.
    `scaled_beta` goes with `design.matrix`, and has a row for each category but the reference.
    With `scaled_root` as L, its covariance is LᵀL.
    """

    method: str
    reference: str
    log_likelihood: float
    notes: tuple[str, ...]
    scaled_beta: Floats = field(repr=False)
    scaled_root: Floats = field(repr=False)
    design: Design = field(repr=False)
    cases: TableCases = field(repr=False)

    @property
    def patterns(self) -> Groups:
        """The cases pooled by their predictors, from which β is found."""
        return self.cases.patterns

    @cached_property
    def groups(self) -> Groups:
        """The table's own groups, on which the fit is judged."""
        return table_groups(self.cases)

    @property
    def categories(self) -> tuple[str, ...]:
        """The response's categories, in their own order."""
        return self.cases.categories

    @property
    def others(self) -> list[int]:
        """The positions of the categories that have coefficients."""
        return [j for j, category in enumerate(self.categories) if category != self.reference]

    @property
    def order(self) -> list[int]:
        """The reference's position, and then the others'."""
        return [self.categories.index(self.reference), *self.others]

    @property
    def observations(self) -> int:
        """The number of cases used."""
        return int(self.patterns.totals.sum())

    @property
    def df_residual(self) -> int:
        """The saturated model's (J − 1)N parameters, less this model's."""
        return len(self.others) * len(self.groups.totals) - self.scaled_beta.size

    @cached_property
    def deviance(self) -> float | None:
        """Twice the ℓ gained by giving each of the `groups` its own θ. Firth's fit has none."""
        if self.method == "firth":
            return None
        gain = best_log_likelihood(self.groups.counts) - self.log_likelihood
        return max(2 * gain, 0.0) if self.df_residual else 0.0

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        """Estimates with Wald tests, and odds ratios with 95% intervals."""
        estimate, se = in_own_units(self.design, self.scaled_beta, self.scaled_root)
        names = self.design.names
        columns = {
            "category": [self.categories[j] for j in self.others for _ in names],
            "term": names * len(self.others),
            **wald_tests(estimate, se),
            **odds_ratios(estimate, se),
        }
        return pd.DataFrame(columns, copy=False)

    def valid(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table, without Wald's tests and intervals if this is Firth's fit."""
        wald = table.filter(regex="^z$|p_value|lower|upper").columns
        return table.drop(columns=wald) if self.method == "firth" else table

    @cached_property
    def fitted_theta(self) -> Floats:
        """θ with a row for each category and a column for each group."""
        theta = self.theta(self.design.matrix(self.patterns.values, len(self.patterns.totals)))
        return theta[:, self.patterns.group_of_row[self.groups.members]]

    def theta(self, matrix: Floats) -> Floats:
        """θ with a row for each category, for each column of a design matrix."""
        return probabilities(self.scaled_beta, matrix)[np.argsort(self.order)]

    def predict(self, frame: pd.DataFrame) -> pd.DataFrame:
        """The fitted θ for each row of the frame, with a column for each category."""
        theta = self.theta(self.design.matrix_for(frame))
        return pd.DataFrame(theta.T, frame.index, list(self.categories))


def fit_logit(
    frame: pd.DataFrame,
    response: str | Sequence[str],
    predictors: Sequence[str] = (),
    weights: str | None = None,
    reference: str | None = None,
    baselines: Mapping[str, str] | None = None,
    categorical: Collection[str] = (),
    interactions: Sequence[Sequence[str]] = (),
    method: str = "auto",
    progress: Progress = unwatched,
    *,
    trials: str | None = None,
) -> LogitFit:
    """Fit log(θ_j/θ_reference) = xᵀβ_j.

    `response` is a column of categories (with `weights`, a column of their counts) or a list of
    count columns. With `trials`, a column of each row's number of cases, what the count columns
    leave of it is the first category, "the rest". No column's name decides anything.
    `method` is "ml", "firth", or "auto": Firth's only if no finite maximum exists.

    >>> trips = pd.DataFrame({"km": [0.5, 1.5], "bus": [10, 4], "car": [5, 8]})
    >>> fit_logit(trips, ["bus", "car"], ["km"]).coefficients["odds_ratio"].round(6).tolist()
    [0.25, 4.0]
    """
    if method not in METHODS:
        raise InputError(f"The method is “auto”, “ml” or “firth”, not {quote(method)}.")
    response = [response] if isinstance(response, str) else list(response)
    predictors = [predictors] if isinstance(predictors, str) else list(predictors)
    for name in categorical:
        if name not in predictors:
            raise InputError(f"{quote(name)} is not a predictor, so it cannot be categorical.")
    progress(0)
    cases = read_cases(frame, response, predictors, weights, trials, categorical)
    design = make_design(cases.patterns, baselines or {}, interactions)
    reference = cases.categories[0] if reference is None else reference
    return fit_design(cases, design, reference, method, progress)


def fit_design(
    cases: TableCases, design: Design, reference: str, method: str, progress: Progress
) -> LogitFit:
    """Fit a design to cases that are already read, so that several fits can share them."""
    categories, patterns = cases.categories, cases.patterns
    first = position_of(reference, categories, "a category of the response")
    order = [first, *(j for j in range(len(categories)) if j != first)]
    matrix, rotation = design.whitened(patterns)
    likelihood = Likelihood(matrix, patterns.counts[order] if first else patterns.counts)
    cause, notes = empty_cell(patterns, categories, design.effects), cases.notes
    try:
        summit = None if cause or method == "firth" else maximum_likelihood(likelihood, progress)
        if summit is None:
            cause = cause or separating_predictors(patterns, categories)
            notes = (_why_firth(method, cause), *notes)
        method, summit = ("ml", summit) if summit else ("firth", firth(likelihood, progress))
    except TooHardError:
        raise InputError(_too_hard(likelihood, method, cause)) from None
    beta, root = rotated(summit.beta, summit.root, rotation)
    return LogitFit(
        method, categories[first], summit.log_likelihood, notes, beta, root, design, cases
    )


def _why_firth(method: str, cause: str) -> str:
    """The note on Firth's fit, or the refusal if only maximum likelihood will do."""
    if method == "ml":
        raise InputError(f"{cause}, {_NO_MAXIMUM} Use Firth's fit, or leave out a predictor.")
    if method == "firth":
        return "This is Firth's penalised fit, as asked."
    return f"{cause}, {_NO_MAXIMUM} This is Firth's penalised fit instead."


def _too_hard(likelihood: Likelihood, method: str, cause: str | None) -> str:
    if method == "firth":
        start = "Firth's fit"
    elif cause:
        start = f"{cause}, {_NO_MAXIMUM} Firth's fit"
    else:
        start = "The data may be separated, but the search for a maximum"
    return (
        f"{start}, with {likelihood.intercepts_only().size:,} coefficients and "
        f"{len(likelihood.totals):,} distinct rows, is over its limit of about "
        f"{MOST_WORK / SECOND:.0f} seconds' work. Leave out a predictor, or merge rare levels."
    )


def rotated(beta: Floats, root: Floats, rotation: Floats) -> tuple[Floats, Floats]:
    """βR, and the root of its covariance: the same fit, for other combinations of the terms."""
    return beta @ rotation, (root.reshape(-1, len(rotation)) @ rotation).reshape(beta.size, -1)


def in_own_units(design: Design, beta: Floats, root: Floats) -> tuple[Floats, Floats]:
    """Estimates and standard errors for the predictors as they were given, category by category."""
    beta, root = rotated(beta, root, design.unscaling().T)
    return beta.ravel(), np.hypot.reduce(root)


def wald_tests(estimate: Floats, se: Floats) -> dict[str, Floats]:
    """The columns estimate, se, z and p_value."""
    z = np.divide(estimate, se, out=np.zeros_like(se), where=se > 0)
    p_value = np.array([math.erfc(abs(each) / math.sqrt(2)) for each in z])
    return {"estimate": estimate, "se": se, "z": z, "p_value": p_value}


def odds_ratios(estimate: Floats, se: Floats) -> dict[str, Floats]:
    """The columns odds_ratio, odds_ratio_lower and odds_ratio_upper, for a 95% interval."""
    with np.errstate(over="ignore"):  # an intercept for year 0 can be in the thousands
        ends = {"": 0, "_lower": -Z_95, "_upper": Z_95}
        return {f"odds_ratio{end}": np.exp(estimate + z * se) for end, z in ends.items()}


def best_log_likelihood(counts: Floats) -> float:
    """ℓ when each column of counts has its own shares as θ."""
    seen = counts > 0
    return float(counts[seen] @ np.log((counts / counts.sum(axis=0))[seen]))
