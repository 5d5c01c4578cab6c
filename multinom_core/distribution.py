"""The multinomial distribution: n independent trials, counted over J categories."""

import heapq
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from multinom_core.arrays import Floats, Ints, Seed
from multinom_core.checks import MAX_TRIALS, check_counts, check_labels, default_labels
from multinom_core.errors import InputError, quote, quote_all, whole_number
from multinom_core.labelled import Values, split_labels
from multinom_core.numerics.saddle_point import LogPmf, log_coefficient
from multinom_core.numerics.sampler import sample, with_impossible
from multinom_core.theta import check_theta, exact_ratio, scaled_to_one, tidy

MAX_CELLS = 10**8  # counts in one array, which is 800 MB

Category = int | str


def textbook_pmf(counts: Sequence[int], theta: Sequence[float]) -> float:
    """n!/(y₁!…y_J!) θ₁^y₁…θ_J^y_J: the number of orderings, times the chance of each.

    With fractions for θ it is exact. With floats it overflows as n nears a thousand, so
    `Multinomial.pmf` takes another road (numerics/saddle_point.py), and is tested against this.

    >>> round(textbook_pmf([7, 2, 3], [0.4, 0.35, 0.25]), 8)
    0.02483712
    """
    orderings = math.factorial(sum(counts)) // math.prod(math.factorial(y) for y in counts)
    return orderings * math.prod(chance**y for chance, y in zip(theta, counts, strict=True))


@dataclass(frozen=True, init=False, eq=False)
class Multinomial:
    """The counts y of n trials, each of which falls in category j with probability θ_j.

    >>> chess = Multinomial(12, {"A": 0.4, "B": 0.35, "Draw": 0.25})
    >>> round(chess.pmf([7, 2, 3]), 8), round(chess.pmf({"Draw": 3, "A": 7, "B": 2}), 8)
    (0.02483712, 0.02483712)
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

    def pmf(self, counts: Values) -> Any:
        """A float for one outcome; m values for an (m, J) array. An impossible outcome has 0."""
        logs = self.logpmf(counts)
        return math.exp(logs) if isinstance(logs, float) else np.exp(logs)

    def logpmf(self, counts: Values) -> Any:
        """The log of `pmf`, which stays finite where the pmf is too small for a float."""
        in_order: Any = self._in_order(counts) if hasattr(counts, "items") else counts
        outcomes = check_counts(in_order, len(self.theta))
        if outcomes.ndim == 1:
            return self._log_pmf.of_one(outcomes)
        rows = outcomes.reshape(-1, len(self.theta))
        return self._log_pmf.of_many(rows).reshape(outcomes.shape[:-1])

    def log_factors(self, counts: Ints) -> tuple[float, float]:
        """The logs of the pmf's two factors: the number of orderings, and the chance of each."""
        seen = counts > 0
        with np.errstate(divide="ignore"):
            return log_coefficient(counts), float(counts[seen] @ np.log(self.theta[seen]))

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
        odds = np.divide(self.theta, 1 - self.theta, out=np.zeros(len(varies)), where=varies)
        root_odds = np.sqrt(odds)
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
        # No mode lies below ⌊nθ⌋, and each further trial goes where the pull is greatest.
        counts = np.maximum(np.floor(self.mean()) - 1, 0).astype(np.int64).tolist()
        ratios = [exact_ratio(value) for value in self.theta.tolist()]

        def claim(j: int) -> tuple[float, int]:
            return -pull(ratios[j], counts[j] + 1), j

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
        return self._regrouped(kept, self._others(kept), "the rest")

    def marginal(self, category: Category) -> "Multinomial":
        """One count against all the rest, which is a binomial."""
        return self.keep([category])

    def merge(self, categories: Sequence[Category]) -> "Multinomial":
        """The distribution when these categories count as one, which stands last."""
        merged = self.positions(categories)
        name = " + ".join(self.labels[j] for j in merged)
        return self._regrouped(self._others(merged), merged, name)

    def given(self, fixed: Mapping[Any, int]) -> "Multinomial":
        """The distribution of the other counts when these are known.

        >>> Multinomial(12, [0.2, 0.3, 0.5], ["A", "B", "Draw"]).given({"Draw": 3})
        Multinomial(n=9, theta=array([0.4, 0.6]), labels=('A', 'B'))
        """
        known = self.positions([category for category, _ in fixed.items()])
        counts = [whole_number(count, "A fixed count", 0, self.n) for _, count in fixed.items()]
        others, left = self._others(known), self.n - sum(counts)
        if not others:
            raise InputError("That fixes every count. Leave at least one category free.")
        weights = self.theta[others]
        is_impossible = np.array(counts)[self.theta[known] == 0].any()
        if is_impossible or left < 0 or (left and not weights.any()):
            names = [self.labels[j] for j in known]
            condition = " and ".join(map("{} = {}".format, names, counts))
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
            known = self.labels if isinstance(category, str) else range(len(self.theta))
            if category not in known:
                raise InputError(
                    f"{quote(category)} is not a category. Choose from {quote_all(self.labels)}."
                )
        found = [self.labels.index(c) if isinstance(c, str) else int(c) for c in categories]
        if len(set(found)) < len(found):
            raise InputError(f"{quote_all(categories)} name a category twice. Name each once.")
        return found

    def _in_order(self, counts: Any) -> Any:
        """Labelled counts, with this distribution's categories along the last axis."""
        # If θ came without labels, and the counts' own are not y1, y2, …, only their order is left.
        is_unnamed = self.labels == default_labels(len(self.theta))
        by_order = is_unnamed and set(self.labels).isdisjoint(counts.keys())
        columns, _ = split_labels(counts, "the counts", None if by_order else self.labels)
        return np.array(columns, dtype=object).T

    def _others(self, positions: list[int]) -> list[int]:
        return sorted(set(range(len(self.theta))).difference(positions))

    def _regrouped(self, kept: list[int], merged: list[int], name: str) -> "Multinomial":
        """The kept categories, and then the merged ones as one. If several, it is called `name`."""
        groups = [[j] for j in kept] + ([merged] if merged else [])
        singles = {self.labels[group[0]] for group in groups if len(group) == 1}
        while name in singles:
            name += "′"
        labels = [self.labels[group[0]] if len(group) == 1 else name for group in groups]
        return Multinomial(self.n, [tidy(math.fsum(self.theta[group])) for group in groups], labels)

    @property
    def _identity(self) -> tuple[int, bytes, tuple[str, ...]]:
        return self.n, self.theta.tobytes(), self.labels

    @cached_property
    def _log_pmf(self) -> LogPmf:
        return LogPmf(self.n, self.theta)


def pull(ratio: tuple[int, int], count: int) -> float:
    """θ/y: the factor by which a category's y-th trial multiplies θ^y/y!, its part of the pmf.

    θ comes as the fraction that was typed, so that equal pulls are equal floats.
    """
    return ratio[0] / (ratio[1] * count)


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
