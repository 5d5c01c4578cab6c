"""Hardy–Weinberg equilibrium: random mating gives AA, Aa and aa the shares p², 2pq and q².

p is unknown, but given how many alleles of each kind were seen it drops out: the number of
heterozygotes h has a chance ∝ 2ʰ/(n_AA! h! n_aa!). So this fitted θ has an exact test.
"""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.distribution import Category, Multinomial
from multinom_core.errors import InputError
from multinom_core.inference.goodness import GoodnessOfFit, goodness_of_fit
from multinom_core.inference.listing import upper_tails
from multinom_core.inference.power import Study
from multinom_core.inference.statistics import Labels, check_observed, positions, rejects
from multinom_core.labelled import Values, split_labels

_ENOUGH_FOR_CHI_SQUARE = 1e7  # the least expected count
_MOST_ALLELE_COUNTS = 150


def equilibrium(counts: Ints | Floats, heterozygote: int) -> Floats:
    """2pq at the position `heterozygote`, and p² and q² for the others, with p fitted."""
    p, q = (np.delete(counts, heterozygote) + counts[heterozygote] / 2) / counts.sum()
    if not p * q:
        raise InputError("Only one allele was seen, so there is nothing for Hardy–Weinberg to fit.")
    return np.insert([p * p, q * q], heterozygote, 2 * p * q)


def given_alleles(n: int, alleles: int, depth: float = 750) -> tuple[Ints, Floats, Floats]:
    """The counts (AA, Aa, aa) with this many A alleles, and each one's chance and exact p-value.

    Those with a chance under exp(−depth) may be left out. By default no float could hold it.

    >>> outcomes, chances, _ = given_alleles(2, 2)
    >>> outcomes.tolist(), (3 * chances).round(9).tolist()
    ([[0, 2, 0], [1, 0, 1]], [2.0, 1.0])
    """
    rare = min(alleles, 2 * n - alleles)
    q = rare / (2 * n)
    mean, reach = n * q * q, q * math.sqrt(2 * depth * n) + depth
    doubles = np.arange(max(int(mean - reach), 0), min(int(mean + reach), rare // 2) + 1)
    outcomes = np.column_stack([doubles, rare - 2 * doubles, n - rare + doubles])
    logs = Multinomial(n, [q * q, 2 * q * (1 - q), (1 - q) ** 2]).logpmf(outcomes)
    chances = np.exp(logs) / np.exp(logs).sum()
    p_values = upper_tails(-logs, chances, -logs - 1e-10).clip(max=1)
    return outcomes[:, :: 1 if rare == alleles else -1], chances, p_values


def hardy_weinberg_test(
    counts: Values, heterozygote: Category, statistic: str = "pearson", labels: Labels = None
) -> GoodnessOfFit:
    """The chance, given the alleles, of a number of heterozygotes no likelier than the one seen.

    `heterozygote` is a label or a position from 0. The statistic only sets the χ² approximation.

    >>> test = hardy_weinberg_test({"AA": 30, "Aa": 3, "aa": 1}, "Aa")
    >>> round(test.p_value, 3), round(test.chi_square_p_value, 3)
    (0.146, 0.04)
    """
    bare, names = split_labels(counts, "the counts", labels)
    if len(observed := check_observed(bare)) != 3:
        raise InputError(f"Hardy–Weinberg needs three counts, not {len(observed):,}.")
    n, (mixed,) = int(observed.sum()), positions([heterozygote], counts, labels)
    test = goodness_of_fit(observed, equilibrium(observed, mixed), statistic, 1, names)
    if test.expected.min() >= _ENOUGH_FOR_CHI_SQUARE:
        return test
    outcomes, _, p_values = given_alleles(n, rare_first(observed, mixed) @ [2, 1, 0])
    p_value = float(p_values[outcomes[:, 1] == observed[mixed]].sum())
    return replace(test, p_value=p_value, method="exact", interval=None, draws=None)


def rare_first(values: Any, heterozygote: int) -> Any:
    """The rarer homozygote's value, the heterozygote's, and the other's."""
    return np.insert(np.sort(np.delete(values, heterozygote)), 1, values[heterozygote])


class HardyWeinbergStudy(Study):
    """The exact test at the level alpha, when the genotypes' true shares are `truth`."""

    def __init__(self, truth: Floats, heterozygote: int, alpha: float = 0.05) -> None:
        super().__init__(equilibrium(truth, heterozygote), truth, alpha, fitted_parameters=1)
        self.genotypes = rare_first(truth, heterozygote)

    def _rejection(self, n: int) -> tuple[float, str]:
        """Add up the accepted outcomes over the likely allele counts, or an even sample of them."""
        truth, (double, single, _) = Multinomial(n, self.genotypes), self.genotypes
        share = 2 * double + single
        mean, reach = n * share, 6 * math.sqrt(n * max(4 * double + single - share**2, 0)) + 12
        step = 2 * int(reach / _MOST_ALLELE_COUNTS) + 1  # odd, as even and odd counts differ
        accepted = 0.0
        for alleles in range(max(int(mean - reach), 0), min(int(mean + reach), 2 * n) + 1, step):
            outcomes, _, p_values = given_alleles(n, alleles, depth=30)
            accepted += step * truth.pmf(outcomes[~rejects(p_values, self.alpha)]).sum()
        return float(1 - accepted), "exact" if step == 1 else "numerical"
