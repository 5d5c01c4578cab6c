"""The likelihood of proportional odds, as that of a binary logit and one more term.

With F the logistic function, a case in category j has the probability F(u) − F(l), where
u = α_j − xᵀβ and l = α_{j−1} − xᵀβ. That difference factorises:

    F(u) − F(l) = F(u) · (1 − F(l)) · (1 − exp(−(α_j − α_{j−1})))

The first two factors are binary outcomes: the case is below one cut, and above the one before. The
third depends on the gap between those cuts alone. So the binary likelihood does all the work on the
data, nothing cancels, and its proof of separation holds here too: a direction that favours every
binary outcome closes no gap.
"""

from dataclasses import dataclass, field

import numpy as np

from multinom_core.arrays import Floats
from multinom_core.numerics.logit.likelihood import Likelihood
from multinom_core.numerics.newton import Foothold


@dataclass(frozen=True)
class CumulativeLikelihood(Likelihood):
    """β is one row: the cut points, and then the slopes.

    `shares` are each category's cases, for each binary outcome. So they suit a subsample too.
    """

    shares: Floats = field(kw_only=True)

    @classmethod
    def of(cls, terms: Floats, counts: Floats) -> "CumulativeLikelihood":
        """From the terms but the intercept, and the ordered categories' counts, for each group."""
        cuts, beside_cut = len(counts) - 1, np.stack([counts[1:] > 0, counts[:-1] > 0])
        is_below, cut, group = np.nonzero(beside_cut)
        matrix, outcomes = np.empty((cuts + len(terms), len(cut))), np.zeros((2, len(cut)))
        matrix[:cuts] = cut == np.arange(cuts)[:, None]
        for row, term in zip(matrix[cuts:], terms, strict=True):
            np.negative(term[group], out=row)
        outcomes[is_below, np.arange(len(cut))] = counts[cut + 1 - is_below, group]
        return cls(matrix, outcomes, shares=counts.sum(axis=1) / outcomes.sum())

    def intercepts_only(self) -> Floats:
        """The cut points that give every group the overall shares."""
        below, above = self.shares.cumsum()[:-1], self.shares[::-1].cumsum()[-2::-1]
        return np.append(np.log(below / above), np.zeros(len(self.matrix) - len(below)))[None]

    def at(self, beta: Floats) -> Foothold:
        """ℓ and its gradient. Cut points out of order are impossible."""
        sizes, differences = self._middle_categories()
        gaps = differences @ beta[0]
        if (gaps <= 0).any():
            return Foothold(beta, -np.inf, np.zeros_like(beta), self)
        binary, factors = super().at(beta), -np.expm1(-gaps)
        gradient = binary.gradient + (sizes * np.exp(-gaps) / factors) @ differences
        return Foothold(beta, binary.value + float(sizes @ np.log(factors)), gradient, self)

    def information(self, beta: Floats) -> Floats:
        """Minus the second derivatives of ℓ."""
        rows = self.other_information(beta)
        return super().information(beta) + rows.T @ rows

    def other_information(self, beta: Floats) -> Floats:
        """The A for which AᵀA is the information in the gaps."""
        sizes, differences = self._middle_categories()
        gaps = differences @ beta[0]
        return (np.sqrt(sizes) * np.exp(-gaps / 2) / np.expm1(-gaps))[:, None] * differences

    def _middle_categories(self) -> tuple[Floats, Floats]:
        """Their numbers of cases, and the matrix that takes β to the gaps that they fill."""
        shape = len(self.shares) - 2, len(self.matrix)
        return self.shares[1:-1] * self.cases, np.eye(*shape, k=1) - np.eye(*shape)
