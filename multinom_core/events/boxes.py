"""Bounds on counts: P = P(Poisson counts lie in their bounds and add up to n) / P(total = n).

The numerator is one term of a convolution of truncated Poisson pmfs (Levin, 1981), found here as
a product of Fourier transforms.
"""

import math
from collections import Counter
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from multinom_core.arrays import Floats
from multinom_core.events.conditions import LARGEST, SMALLEST
from multinom_core.events.regions import UNBOUNDED, Region
from multinom_core.events.tilting import find_tilt, log_sum, transform_size
from multinom_core.events.truncated import Count
from multinom_core.numerics.budget import Budget, TooHardError

_MOST_FREQUENCIES = 2**21

Counts: TypeAlias = Counter[Count]  # how many categories there are of each kind
Span = tuple[float, float]
Waves: TypeAlias = NDArray[np.complex128]


def log_box(n: int, theta: Floats, region: Region, budget: Budget) -> float:
    """The log probability of bounds on single counts, on the largest and on the smallest."""
    (big, ceiling), (floor, small) = (region.get(form, UNBOUNDED) for form in (LARGEST, SMALLEST))
    budget.spend(5_000 + 50 * len(theta))
    kinds = Counter(
        (chance, region.get(((j, 1),), UNBOUNDED)) for j, chance in enumerate(theta.tolist())
    )
    counts: Counts = Counter()
    for (chance, bounds), many in kinds.items():
        counts[Count(max(n, 1) * chance, 0, n).within(bounds).within((floor, ceiling))] += many
    if not _can_reach(counts, n):
        return -math.inf
    if n == 0:
        return 0.0 if big <= 0 <= small else -math.inf
    is_big, is_small = (big, math.inf), (-math.inf, small)
    wanted = [span for span in (is_big, is_small) if all(c.within(span) != c for c in counts)]
    if len(wanted) < 2:
        return _log_some(n, counts, wanted[0], budget) if wanted else _log_all(n, counts, budget)
    for first, second in (wanted, wanted[::-1]):
        either_way = _log_some(n, counts, first, budget)
        without = _log_some(n, _all_within(counts, _outside(second)), first, budget)
        if without < either_way - 0.001:
            return either_way + math.log(-math.expm1(without - either_way))
    # Those differences would cancel, so sum over which category is the first to be small.
    terms, rest, passed = [], counts.copy(), Counter[Count]()
    for count in counts.elements():
        rest[count] -= 1
        terms.append(
            _log_some(n, passed + rest + Counter([count.within(is_small)]), is_big, budget)
        )
        passed[count.within(_outside(is_small))] += 1
    return log_sum(terms)


def _log_some(n: int, counts: Counts, span: Span, budget: Budget) -> float:
    """Some count lies in the span. Categories with the same bounds are searched together."""
    if not _can_reach(counts, n):
        return -math.inf
    if any(count.within(span) == count for count in counts):
        return _log_all(n, counts, budget)
    terms = []
    for bounds in dict.fromkeys(c[1:] for c in counts if c.within(span).is_possible):
        searched = Counter({count: many for count, many in counts.items() if count[1:] == bounds})
        others = counts - searched
        terms.append(_log_all(n, others, budget, _Search(searched, span)))
        counts = others + _all_within(searched, _outside(span))
    return log_sum(terms)


class _Search(NamedTuple):
    """Counts of which at least one lies in the span."""

    counts: Counts
    span: Span

    def likeliest(self) -> Counts:
        """The counts, with the one that is likeliest to lie in the span held there."""
        one = (max if self.span[1] == math.inf else min)(self.counts)
        return self.counts - Counter([one]) + Counter([one.within(self.span)])


def _log_all(n: int, counts: Counts, budget: Budget, search: _Search | None = None) -> float:
    typical = counts + search.likeliest() if search else counts
    if not _can_reach(typical, n):
        return -math.inf
    # The total spreads no more than a Poisson count does, so no mass wraps round this far.
    size = transform_size(17 * math.sqrt(n) + 64)
    if size > _MOST_FREQUENCIES:
        raise TooHardError
    budget.spend((len(typical) + (len(search.counts) if search else 0)) * (3_000 + size / 2))
    tilt = _tilt(n, typical)
    waves: Waves = np.ones(size // 2 + 1, dtype=complex)
    logs, peaks = [-Count(n, 0, n).log_pmf(n)], 0
    for count, many in counts.items():
        peak, log_mass, wave = count.transform(tilt, size)
        waves *= wave**many
        logs.append(many * log_mass)
        peaks += many * peak
    if search:
        peak, log_mass, wave = _transform_of_search(search, tilt, size)
        waves *= wave
        logs.append(log_mass)
        peaks += peak
    return math.fsum([*logs, (peaks - n) * tilt, math.log(np.fft.irfft(waves, size)[n % size])])


def _transform_of_search(search: _Search, tilt: float, size: int) -> tuple[int, float, Waves]:
    """As `Count.transform`. "None yet" and "some" are carried apart, so that nothing cancels."""
    none, some = np.ones(size // 2 + 1, dtype=complex), np.zeros(size // 2 + 1, dtype=complex)
    peaks, logs, log_unit = 0, [], None
    for count in sorted(search.counts, reverse=search.span[1] == math.inf):
        many = search.counts[count]
        peak, log_miss, miss = count.within(_outside(search.span)).transform(tilt, size)
        hit_peak, log_hit, hit = count.within(search.span).transform(tilt, size)
        log_hit += (hit_peak - peak) * tilt
        log_mass = log_sum([log_miss, log_hit])
        peaks += many * peak
        logs.append(many * log_mass)
        # "Some" is in units of the likeliest hit, which may be too small for a float.
        log_unit = log_hit - log_mass if log_unit is None else log_unit
        unit = math.exp(log_unit)
        miss, hit = (
            miss * math.exp(log_miss - log_mass),
            hit * math.exp(log_hit - log_mass - log_unit),
        )
        while many:
            if many % 2:
                none, some = none * miss, some * (miss + unit * hit) + none * hit
            if many := many // 2:
                miss, hit = miss * miss, hit * (2 * miss + unit * hit)
    return peaks, math.fsum([*logs, log_unit or 0.0]), some


def _tilt(n: int, counts: Counts) -> float:
    def gap_and_variance(tilt: float) -> tuple[float, float]:
        gap, variance = float(n), 0.0
        for count, many in counts.items():
            peak, shift, spread = count.moments(tilt)
            gap, variance = gap - many * peak - many * shift, variance + many * spread
        return gap, variance

    return find_tilt(gap_and_variance, 0.0, 2.0)


def _can_reach(counts: Counts, n: int) -> bool:
    lowest, highest = (sum(count[end] * many for count, many in counts.items()) for end in (1, 2))
    return lowest <= n <= highest and all(count.is_possible for count in counts)


def _all_within(counts: Counts, span: Span) -> Counts:
    return Counter(count.within(span) for count in counts.elements())


def _outside(span: Span) -> Span:
    return (-math.inf, span[0] - 1) if span[1] == math.inf else (span[1] + 1, math.inf)
