"""The textbook's ℓ, score and information, without its loop over groups or its rounding errors.

The first category is the reference. β has a row for each other category and a column a term.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, islice
from typing import Any

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.numerics.budget import SECOND, Budget
from multinom_core.numerics.newton import Foothold

MOST_WORK = 20 * SECOND
_CACHE_CELLS = 2**16  # a chunk of this many numbers stays in the processor's cache


def probabilities(beta: Floats, matrix: Floats) -> Floats:
    """θ, with a row for each category and a column for each column of the matrix."""
    odds = np.exp(logits_below_the_top(beta, matrix))
    return odds / odds.sum(axis=0)


def logits_below_the_top(beta: Floats, matrix: Floats) -> Floats:
    """The logits against each group's likeliest category, whose exponentials cannot overflow."""
    logits = np.zeros((len(beta) + 1, matrix.shape[1]))
    np.matmul(beta, matrix, out=logits[1:])
    logits -= logits.max(axis=0)
    return logits


def triangle(rows: Floats) -> Any:
    """The triangular R with RᵀR = AᵀA, for a matrix A or a stack of them, without forming AᵀA."""
    return np.linalg.qr(rows, mode="r")


@dataclass(frozen=True)
class Likelihood:
    """`matrix` is terms × groups, and `counts` is categories × groups.

    The costly work is paid for from `budget`, at prices that were fitted to timings.
    """

    matrix: Floats
    counts: Floats
    budget: Budget = field(default_factory=lambda: Budget(np.inf))

    @cached_property
    def totals(self) -> Floats:
        """The number of cases in each group."""
        return self.counts.sum(axis=0)

    @property
    def cases(self) -> float:
        """The number of cases."""
        return float(self.totals.sum())

    @cached_property
    def pairs(self) -> Ints:
        """Every pair of categories j < k, as a row of j and a row of k."""
        return np.array(list(combinations(range(len(self.counts)), 2))).T

    @property
    def pass_work(self) -> float:
        """The price of summing the information over the groups."""
        return self.pairs.shape[1] * self.matrix.size * (0.3 + len(self.matrix) / 240)

    def intercepts_only(self) -> Floats:
        """The β that gives every group the overall shares."""
        cases = self.counts.sum(axis=1)
        beta = np.zeros((len(cases) - 1, len(self.matrix)))
        beta[:, 0] = np.log(cases[1:] / cases[0]) / self.matrix[0, 0]
        return beta

    def largest_shift(self, step: Floats) -> float:
        """The furthest that this step in β moves any logit."""
        return float(np.abs(step @ self.matrix).max())

    def at(self, beta: Floats) -> Foothold:
        """Σ y log θ, and its gradient Σ (y − nθ)xᵀ."""
        value, gradient = 0.0, np.zeros_like(beta)
        for matrix, counts, totals in self._chunks(sum(beta.shape)):
            logits = logits_below_the_top(beta, matrix)
            odds = np.exp(logits)
            scale = odds.sum(axis=0)
            value += np.einsum("ij,ij->", counts, logits)
            if totals.max() < 100:
                value -= totals @ np.log(scale)
                residuals = counts - odds * (totals / scale)
            else:
                # A large n would magnify the rounding of a θ near 1. So 1 − θ is added up from the
                # other categories, and y − nθ is written as y(1 − θ) − (n − y)θ.
                is_top = logits == 0
                value -= totals @ np.log1p((odds - is_top).sum(axis=0) + (is_top.sum(axis=0) - 1))
                rest = (1 - np.eye(len(counts))) @ odds
                residuals = (counts * rest - odds * (totals - counts)) / scale
            gradient += residuals[1:] @ matrix.T
        return Foothold(beta, float(value), gradient, self)

    def information(self, beta: Floats) -> Floats:
        """Σ n(diag θ − θθᵀ) ⊗ xxᵀ, as a sum over pairs of categories, in which nothing cancels.

        θ_j − θ_j² loses its digits near 1, but it equals the sum of θ_jθ_k over the other k. So the
        pair j, k adds Σ nθ_jθ_k xxᵀ to its two own blocks, and takes it from the two between.
        """
        self.budget.spend(self.pass_work + beta.size**3 / 120)  # the caller will invert it
        (first, second), terms, categories = self.pairs, len(self.matrix), len(self.counts)
        shared = sum(each @ each.transpose(0, 2, 1) for each in self.weighted_by_pair(beta))
        blocks, own = np.zeros((categories, categories, terms, terms)), np.arange(categories)
        blocks[first, second] = blocks[second, first] = -shared
        blocks[own, own] = -blocks.sum(axis=0)
        return blocks[1:, 1:].transpose(0, 2, 1, 3).reshape(beta.size, beta.size)

    def inverse_root(self, beta: Floats) -> Floats | None:
        """The triangular L with I⁻¹ = LᵀL, or None where I is singular.

        A variance is then a sum of squares, which rounding cannot make negative.
        """
        information = self.information(beta)
        with suppress(np.linalg.LinAlgError):
            root = np.linalg.inv(np.linalg.cholesky(information))
            if np.abs(root * np.sqrt(information.diagonal())).max() < 1e5:
                return root
        # I is nearly singular. It is AᵀA, where A has a row √(nθ_jθ_k)·(e_j − e_k) ⊗ x for each
        # group and pair, and forming that product lost half the digits. QR of A keeps them. A is
        # too tall to hold, so it is folded into a triangle: first each pair's rows, then the pairs.
        unit, terms = np.eye(len(self.counts))[:, 1:], len(self.matrix)
        self.budget.spend(self.pairs.shape[1] * terms * beta.size**2 / 100)
        by_pair = np.zeros((self.pairs.shape[1], terms, terms))
        for weighted in self.weighted_by_pair(beta):
            by_pair = triangle(np.hstack([by_pair, weighted.transpose(0, 2, 1)]))
        rows = (np.kron(unit[j] - unit[k], r) for j, k, r in zip(*self.pairs, by_pair, strict=True))
        upper = self.other_information(beta)
        while batch := list(islice(rows, 100)):
            upper = triangle(np.vstack([upper, *batch]))
        is_singular = np.abs(upper.diagonal()).min() < 1e-30
        return None if is_singular else np.linalg.inv(upper).T.astype(float)

    def other_information(self, beta: Floats) -> Floats:
        """Rows to add to A, for a likelihood that has further terms."""
        return np.zeros((0, beta.size))

    def weighted_by_pair(self, beta: Floats) -> Iterator[Floats]:
        """√(nθ_jθ_k)·x, as pairs × terms × groups, a chunk of groups at a time."""
        first, second = self.pairs
        for matrix, _, totals in self._chunks(len(first) * len(self.matrix)):
            theta = probabilities(beta, matrix)
            yield np.sqrt(totals * theta[first] * theta[second])[:, None] * matrix

    def _chunks(self, cells_per_group: int) -> Iterator[tuple[Floats, Floats, Floats]]:
        size = max(_CACHE_CELLS // cells_per_group, 4 * len(self.matrix))
        for start in range(0, len(self.totals), size):
            groups = slice(start, start + size)
            yield self.matrix[:, groups], self.counts[:, groups], self.totals[groups]
