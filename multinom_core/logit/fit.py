"""Fitting the model, and what a fit reports."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from multinom_core.arrays import Floats
from multinom_core.errors import InputError, quote
from multinom_core.logit.design import Design, make_design, position_of, whiten
from multinom_core.logit.groups import Groups, group_cases
from multinom_core.logit.likelihood import Likelihood, log_probabilities
from multinom_core.logit.newton import firth, maximum_likelihood
from multinom_core.logit.separation import Separation, explain_separation

_Z_95 = 1.959963984540054


@dataclass(frozen=True, eq=False)
class LogitFit:
    """A fitted model. `beta` has a row for each category but the reference, and a column a term.

    `log_likelihood` leaves out the multinomial coefficients, so it is the same in every layout.
    """

    method: str
    reference: str
    log_likelihood: float
    notes: tuple[str, ...]
    beta: Floats = field(repr=False)
    covariance: Floats = field(repr=False)
    design: Design = field(repr=False)
    groups: Groups = field(repr=False)

    @property
    def categories(self) -> tuple[str, ...]:
        """The response's categories, in their own order."""
        return self.groups.categories

    @property
    def observations(self) -> int:
        """The number of cases used."""
        return int(self.groups.counts.sum())

    @property
    def df_residual(self) -> int:
        """The saturated model's (J − 1)N parameters, less this model's."""
        return len(self.beta) * self.groups.counts.shape[1] - self.beta.size

    @cached_property
    def deviance(self) -> float:
        """Twice the log-likelihood gained by giving each predictor pattern its own θ."""
        counts = self.groups.counts
        seen = counts > 0
        saturated = counts[seen] @ np.log((counts / counts.sum(axis=0))[seen])
        return max(2 * float(saturated - self.log_likelihood), 0.0)

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        """Estimates with Wald tests, and odds ratios with 95% intervals."""
        estimate, se = self.beta.ravel(), np.sqrt(self.covariance.diagonal())
        z = estimate / se
        with np.errstate(over="ignore"):  # an intercept for year 0 can be in the thousands
            odds = np.exp([estimate, estimate - _Z_95 * se, estimate + _Z_95 * se])
        others = [category for category in self.categories if category != self.reference]
        names = self.design.names
        return pd.DataFrame(
            {
                "category": [category for category in others for _ in names],
                "term": names * len(others),
                "estimate": estimate,
                "se": se,
                "z": z,
                "p_value": np.array([math.erfc(abs(each) / math.sqrt(2)) for each in z]),
                "odds_ratio": odds[0],
                "odds_ratio_lower": odds[1],
                "odds_ratio_upper": odds[2],
            },
            copy=False,
        )

    def predict(self, frame: pd.DataFrame) -> pd.DataFrame:
        """The fitted θ for each row of the frame, with a column for each category."""
        matrix = self.design.matrix(self.design.variables_in(frame), len(frame))
        theta = np.exp(log_probabilities(self.beta, matrix))
        order = _reference_first(self.categories, self.reference)
        return pd.DataFrame(theta[np.argsort(order)].T, frame.index, list(self.categories))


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
) -> LogitFit:
    """Fit log(θ_j/θ_reference) = xᵀβ_j.

    `response` is a column of categories (with `weights`, a column of their counts) or a list of
    count columns. `method` is "ml", "firth", or "auto": Firth's only if no finite maximum exists.

    >>> trips = pd.DataFrame({"km": [0.5, 1.5], "bus": [10, 4], "car": [5, 8]})
    >>> fit_logit(trips, ["bus", "car"], ["km"]).coefficients["odds_ratio"].round(6).tolist()
    [0.25, 4.0]
    """
    if method not in ("auto", "ml", "firth"):
        raise InputError(f"The method is “auto”, “ml” or “firth”, not {quote(method)}.")
    predictors = [predictors] if isinstance(predictors, str) else list(predictors)
    for name in categorical:
        if name not in predictors:
            raise InputError(f"{quote(name)} is not a predictor, so it cannot be categorical.")
    groups = group_cases(frame, response, predictors, weights, categorical)
    order = _reference_first(groups.categories, reference)
    design = make_design(groups, baselines or {}, interactions)
    matrix = design.matrix(groups.predictors, groups.counts.shape[1])
    back = whiten(matrix, design)
    likelihood = Likelihood(matrix, groups.counts[order])

    notes = groups.notes
    summit = firth(likelihood) if method == "firth" else maximum_likelihood(likelihood)
    if isinstance(summit, Separation):
        cause = f"{explain_separation(groups)}, so maximum likelihood has no finite answer."
        if method == "ml":
            raise InputError(f"{cause} Use Firth's fit, or leave out a predictor.")
        summit, method = firth(likelihood), "firth"
        notes = (f"{cause} This is Firth's penalised fit instead.", *notes)
    all_back = np.kron(np.eye(len(summit.beta)), back)
    return LogitFit(
        method="firth" if method == "firth" else "ml",
        reference=groups.categories[order[0]],
        log_likelihood=likelihood.value_and_gradient(summit.beta)[0],
        notes=notes,
        beta=summit.beta @ back.T,
        covariance=all_back @ summit.covariance @ all_back.T,
        design=design,
        groups=groups,
    )


def _reference_first(categories: tuple[str, ...], reference: str | None) -> list[int]:
    role = "a category of the response"
    first = 0 if reference is None else position_of(reference, categories, role)
    return [first, *(j for j in range(len(categories)) if j != first)]
