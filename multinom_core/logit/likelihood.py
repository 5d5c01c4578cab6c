"""The log-likelihood, its gradient and its information, with and without Firth's penalty.

The first category is the reference. β has a row for each other category and a column a term.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from multinom_core.arrays import Floats

_CACHE_CELLS = 2**16  # a chunk of this many numbers stays in the processor's cache


def log_probabilities(beta: Floats, matrix: Floats) -> Floats:
    """log θ, with a row for each category and a column for each column of the matrix."""
    logits = np.zeros((len(beta) + 1, matrix.shape[1]))
    np.matmul(beta, matrix, out=logits[1:])
    logits -= logits.max(axis=0)
    logits -= np.log(np.exp(logits).sum(axis=0))
    return logits


@dataclass(frozen=True)
class Likelihood:
    """`matrix` is terms × groups, and `counts` is categories × groups."""

    matrix: Floats
    counts: Floats

    @cached_property
    def totals(self) -> Floats:
        """The number of cases in each group."""
        return self.counts.sum(axis=0)

    def value_and_gradient(self, beta: Floats) -> tuple[float, Floats]:
        """Σ y log θ, and Σ (y − nθ)xᵀ."""
        value, gradient = 0.0, np.zeros_like(beta)
        for matrix, counts, totals in self._chunks(sum(beta.shape)):
            logs = log_probabilities(beta, matrix)
            value += float(np.einsum("ij,ij->", counts, logs))
            gradient += (counts[1:] - totals * np.exp(logs[1:])) @ matrix.T
        return value, gradient

    def information(self, beta: Floats) -> Floats:
        """Σ n(diag θ − θθᵀ) ⊗ xxᵀ, with one symmetric rank-k update for each chunk."""
        logits, terms = beta.shape
        information, blocks = np.zeros((beta.size, beta.size)), np.zeros((beta.size, terms))
        for matrix, _, totals in self._chunks(beta.size):
            theta = np.exp(log_probabilities(beta, matrix)[1:])
            weighted = matrix * np.sqrt(totals)
            spread = (theta[:, None] * weighted).reshape(beta.size, -1)
            information -= spread @ spread.T
            blocks += spread @ weighted.T
        diagonal = np.arange(logits)
        by_logit = information.reshape(logits, terms, logits, terms)
        by_logit[diagonal, :, diagonal] += blocks.reshape(logits, terms, terms)
        return information

    def covariance(self, beta: Floats) -> tuple[Floats, float]:
        """I⁻¹ and ½ log det I. Raises LinAlgError where the information is singular."""
        root = np.linalg.cholesky(self.information(beta))
        inverse_root = np.linalg.inv(root)
        return inverse_root.T @ inverse_root, float(np.log(root.diagonal()).sum())

    def penalised_value_and_gradient(self, beta: Floats) -> tuple[float, Floats]:
        """Firth's ℓ + ½ log det I, and its gradient."""
        value, gradient = self.value_and_gradient(beta)
        try:
            covariance, half_log_determinant = self.covariance(beta)
        except np.linalg.LinAlgError:
            return -np.inf, gradient
        logits, terms = beta.shape
        own_blocks = np.einsum("jajb->jab", covariance.reshape(logits, terms, logits, terms))
        for matrix, _, totals in self._chunks(beta.size):
            theta = np.exp(log_probabilities(beta, matrix)[1:])
            # With H the covariance of a group's logits, these are diag H and Hθ.
            own = ((own_blocks @ matrix) * matrix).sum(axis=1)
            spread = (theta[:, None] * matrix).reshape(beta.size, -1)
            mixed = ((covariance @ spread).reshape(logits, terms, -1) * matrix).sum(axis=1)
            leverage = own / 2 - mixed
            gradient += (totals * theta * (leverage - (theta * leverage).sum(axis=0))) @ matrix.T
        return value + half_log_determinant, gradient

    def _chunks(self, cells_per_group: int) -> Iterator[tuple[Floats, Floats, Floats]]:
        size = max(_CACHE_CELLS // cells_per_group, 512)
        for start in range(0, len(self.totals), size):
            groups = slice(start, start + size)
            yield self.matrix[:, groups], self.counts[:, groups], self.totals[groups]
