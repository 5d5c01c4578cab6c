"""Hardy–Weinberg equilibrium: random mating gives AA, Aa and aa the shares p², 2pq and q²."""

import numpy as np

from multinom_core.arrays import Floats, Ints
from multinom_core.errors import InputError


def equilibrium(counts: Ints | Floats, heterozygote: int) -> Floats:
    """2pq at the position `heterozygote`, and p² and q² for the others, with p fitted."""
    p, q = (np.delete(counts, heterozygote) + counts[heterozygote] / 2) / counts.sum()
    if not p * q:
        raise InputError("Only one allele was seen, so there is nothing for Hardy–Weinberg to fit.")
    return np.insert([p * p, q * q], heterozygote, 2 * p * q)
