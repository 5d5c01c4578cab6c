"""The chance that counts lie within bounds, by convolution (Levin, 1981).

Multinomial counts are independent Poisson counts with means nθ, given that their total is n. So

    P(all within bounds) = P(Poisson counts are within bounds and add up to n) / P(total = n).

Cut each Poisson pmf to its bounds. The counts are independent, so the pmf of their total is the
convolution of the cut pmfs, and the numerator is its value at n. A Fourier transform turns the
convolution into a product, in which m categories that are alike are one factor to the power m.
Each pmf is tilted first (see `tilting`), which keeps the digits of a tiny answer. An urn's
counts are independent binomial counts given their total, so the same method serves.

"The largest count is at most 5" bounds every count. "The largest is at least 5" does not: it asks
that some count lie in a span. As 1 − P(none does) it would lose a small answer to rounding, so it
is built up from terms that only add.
"""

import math
from collections import Counter
from typing import NamedTuple, TypeAlias

import numpy as np

from multinom_core.numerics.budget import Budget, TooHardError
from multinom_core.numerics.tilting import Span, Waves, find_tilt, log_sum, transform_size
from multinom_core.numerics.truncated import Count

_MOST_FREQUENCIES = 2**21
_STEPS_A_KIND = 3_000

Counts: TypeAlias = Counter[Count]  # how many categories there are of each kind


def log_box(
    n: int, bounded: Counts, total: Count, largest: Span, smallest: Span, budget: Budget
) -> float:
    """The log probability that the counts, the largest and the smallest keep within bounds."""
    (big, ceiling), (floor, small) = largest, smallest
    if _STEPS_A_KIND * len(bounded) > budget.steps:  # found out before the slow part
        raise TooHardError
    counts: Counts = Counter()
    for count, many in bounded.items():
        counts[count.within((floor, ceiling))] += many
    if not _can_reach(counts, n):
        return -math.inf
    if n == 0:
        return 0.0 if big <= 0 <= small else -math.inf
    return _log_extremes(n, counts, big, small, budget) - total.log_pmf(n)


def _log_extremes(n: int, counts: Counts, big: float, small: float, budget: Budget) -> float:
    """Some count is at least `big`, and some count is at most `small`."""
    is_big, is_small = (big, math.inf), (-math.inf, small)
    # A span needs no search if some count is bound to lie in it.
    wanted = [span for span in (is_big, is_small) if all(c.within(span) != c for c in counts)]
    if len(wanted) < 2:
        return _log_some(n, counts, wanted[0], budget) if wanted else _log_all(n, counts, budget)
    # P(both) = P(first) − P(first and not second), if that does not cancel.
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
    """Some count lies in the span.

    Categories with the same bounds form a group, and the terms are "the first such count is in
    this group". Within a group, one tilt suits whichever count it is.
    """
    if not _can_reach(counts, n):
        return -math.inf
    if any(count.within(span) == count for count in counts):
        return _log_all(n, counts, budget)
    terms = []
    hopeful = {c: many for c, many in counts.items() if c.within(span).is_possible}
    for cuts in dict.fromkeys(c.cuts for c in hopeful):
        searched = Counter({c: many for c, many in hopeful.items() if c.cuts == cuts})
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
    """The numerator at the top of this file, over `counts` and those that are searched."""
    typical = counts + search.likeliest() if search else counts
    if not _can_reach(typical, n):
        return -math.inf
    # The total spreads no more than a Poisson count does, so no mass wraps round this far.
    size = transform_size(17 * math.sqrt(n) + 64)
    if size > _MOST_FREQUENCIES:
        raise TooHardError
    # A transform that outgrows the processor's cache costs more for each frequency.
    transforms = len(typical) + (len(search.counts) if search else 0)
    budget.spend(transforms * (_STEPS_A_KIND + size * max(0.5, math.log2(size) / 4 - 3)))
    tilt = _tilt(n, typical)
    # Each transform is of a pmf that adds up to 1. The logs keep what was divided out, and the
    # tilt's weight is counted from each pmf's peak, so that no term is huge.
    waves: Waves = np.ones(size // 2 + 1, dtype=complex)
    logs, peaks = [], 0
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
    """As `Count.transform`, for the total of counts of which at least one lies in the span.

    Each pmf is split into a hit (in the span) and a miss. Taking in one more category,

        none ← none·miss        some ← some·(miss + hit) + none·hit

    and nothing is subtracted. Alike categories are taken in by doubling, as a power is by squaring.
    """
    none, some = np.ones(size // 2 + 1, dtype=complex), np.zeros(size // 2 + 1, dtype=complex)
    peaks, logs, log_unit = 0, [], None
    for count in sorted(search.counts, reverse=search.span[1] == math.inf):
        many = search.counts[count]
        peak, log_miss, miss = count.within(_outside(search.span)).transform(tilt, size)
        hit_peak, log_hit, hit = count.within(search.span).transform(tilt, size)
        log_hit += (hit_peak - peak) * tilt
        log_mass = float(np.logaddexp(log_miss, log_hit))
        peaks += many * peak
        logs.append(many * log_mass)
        # "Some" is in units of the likeliest hit, which may be too small for a float.
        log_unit = log_hit - log_mass if log_unit is None else log_unit
        unit = math.exp(log_unit)
        miss *= math.exp(log_miss - log_mass)
        hit *= math.exp(log_hit - log_mass - log_unit)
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

    return find_tilt(gap_and_variance, reach=2.0)


def _can_reach(counts: Counts, n: int) -> bool:
    lowest = sum(count.low * many for count, many in counts.items())
    highest = sum(count.high * many for count, many in counts.items())
    return lowest <= n <= highest and all(count.is_possible for count in counts)


def _all_within(counts: Counts, span: Span) -> Counts:
    return Counter(count.within(span) for count in counts.elements())


def _outside(span: Span) -> Span:
    return (-math.inf, span[0] - 1) if span[1] == math.inf else (span[1] + 1, math.inf)
