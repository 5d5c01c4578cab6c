"""The same model as a Poisson GLM, log μ_ij = α_i + x_iᵀβ_j, fitted from a start of its own."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import gammaln, kl_div, xlogy

from multinom_core.arrays import Floats
from multinom_core.errors import InputError
from multinom_core.logit.comparison import require_maximum_likelihood
from multinom_core.logit.fit import LogitFit, in_own_units, rotated
from multinom_core.numerics.logit.likelihood import Likelihood
from multinom_core.numerics.progress import Progress, unwatched


@dataclass(frozen=True, eq=False)
class PoissonFit:
    """`coefficients` has category, term, estimate and se. `parameters` counts the α too.

    `largest_gap` is the furthest that an estimate is from the multinomial fit's, in its SEs.
    """

    coefficients: pd.DataFrame
    parameters: int
    deviance: float
    df_residual: int
    log_likelihood: float
    aic: float
    largest_gap: float


def fit_poisson(fit: LogitFit, progress: Progress = unwatched) -> PoissonFit:
    """Treat every count as an independent Poisson, with an intercept α for each group.

    Only the fit's counts and design are used. Newton's method moves the α and β together.
    """
    require_maximum_likelihood(fit)
    counts = fit.groups.counts[fit.order]
    matrix, rotation = fit.design.whitened(fit.groups)

    def means(alpha: Floats, beta: Floats) -> Floats:
        logs = alpha + np.vstack([np.zeros_like(alpha), beta @ matrix])
        return np.exp(logs.clip(-700, 300))

    alpha, beta = np.log(counts.mean(axis=0)), np.zeros(fit.scaled_beta.shape)
    mu, noise = means(alpha, beta), 1e-14 * fit.observations
    for count in range(300):
        progress(1 - 0.85**count)
        alpha_step, beta_step, information = _newton_step(matrix, counts, mu, beta)
        deviance = 2 * kl_div(counts, mu).sum()
        for length in 0.5 ** np.arange(60):
            mu = means(alpha + length * alpha_step, beta + length * beta_step)
            if 2 * kl_div(counts, mu).sum() <= deviance + noise:
                break
        alpha, beta = alpha + length * alpha_step, beta + length * beta_step
        if max(np.abs(alpha_step).max(), np.abs(beta_step).max()) < 1e-9 * (1 + np.abs(beta).max()):
            break
    else:
        raise InputError("The Poisson fit does not settle: the model is too steep for it.")
    root = np.linalg.inv(np.linalg.cholesky(information))
    estimate, se = in_own_units(fit.design, *rotated(beta, root, rotation))
    log_likelihood = float((xlogy(counts, mu) - mu - gammaln(counts + 1)).sum())
    parameters, first = alpha.size + beta.size, fit.coefficients
    return PoissonFit(
        first[["category", "term"]].assign(estimate=estimate, se=se),
        parameters,
        float(2 * kl_div(counts, mu).sum()),
        counts.size - parameters,
        log_likelihood,
        2 * (parameters - log_likelihood),
        float(np.abs((estimate - first["estimate"]) / first["se"]).max()),
    )


def _newton_step(
    matrix: Floats, counts: Floats, mu: Floats, beta: Floats
) -> tuple[Floats, Floats, Floats]:
    """The steps for α and β, and the information about β.

    Each α_i meets only its own group, so it is solved for and substituted first. That leaves
    Σ (diag μ − μμᵀ/Σμ) ⊗ xxᵀ for β: the information of a multinomial with the μ as its counts.
    """
    totals, excess = mu.sum(axis=0), (counts - mu).sum(axis=0)
    information = Likelihood(matrix, mu).information(beta)
    gradient = (counts - mu - mu * excess / totals)[1:] @ matrix.T
    beta_step = np.linalg.solve(information, gradient.ravel()).reshape(beta.shape)
    alpha_step = (excess - (mu[1:] * (beta_step @ matrix)).sum(axis=0)) / totals
    return alpha_step, beta_step, information
