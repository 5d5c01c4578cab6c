"""The multinomial distribution: n independent trials, counted over J categories."""

import heapq
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from multinom_core.arrays import Floats, Ints, Seed
from multinom_core.checks import MAX_TRIALS, check_counts, check_labels
from multinom_core.errors import InputError, quote, quote_all, whole_number
from multinom_core.labelled import Values, split_labels
from multinom_core.numerics.saddle_point import (
    exact_product,
    poisson_terms,
    stirling_term,
    tabulated_poisson_terms,
)
from multinom_core.numerics.sampler import sample, with_impossible
from multinom_core.theta import check_theta, exact_ratio, scaled_to_one, tidy

MAX_CELLS = 10**8  # counts in one array, which is 800 MB
_FEW_OUTCOMES = 2_000
_SMALL_TABLE = 500

Category = int | str


@dataclass(frozen=True, init=False, eq=False)
class Multinomial:
    """p(y) = n!/(y₁!…y_J!) θ₁^y₁…θ_J^y_J, for counts y that add up to n.

    >>> chess = Multinomial(12, [0.4, 0.35, 0.25], labels=["A", "B", "Draw"])
    >>> round(chess.pmf([7, 2, 3]), 8)
    0.02483712
    """

    n: int
    theta: Floats
    labels: tuple[str, ...]

    def __init__(self, n: int, theta: Values, labels: Iterable[str] | None = None) -> None:
        theta, labels = split_labels(theta, "θ", labels)
        probabilities = check_theta(theta)
        probabilities.flags.writeable = False
        object.__setattr__(self, "n", whole_number(n, "n", 0, MAX_TRIALS))
        object.__setattr__(self, "theta", probabilities)
        object.__setattr__(self, "labels", check_labels(labels, len(probabilities)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Multinomial) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def is_certain(self) -> bool:
        """Whether only one outcome can happen."""
        return self.n == 0 or int(np.count_nonzero(self.theta)) == 1

    def pmf(self, counts: ArrayLike) -> Any:
        """A float for one outcome; m values for an (m, J) array. An impossible outcome has 0."""
        logs = self.logpmf(counts)
        return math.exp(logs) if isinstance(logs, float) else np.exp(logs)

    def logpmf(self, counts: ArrayLike) -> Any:
        """The log of `pmf`, which stays finite where the pmf is too small for a float."""
        outcomes = check_counts(counts, len(self.theta))
        rows = outcomes.reshape(-1, len(self.theta))
        # The pmf is that of Poisson counts with means nθ, divided by that of their total.
        total_term, mean, mean_error = self._poisson_form
        if len(rows) < _FEW_OUTCOMES:
            ones = np.ones(len(self.theta))
            terms, totals = self._terms(rows) @ ones, rows @ ones
        else:
            terms, totals = np.zeros(len(rows)), np.zeros(len(rows))
            for column, column_mean, column_error in zip(rows.T, mean, mean_error, strict=True):
                terms += tabulated_poisson_terms(column.copy(), column_mean, column_error)
                totals += column
        logs = np.minimum(total_term - terms, 0.0)
        logs[totals != self.n] = -np.inf
        return float(logs[0]) if outcomes.ndim == 1 else logs.reshape(outcomes.shape[:-1])

    def log_factors(self, counts: Ints) -> tuple[float, float]:
        """The logs of the pmf's two factors: the number of orderings, and the chance of each."""
        seen = counts > 0
        # The coefficient is the pmf at θ = y/n over that θ's powers, which loses no digits.
        gaps = (counts[seen] - self.n) / max(self.n, 1)
        log_shares = np.where(gaps > -0.5, np.log1p(gaps.clip(-0.5)), np.log(counts[seen] / self.n))
        orderings = self._poisson_form[0] - stirling_term(counts).sum() - counts[seen] @ log_shares
        with np.errstate(divide="ignore"):
            return float(orderings), float(counts[seen] @ np.log(self.theta[seen]))

    def mean(self) -> Floats:
        """nθ."""
        return self.n * self.theta

    def cov(self) -> Floats:
        """n(diag θ − θθᵀ)."""
        covariance = np.outer(-self.mean(), self.theta) + 0.0
        np.fill_diagonal(covariance, self.mean() * (1 - self.theta))
        return covariance

    def sd(self) -> Floats:
        """Each count's standard deviation, √(nθ(1 − θ))."""
        return np.sqrt(self.mean() * (1 - self.theta))

    def corr(self) -> Floats:
        """−√(θ_iθ_j / ((1 − θ_i)(1 − θ_j))). A count that cannot vary is given 0 throughout."""
        varies = self.sd() > 0
        root_odds = np.sqrt(self.theta * varies / np.where(varies, 1 - self.theta, 1))
        correlation = np.maximum(np.outer(-root_odds, root_odds), -1) + 0.0
        np.fill_diagonal(correlation, varies)
        return correlation

    def natural_parameters(self) -> Floats:
        """log(θ_j/θ₁), with the first possible category standing in for θ₁ if that is 0."""
        with np.errstate(divide="ignore"):
            logs = np.log(self.theta)
        return logs - logs[np.flatnonzero(self.theta)[0]]

    def mode(self) -> Ints:
        """A most likely outcome. Of several that tie, the one that favours earlier categories."""
        # No mode lies below ⌊nθ⌋, and each further trial goes where θ/(y + 1) is greatest.
        counts = np.maximum(np.floor(self.mean()) - 1, 0).astype(np.int64).tolist()
        ratios = [exact_ratio(value) for value in self.theta.tolist()]

        def claim(j: int) -> tuple[float, int]:
            return -ratios[j][0] / (ratios[j][1] * (counts[j] + 1)), j

        claims = sorted(map(claim, range(len(counts))))
        for _ in range(self.n - sum(counts)):
            j = claims[0][1]
            counts[j] += 1
            heapq.heapreplace(claims, claim(j))
        return np.array(counts, dtype=np.int64)

    def support(self) -> Ints:
        """Every outcome that can happen, one a row, in lexicographic order."""
        possible = int(np.count_nonzero(self.theta))
        if math.comb(self.n + possible - 1, self.n) * len(self.theta) > MAX_CELLS:
            raise InputError(
                f"n = {self.n:,} in {len(self.theta):,} categories has too many outcomes to list; "
                f"the limit is {MAX_CELLS:,} counts. Lower n, or merge categories."
            )
        return with_impossible(compositions(self.n, possible), self.theta)

    def sample(self, size: int, rng: Seed = None) -> Ints:
        """`size` random outcomes, one a row."""
        size = whole_number(size, "The sample size", 0, MAX_CELLS // len(self.theta))
        return sample(self.n, self.theta, size, rng)

    def keep(self, categories: Sequence[Category]) -> "Multinomial":
        """The joint distribution of these counts, with any others merged last as "the rest"."""
        kept = self.positions(categories)
        others = self._others(kept)
        return self._regrouped([*([j] for j in kept), *filter(None, [others])], "the rest")

    def marginal(self, category: Category) -> "Multinomial":
        """One count against all the rest, which is a binomial."""
        return self.keep([category])

    def merge(self, categories: Sequence[Category]) -> "Multinomial":
        """The distribution when these categories count as one, which stands last."""
        merged = self.positions(categories)
        name = " + ".join(self.labels[j] for j in merged)
        return self._regrouped(
            [*([j] for j in self._others(merged)), *filter(None, [merged])], name
        )

    def given(self, fixed: Mapping[Any, int]) -> "Multinomial":
        """The distribution of the other counts when these are known.

        >>> Multinomial(12, [0.2, 0.3, 0.5], ["A", "B", "Draw"]).given({"Draw": 3})
        Multinomial(n=9, theta=array([0.4, 0.6]), labels=('A', 'B'))
        """
        known = self.positions(list(fixed))
        counts = [whole_number(count, "A fixed count", 0, self.n) for count in fixed.values()]
        others, left = self._others(known), self.n - sum(counts)
        if not others:
            raise InputError("That fixes every count. Leave at least one category free.")
        weights = self.theta[others]
        condition = " and ".join(
            f"{self.labels[j]} = {y}" for j, y in zip(known, counts, strict=True)
        )
        if (
            left < 0
            or (left and not weights.any())
            or np.any(np.array(counts)[self.theta[known] == 0])
        ):
            raise InputError(
                f"{quote(condition)} cannot happen with this n and θ. Fix another count."
            )
        return Multinomial(left, scaled_to_one(weights), [self.labels[j] for j in others])

    def likeliest_with(self, fixed: Mapping[int, int]) -> Ints:
        """The most likely outcome that has these counts, even if they are impossible."""
        counts = np.zeros(len(self.theta), dtype=np.int64)
        counts[list(fixed)] = list(fixed.values())
        if others := self._others(list(fixed)):
            left = self.n - sum(fixed.values())
            counts[others] = Multinomial(left, scaled_to_one(self.theta[others])).mode()
        return counts

    def positions(self, categories: Sequence[Category]) -> list[int]:
        """Where categories stand, given by label or by position from 0."""
        for category in categories:
            if category not in (
                self.labels if isinstance(category, str) else range(len(self.theta))
            ):
                raise InputError(
                    f"{quote(category)} is not a category. Choose from {quote_all(self.labels)}."
                )
        found = [self.labels.index(c) if isinstance(c, str) else int(c) for c in categories]
        if len(set(found)) < len(found):
            raise InputError(f"{quote_all(categories)} name a category twice. Name each once.")
        return found

    def _others(self, positions: list[int]) -> list[int]:
        return sorted(set(range(len(self.theta))).difference(positions))

    def _regrouped(self, groups: list[list[int]], name: str) -> "Multinomial":
        """A category for each group. The one group of several is called `name`."""
        singles = {self.labels[group[0]] for group in groups if len(group) == 1}
        while name in singles:
            name += "′"
        labels = [self.labels[group[0]] if len(group) == 1 else name for group in groups]
        return Multinomial(self.n, [tidy(math.fsum(self.theta[group])) for group in groups], labels)

    @property
    def _identity(self) -> tuple[int, bytes, tuple[str, ...]]:
        return self.n, self.theta.tobytes(), self.labels

    @cached_property
    def _poisson_form(self) -> tuple[float, Floats, Floats]:
        return stirling_term(np.array([self.n]))[0], *exact_product(self.n, self.theta)

    @cached_property
    def _term_table(self) -> Floats:
        """Each category's term for the counts −1, 0, …, n."""
        counts = np.arange(-1, self.n + 1).repeat(len(self.theta)).reshape(-1, len(self.theta))
        return poisson_terms(counts, *self._poisson_form[1:])

    def _terms(self, rows: Ints) -> Floats:
        if self.n * len(self.theta) > _SMALL_TABLE:
            return poisson_terms(rows, *self._poisson_form[1:])
        places = np.minimum(np.maximum(rows, -1), self.n) + 1
        return self._term_table[places, np.arange(len(self.theta))]


def compositions(n: int, parts: int) -> Ints:
    """Every way to write n as an ordered sum of `parts` counts, in lexicographic order."""
    left = np.array([n])
    levels = []
    for _ in range(parts - 1):
        parent = np.repeat(np.arange(len(left)), left + 1)
        count = np.arange(len(parent)) - (np.cumsum(left + 1) - left - 1)[parent]
        left = left[parent] - count
        levels.append((parent, count))
    columns, row = [left], np.arange(len(left))
    for parent, count in reversed(levels):
        columns.append(count[row])
        row = parent[row]
    return np.column_stack(columns[::-1])
