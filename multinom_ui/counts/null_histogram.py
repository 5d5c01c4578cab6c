"""A statistic's null distribution in bins: listed if the outcomes are few, or else simulated."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc, chdtri

from multinom_core.arrays import Floats, Seed
from multinom_core.distribution import Multinomial
from multinom_core.errors import InputError
from multinom_core.inference import statistics
from multinom_core.inference.goodness import GoodnessOfFit, simulated_totals
from multinom_core.inference.homogeneity import Homogeneity, table_origin, without_empty
from multinom_core.inference.listing import MOST_LISTED_COUNTS
from multinom_core.numerics.fixed_margins import listed_totals, random_totals

_BINS = 40


@dataclass(frozen=True)
class NullHistogram:
    """The statistic if θ is right, beside χ² on `df` degrees of freedom.

    `masses` fall between `edges`; `tails` is P(statistic ≥ each of `values`). `size` is how often
    the χ² test really rejects θ. `draws` is None where every outcome was listed.
    """

    df: int
    edges: Floats
    masses: Floats
    chi_square_masses: Floats
    values: Floats
    tails: Floats
    chi_square_tails: Floats
    size: float
    draws: int | None


def _can_list(null: Multinomial) -> bool:
    """Whether the outcomes are few enough to go through in some milliseconds."""
    size = len(null.theta)
    fewer = min(null.n, size - 1, 20)  # 20 is already far too many, and keeps the number short
    return math.comb(null.n + size - 1, fewer) * size <= MOST_LISTED_COUNTS


def _null_totals(test: GoodnessOfFit, rng: Seed) -> tuple[Floats, Floats | None]:
    """The statistic of every outcome with its chance, or else of a sample, with None."""
    name, draws = test.statistic_name, min(10_000, 3_000_000 // test.counts.size)
    if isinstance(test, Homogeneity):
        table = without_empty(test.counts)
        if test.method == "exact":
            return listed_totals(name, table)
        return random_totals(name, table, draws, rng), None
    if _can_list(null := statistics.possible_part(test.null)):
        outcomes = null.support()
        return statistics.totals(name, outcomes, null), null.pmf(outcomes)
    return simulated_totals([name], null, draws, rng)[name], None


def null_histogram(test: GoodnessOfFit, alpha: float, rng: Seed) -> NullHistogram:
    """For a θ fixed in advance, or a table's totals. The range holds what was seen, if near."""
    name, observed = test.statistic_name, test.statistic
    if isinstance(test, Homogeneity):
        df, origin = test.df, table_origin(name, without_empty(test.counts))
    else:
        null = statistics.possible_part(test.null)
        df, origin = len(null.theta) - 1, statistics.origin(name, null)
    if not df:
        raise InputError("Only one outcome is possible here, so the statistic cannot vary.")
    totals, masses = _null_totals(test, rng)
    draws = len(totals) if masses is None else None
    masses = np.full(len(totals), 1 / len(totals)) if masses is None else masses
    order = totals.argsort()
    totals, masses = totals[order], masses[order]
    # The nudge puts a value that ties with an edge on the same side of it, however it was rounded.
    sample = totals * (1 + 1e-10) - origin + 1e-12
    tails = np.append(masses[::-1].cumsum()[::-1], 0)
    low = 0.0 if df < 30 else min(chdtri(df, 0.9999), sample[0])
    usual = chdtri(df, 0.001)
    high = max(usual, min(sample[np.count_nonzero(tails > 0.005) - 1], 5 * usual))
    high = max(high, 1.05 * observed) if observed < 2 * high else high
    edges = _edges(sample, float(low), float(high))
    values = np.linspace(low, edges[-1], 400)
    return NullHistogram(
        df,
        edges,
        -np.diff(tails[sample.searchsorted(edges)]),
        -np.diff(chdtrc(df, edges)),
        values,
        tails[sample.searchsorted(values)],
        chdtrc(df, values),
        float(tails[sample.searchsorted(chdtri(df, alpha))]),
        draws,
    )


def _edges(sample: Floats, low: float, high: float) -> Floats:
    """Equal bins. On a lattice each holds as many of its points, or the bars would be a comb."""
    width, gaps = (high - low) / _BINS, np.diff(sample[sample < high])
    step = gaps[gaps > 1e-6 * width].min(initial=math.inf)
    if width / 20 < step < width:
        width = step * round(width / step)
    return low + width * np.arange(math.ceil((high - low) / width) + 1)
