"""Fitting the model, and what every fit reports."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np
import pandas as pd

from multinom_core.arrays import Floats
from multinom_core.errors import InputError, quote
from multinom_core.logit.design import Design
from multinom_core.logit.groups import Groups, TableCases
from multinom_core.logit.saturated import table_groups
from multinom_core.logit.separation import empty_cell, separating_number, taken_together
from multinom_core.logit.variables import position_of
from multinom_core.numerics.budget import SECOND, TooHardError
from multinom_core.numerics.logit.firth import firth
from multinom_core.numerics.logit.likelihood import MOST_WORK, Likelihood, probabilities
from multinom_core.numerics.logit.maximum import maximum_likelihood
from multinom_core.numerics.progress import Progress

METHODS = "auto", "ml", "firth"
NO_MAXIMUM = "so maximum likelihood has no finite answer."
_MANY_COEFFICIENTS = 500  # past this, a look at each number costs nothing beside a failed climb
Z_95 = 1.959963984540054


@dataclass(frozen=True, eq=False)
class Fit(ABC):
    """What the nominal and the ordinal fit share.

    `log_likelihood` leaves out the multinomial coefficients, so it is the same in every layout.
    `scaled_beta` goes with `design.matrix`. With `scaled_root` as L, its covariance is LᵀL.
    """

    method: str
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
    def parameters(self) -> int:
        """The number of coefficients."""
        return self.scaled_beta.size

    @property
    def aic(self) -> float:
        """2 × (parameters − log-likelihood), which compares fits to the same cases."""
        return 2 * (self.parameters - self.log_likelihood)

    @property
    def observations(self) -> int:
        """The number of cases used."""
        return int(self.patterns.totals.sum())

    @property
    def df_residual(self) -> int:
        """The saturated model's (J − 1)N parameters, less this model's."""
        return (len(self.categories) - 1) * len(self.groups.totals) - self.parameters

    @cached_property
    def deviance(self) -> float | None:
        """Twice the ℓ gained by giving each of the `groups` its own θ. Firth's fit has none."""
        if self.method == "firth":
            return None
        gain = best_log_likelihood(self.groups.counts) - self.log_likelihood
        return max(2 * gain, 0.0) if self.df_residual else 0.0

    def valid(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table, without Wald's tests and intervals if this is Firth's fit."""
        wald = table.filter(regex="^z$|p_value|lower|upper").columns
        return table.drop(columns=wald) if self.method == "firth" else table

    @cached_property
    def fitted_theta(self) -> Floats:
        """θ with a row for each category and a column for each group."""
        theta = self.theta(self.design.matrix(self.patterns.values, len(self.patterns.totals)))
        return theta[:, self.patterns.group_of_row[self.groups.members]]

    def predict(self, frame: pd.DataFrame) -> pd.DataFrame:
        """The fitted θ for each row of the frame, with a column for each category."""
        theta = self.theta(self.design.matrix_for(frame))
        return pd.DataFrame(theta.T, frame.index, list(self.categories))

    @abstractmethod
    def theta(self, matrix: Floats) -> Floats:
        """θ with a row for each category, for each column of a design matrix."""

    @abstractmethod
    def logits_against_the_rest(self, matrix: Floats) -> tuple[Floats, Floats]:
        """log(θ_j/(1 − θ_j)) and its standard error, each in the shape of `theta`."""

    @abstractmethod
    def refit(self, design: Design, progress: Progress) -> "Fit":
        """The maximum likelihood fit of another design to the same cases."""


@dataclass(frozen=True, eq=False)
class LogitFit(Fit):
    """The nominal model. `scaled_beta` has a row for each category but the reference."""

    reference: str

    @property
    def others(self) -> list[int]:
        """The positions of the categories that have coefficients."""
        return [j for j, category in enumerate(self.categories) if category != self.reference]

    @property
    def order(self) -> list[int]:
        """The reference's position, and then the others'."""
        return [self.categories.index(self.reference), *self.others]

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

    def theta(self, matrix: Floats) -> Floats:
        """θ with a row for each category, for each column of a design matrix."""
        return probabilities(self.scaled_beta, matrix)[np.argsort(self.order)]

    def logits_against_the_rest(self, matrix: Floats) -> tuple[Floats, Floats]:
        """Each is j's logit less `rest`, the log of the sum of its rivals' odds.

        Its derivative by each logit carries β's covariance over to it (the delta method).
        """
        logits = np.zeros((matrix.shape[1], len(self.categories)))
        logits[:, self.others] = (self.scaled_beta @ matrix).T
        unit = np.eye(len(self.categories))
        rivals = np.where(unit == 1, -np.inf, logits[:, None])
        rest = np.logaddexp.reduce(rivals, axis=2)
        by_logit = (unit - np.exp(rivals - rest[:, :, None]))[:, :, self.others]
        roots = self.scaled_root.reshape(self.parameters, len(self.others), -1) @ matrix
        return (logits - rest).T, np.linalg.norm(by_logit @ roots.T, axis=2).T

    def refit(self, design: Design, progress: Progress) -> "LogitFit":
        """The maximum likelihood fit of another design to the same cases."""
        return fit_design(self.cases, design, self.reference, "ml", progress)


def fit_design(
    cases: TableCases, design: Design, reference: str, method: str, progress: Progress
) -> LogitFit:
    """Fit a design to cases that are already read, so that several fits can share them."""
    if method not in METHODS:
        raise InputError(f"The method is “auto”, “ml” or “firth”, not {quote(method)}.")
    categories, patterns = cases.categories, cases.patterns
    first = position_of(reference, categories, "a category of the response")
    order = [first, *(j for j in range(len(categories)) if j != first)]
    matrix, rotation = design.whitened(patterns)
    likelihood = Likelihood(matrix, patterns.counts[order] if first else patterns.counts)
    cause, notes = empty_cell(patterns, categories, design.effects), cases.notes
    by_a_number = partial(separating_number, patterns, categories, design.effects)
    if not cause and len(matrix) * len(categories) > _MANY_COEFFICIENTS:
        cause = by_a_number()
    try:
        summit = None if cause or method == "firth" else maximum_likelihood(likelihood, progress)
        if summit is None:
            cause = cause or by_a_number() or taken_together(patterns)
            notes = (_why_firth(method, cause), *notes)
        method, summit = ("ml", summit) if summit else ("firth", firth(likelihood, progress))
    except TooHardError:
        raise InputError(_too_hard(likelihood, method, cause)) from None
    beta, root = rotated(summit.beta, summit.root, rotation)
    return LogitFit(
        method, summit.log_likelihood, notes, beta, root, design, cases, categories[first]
    )


def _why_firth(method: str, cause: str) -> str:
    """The note on Firth's fit, or the refusal if only maximum likelihood will do."""
    if method == "ml":
        raise InputError(f"{cause}, {NO_MAXIMUM} Use Firth's fit, or leave out a predictor.")
    if method == "firth":
        return "This is Firth's penalised fit, as asked."
    return f"{cause}, {NO_MAXIMUM} This is Firth's penalised fit instead."


def _too_hard(likelihood: Likelihood, method: str, cause: str | None) -> str:
    if method == "firth":
        start = "Firth's fit"
    elif cause:
        start = f"{cause}, {NO_MAXIMUM} Firth's fit"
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
