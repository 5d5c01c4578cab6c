"""A maximum likelihood fit beside smaller and larger models."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import chdtrc, gammaln

from multinom_core.errors import InputError
from multinom_core.logit.design import Effect
from multinom_core.logit.fit import LogitFit, best_log_likelihood, fit_design
from multinom_core.numerics.progress import Progress, part_of, unwatched

NOT_FOR_FIRTH = (
    "Firth's fit does not maximise the likelihood, so deviances, AIC, BIC, R², likelihood-ratio "
    "tests and the Poisson fit do not apply to it. They need a maximum likelihood fit."
)


@dataclass(frozen=True)
class ChiSquare:
    """A statistic, with a p-value if it has a χ² reference."""

    statistic: float
    df: int
    p_value: float | None


@dataclass(frozen=True, eq=False)
class ModelComparison:
    """`models` has the rows null, fitted and saturated.

    `aic` is the fit's AIC under each convention: "kernel" leaves out the multinomial coefficients,
    "multinomial" keeps them, and "poisson" is that of the Poisson model.
    """

    models: pd.DataFrame
    against_null: ChiSquare
    deviance: ChiSquare
    pearson: ChiSquare
    mcfadden: float
    cox_snell: float
    nagelkerke: float
    aic: dict[str, float]


def compare_models(fit: LogitFit) -> ModelComparison:
    """The null, fitted and saturated models on the same cases, and the tests between them."""
    require_maximum_likelihood(fit)
    counts, totals, cases = fit.groups.counts, fit.groups.totals, fit.observations
    null, saturated = map(best_log_likelihood, (counts.sum(axis=1, keepdims=True), counts))
    values = np.array([null, fit.log_likelihood, saturated])
    sizes = np.array([len(fit.others), fit.scaled_beta.size, len(fit.others) * len(totals)])
    deviance = fit.deviance or 0.0
    aic = 2 * (sizes - values)
    models = {
        "parameters": sizes,
        "log_likelihood": values,
        "deviance": [2 * (saturated - null), deviance, 0.0],
        "df_residual": sizes[2] - sizes,
        "aic": aic,
        "bic": np.log(float(cases)) * sizes - 2 * values,
    }
    expected = np.maximum(fit.fitted_theta * totals, 1e-300)
    pearson = float(((counts - expected) ** 2 / expected).sum())
    gain = max(fit.log_likelihood - null, 0.0)
    cox_snell = float(-np.expm1(-2 * gain / cases))
    # χ² is a fair reference only if four groups in five are large.
    are_large = bool((totals >= max(10, 2 * len(counts))).mean() >= 0.8)
    factorials = gammaln(counts + 1).sum()
    return ModelComparison(
        pd.DataFrame(models, ["null", "fitted", "saturated"]),
        against_null=_chi_square(2 * gain, int(sizes[1] - sizes[0])),
        deviance=_chi_square(deviance, fit.df_residual, are_large),
        pearson=_chi_square(pearson, fit.df_residual, are_large),
        mcfadden=gain / -null,
        cox_snell=cox_snell,
        nagelkerke=cox_snell / float(-np.expm1(2 * null / cases)),
        aic={
            "kernel": float(aic[1]),
            "multinomial": float(aic[1] - 2 * (gammaln(totals + 1).sum() - factorials)),
            "poisson": float(
                aic[1] + 2 * (len(totals) + cases + factorials - totals @ np.log(totals))
            ),
        },
    )


def term_tests(fit: LogitFit, progress: Progress = unwatched) -> pd.DataFrame:
    """A likelihood-ratio test for each predictor and interaction: term, statistic, df, p_value.

    A term is tested with the interactions that contain it left out of both models (type II), so
    that no result depends on a baseline.
    """
    require_maximum_likelihood(fit)
    effects = fit.design.effects
    known = {frozenset[Effect](): (fit.log_likelihood, fit.scaled_beta.size)}

    def without(dropped: frozenset[Effect], watch: Progress) -> tuple[float, int]:
        if dropped not in known:
            design = fit.design.without(dropped)
            smaller = fit_design(fit.cases, design, fit.reference, "ml", watch)
            known[dropped] = smaller.log_likelihood, smaller.scaled_beta.size
        return known[dropped]

    rows = []
    for done, effect in enumerate(effects):
        watch = part_of(progress, done, len(effects))
        above = frozenset(other for other in effects if set(effect) < set(other))
        (high, many), (low, few) = without(above, watch), without(above | {effect}, watch)
        test = _chi_square(max(2 * (high - low), 0.0), many - few)
        rows.append((":".join(map(str, effect)), test.statistic, test.df, test.p_value))
    return pd.DataFrame(rows, columns=["term", "statistic", "df", "p_value"])


def require_maximum_likelihood(fit: LogitFit) -> None:
    """Refuse Firth's fit, for a statistic that does not hold for it."""
    if fit.method != "ml":
        raise InputError(NOT_FOR_FIRTH)


def _chi_square(statistic: float, df: int, has_reference: bool = True) -> ChiSquare:
    return ChiSquare(statistic, df, float(chdtrc(df, statistic)) if df and has_reference else None)
