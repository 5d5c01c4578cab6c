"""Benford's law: a first digit is d with the chance log₁₀(1 + 1/d)."""

import numpy as np

FIRST_DIGITS = tuple("123456789")
BENFORD_THETA = np.log10(1 + 1 / np.arange(1, 10))
