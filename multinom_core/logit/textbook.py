"""The model and its fit, as a textbook gives them.

There are N groups. Group i has a row of predictors x_i, which starts with 1 for the intercept, and
a row of counts y_i over J categories, which add up to n_i. The first category is the reference,
and β has a row for each of the others.

`fit_logit` gets the same answers from `numerics.logit`, which is tested against this file.

>>> x = np.array([[1, 0.5], [1, 1.5]])       # short trips and long ones
>>> y = np.array([[10, 5, 5], [4, 8, 12]])   # by bus, by car and on foot
>>> beta = np.zeros((2, 2))
>>> for _ in range(6):
...     beta = beta + newton_step(beta, x, y)
>>> np.exp(beta[:, 1]).round(6)              # the odds ratios for one more kilometre
array([4., 6.])
"""

import numpy as np

from multinom_core.arrays import Floats


def log_odds(beta: Floats, x: Floats) -> Floats:
    """log(θ_ij/θ_i1) = x_iᵀβ_j, which is 0 for the reference itself."""
    return np.column_stack([np.zeros(len(x)), x @ beta.T])


def softmax(logits: Floats) -> Floats:
    """θ_ij: each category's odds, as a share of the sum of its group's odds."""
    odds = np.exp(logits)
    return odds / odds.sum(axis=1, keepdims=True)


def log_likelihood(beta: Floats, x: Floats, y: Floats) -> float:
    """ℓ = Σ y_ij log θ_ij. The multinomial coefficients do not depend on β, and are left out."""
    return float((y * np.log(softmax(log_odds(beta, x)))).sum())


def score_and_information(beta: Floats, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The gradient of ℓ, and minus its second derivatives, with β's rows laid end to end.

    They are built from the multinomial's own mean nθ and covariance n(diag θ − θθᵀ). At the
    maximum the score is 0, and the inverse of the information is the covariance of the estimates.
    """
    score, information = np.zeros(beta.size), np.zeros((beta.size, beta.size))
    for x_i, y_i, theta in zip(x, y, softmax(log_odds(beta, x)), strict=True):
        mean = y_i.sum() * theta
        covariance = y_i.sum() * (np.diag(theta) - np.outer(theta, theta))
        score += np.kron((y_i - mean)[1:], x_i)
        information += np.kron(covariance[1:, 1:], np.outer(x_i, x_i))
    return score, information


def newton_step(beta: Floats, x: Floats, y: Floats) -> Floats:
    """The way from β to the top of the parabola that has ℓ's slope and curvature there."""
    score, information = score_and_information(beta, x, y)
    return np.asarray(np.linalg.solve(information, score)).reshape(beta.shape)
