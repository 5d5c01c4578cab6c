"""Making the terms orthonormal, which also finds those that are collinear.

Two predictors that are near-copies make ℓ a long thin ridge, along which rounding error swamps a
step. Replacing each term by the part of it that the earlier ones do not explain, scaled to size 1,
makes the ridge a round hill and is the same model. That is Gram–Schmidt, done here in one go: if
the terms' products are XXᵀ = LLᵀ (Cholesky), the rows of L⁻¹X are orthonormal.
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from multinom_core.arrays import Floats

_CHUNK = 2048


@dataclass
class CollinearError(Exception):
    """The last of these terms can be worked out from the others."""

    terms: list[int]


def whiten(matrix: Floats) -> Floats:
    """Make the rows orthonormal, in place, and return the R that it multiplied them by.

    Outlying groups count for less here, or one of them would squeeze all the others into a point.
    """
    chunks = [matrix[:, start : start + _CHUNK] for start in range(0, matrix.shape[1], _CHUNK)]
    gram = np.zeros((len(matrix), len(matrix)))
    for chunk in chunks:
        sizes = np.abs(chunk).max(axis=0)
        if sizes.max() > 1e30:
            raise OverflowError
        tamed = chunk / np.maximum(sizes / 100, 1) if sizes.max() > 100 else chunk
        gram += tamed @ tamed.T / matrix.shape[1]
    scale = np.sqrt(np.maximum(gram.diagonal(), 1e-300))
    rotation = np.linalg.inv(_cholesky(gram / scale / scale[:, None])) / scale
    for chunk in chunks:
        chunk[:] = rotation @ chunk
    return rotation


def _cholesky(cosines: Floats) -> Floats:
    """L, whose diagonal is the share of each term that the earlier ones leave unexplained."""
    with suppress(np.linalg.LinAlgError):
        lower = np.linalg.cholesky(cosines)
        if lower.diagonal().min() >= 1e-6:
            return lower.astype(float, copy=False)
    # Go again by hand, to find the first term of which nothing is left, and what explains it.
    left = cosines.copy()
    for last in range(len(left)):
        if left[last, last] < 1e-11:
            break
        left -= np.outer(left[last], left[last] / left[last, last])
    loadings = np.linalg.solve(cosines[:last, :last], cosines[:last, last])
    raise CollinearError([*np.flatnonzero(np.abs(loadings) > 1e-5).tolist(), last])
