"""Proportional odds, for categories in order: logit P(Y ≤ j) = α_j − xᵀβ."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd

from multinom_core.arrays import Floats
from multinom_core.errors import InputError, quote_all
from multinom_core.logit.design import Design
from multinom_core.logit.fit import NO_MAXIMUM, Fit, odds_ratios, wald_tests
from multinom_core.logit.groups import TableCases
from multinom_core.logit.separation import ordered_separation
from multinom_core.numerics.budget import TooHardError
from multinom_core.numerics.logit.cumulative import CumulativeLikelihood
from multinom_core.numerics.logit.maximum import UNSETTLED, maximum_likelihood
from multinom_core.numerics.progress import Progress

SIGN_CONVENTION = (
    "The model is logit P(Y ≤ j) = α_j − xᵀβ, as in R's polr and Stata, so a positive β moves "
    "cases up the scale. VGAM and SAS write + xᵀβ, and give the slopes the opposite signs."
)


@dataclass(frozen=True, eq=False)
class OrdinalFit(Fit):
    """`scaled_beta` is the cut points, and then the slopes of `design.matrix`'s terms."""

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        """The slopes. An odds ratio is for being above any one cut, against at or below it."""
        estimate, se = (each[self._cuts :] for each in self._in_own_units)
        columns = wald_tests(estimate, se) | odds_ratios(estimate, se)
        return pd.DataFrame({"term": self.design.names[1:], **columns}, copy=False)

    @property
    def cut_points(self) -> pd.Series:
        """The α, each named for the categories on its two sides."""
        names = [f"{below}|{above}" for below, above in pairwise(self.categories)]
        return pd.Series(self._in_own_units[0][: self._cuts], names)

    @property
    def cut_point_se(self) -> pd.Series:
        """Their standard errors."""
        return pd.Series(self._in_own_units[1][: self._cuts], self.cut_points.index)

    def theta(self, matrix: Floats) -> Floats:
        """θ with a row for each category, for each column of a design matrix."""
        below, above, gap = self._log_factors(matrix)
        return np.exp(below[1:] + above[:-1] + gap)

    def logits_against_the_rest(self, matrix: Floats) -> tuple[Floats, Floats]:
        """log(θ_j/(1 − θ_j)) and its standard error, by the delta method."""
        below, above, gap = self._log_factors(matrix)
        own, rest = below[1:] + above[:-1] + gap, np.logaddexp(below[:-1], above[1:])
        # θ_j is P(Y ≤ j) less P(Y ≤ j − 1), and each changes with its logit by P(1 − P).
        cuts, slopes = np.hsplit(self.scaled_root, [self._cuts])
        roots = np.pad(cuts, [(0, 0), (1, 1)])[:, :, None] - (slopes @ matrix[1:])[:, None]
        upper, lower = (np.exp((below + above)[end] - own - rest) for end in np.s_[1:, :-1])
        return own - rest, np.linalg.norm(upper * roots[:, 1:] - lower * roots[:, :-1], axis=0)

    def refit(self, design: Design, progress: Progress) -> "OrdinalFit":
        """Another design, on the same cases."""
        return fit_ordinal_design(self.cases, design, progress)

    @property
    def _cuts(self) -> int:
        return len(self.categories) - 1

    @cached_property
    def _in_own_units(self) -> tuple[Floats, Floats]:
        change = _for_cuts(self.design.unscaling().T, self._cuts)
        return self.scaled_beta @ change, np.hypot.reduce(self.scaled_root @ change)

    def _log_factors(self, matrix: Floats) -> tuple[Floats, Floats, Floats]:
        """log P(Y ≤ j) and log P(Y > j) for j from 0 to J, and each category's third factor.

        `numerics.logit.cumulative` explains these three factors of θ.
        """
        cuts, slopes = np.split(self.scaled_beta, [self._cuts])
        ends = np.concatenate([[-np.inf], cuts, [np.inf]])[:, None]
        logits, gaps = ends - slopes @ matrix[1:], np.diff(ends, axis=0)
        return -np.logaddexp(0, -logits), -np.logaddexp(0, logits), np.log(-np.expm1(-gaps))


def fit_ordinal_design(cases: TableCases, design: Design, progress: Progress) -> OrdinalFit:
    """Fit a design to cases that are already read, whose categories are in order."""
    if cases.unseen:
        raise InputError(
            f"No case is {quote_all(cases.unseen)}, so proportional odds has no room for it "
            "between its cut points. Leave it out, or merge it with a neighbour."
        )
    patterns, cuts = cases.patterns, len(cases.categories) - 1
    matrix, rotation = design.whitened(patterns, is_ordinal=True)
    likelihood = CumulativeLikelihood.of(matrix[1:], patterns.counts)
    del matrix  # the likelihood has its own, larger one
    try:
        summit = maximum_likelihood(likelihood, progress)
    except TooHardError:
        raise InputError(UNSETTLED) from None
    if summit is None:
        raise InputError(
            f"{ordered_separation(patterns, cases.categories)}, {NO_MAXIMUM} For proportional "
            "odds, leave out a predictor or merge levels."
        )
    change = _for_cuts(rotation, cuts)
    beta, root = summit.beta[0] @ change, summit.root @ change
    return OrdinalFit("ml", summit.log_likelihood, cases.notes, beta, root, design, cases)


def _for_cuts(rotation: Floats, cuts: int) -> Floats:
    """A change of terms, β → βR, for cut points and slopes. The cuts take in any constant."""
    change = np.eye(cuts + len(rotation) - 1)
    change[cuts:, :cuts], change[cuts:, cuts:] = -rotation[1:, :1], rotation[1:, 1:]
    return change
