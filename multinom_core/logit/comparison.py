"""A maximum likelihood fit beside smaller and larger models."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy.special import chdtrc, gammaln

from multinom_core.errors import InputError, counted
from multinom_core.logit.design import Effect
from multinom_core.logit.fit import Fit, best_log_likelihood
from multinom_core.logit.groups import crossed, read_cases
from multinom_core.logit.model import LogitModel
from multinom_core.logit.ordinal import OrdinalFit
from multinom_core.logit.variables import position_of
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


def compare_models(fit: Fit) -> ModelComparison:
    """The null, fitted and saturated models on the same cases, and the tests between them."""
    require_maximum_likelihood(fit)
    counts, totals, cases = fit.groups.counts, fit.groups.totals, fit.observations
    null, saturated = map(best_log_likelihood, (counts.sum(axis=1, keepdims=True), counts))
    values = np.array([null, fit.log_likelihood, saturated])
    sizes = np.array([len(counts) - 1, fit.parameters, (len(counts) - 1) * len(totals)])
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


def term_tests(fit: Fit, progress: Progress = unwatched) -> pd.DataFrame:
    """A likelihood-ratio test for each predictor and interaction: term, statistic, df, p_value.

    A term is tested with the interactions that contain it left out of both models (type II), so
    that no result depends on a baseline.
    """
    require_maximum_likelihood(fit)
    effects = fit.design.effects

    @lru_cache(maxsize=4)  # a fit can be large
    def without(dropped: frozenset[Effect]) -> Fit:
        return fit.refit(fit.design.without(dropped), watch) if dropped else fit

    rows = []
    for done, effect in enumerate(effects):
        watch = part_of(progress, done, len(effects))
        above = frozenset(other for other in effects if set(effect) < set(other))
        test = _likelihood_ratio(without(above | {effect}), without(above))
        rows.append((":".join(map(str, effect)), test.statistic, test.df, test.p_value))
    return pd.DataFrame(rows, columns=["term", "statistic", "df", "p_value"])


def drop_test(fit: Fit, terms: Collection[str], progress: Progress = unwatched) -> ChiSquare:
    """The likelihood-ratio test of these predictors and interactions (a:b) together.

    Any interaction that contains one of them goes with it.
    """
    require_maximum_likelihood(fit)
    effects = fit.design.effects
    names = tuple(":".join(map(str, effect)) for effect in effects)
    named = [set(effects[position_of(term, names, "a term of the model")]) for term in terms]
    dropped = [effect for effect in effects if any(each <= set(effect) for each in named)]
    return _likelihood_ratio(fit.refit(fit.design.without(dropped), progress), fit)


@dataclass(frozen=True, eq=False)
class TwoModels:
    """`models` has the rows first and second. `test` is None unless one is nested in the other.

    With a row for each case there are no groups to share, and so no deviances.
    """

    models: pd.DataFrame
    test: ChiSquare | None
    aic_change: float
    cases: int
    notes: tuple[str, ...]


def compare_on_same_cases(
    frame: pd.DataFrame,
    first: LogitModel,
    second: LogitModel,
    progress: Progress = unwatched,
    called: tuple[str, str] = ("first", "second"),
) -> TwoModels:
    """Fit both to the rows that both can use. `aic_change` is the second's less the first's.

    The notes say what each is `called`.
    """
    own_rows = [read_cases(frame, model).rows for model in (first, second)]
    rows = np.intersect1d(own_rows[0], own_rows[1], assume_unique=True)
    if not rows.size:
        raise InputError("The two models have no cases in common, so they cannot be compared.")
    fits = [m.fit(frame, part_of(progress, at, 2), rows) for at, m in enumerate((first, second))]
    outcomes = [
        (set(model.response), set(fit.categories), model.weights, model.trials)
        for model, fit in zip((first, second), fits, strict=True)
    ]
    if outcomes[0] != outcomes[1]:
        raise InputError(
            "The two models have different responses, so their likelihoods cannot be compared. "
            "Give them the same categories and counts."
        )
    for fit in fits:
        require_maximum_likelihood(fit)
    columns = ["parameters", "log_likelihood", "aic"]
    if fits[0].cases.layout != "cases" and len({len(fit.groups.totals) for fit in fits}) == 1:
        columns += ["deviance", "df_residual"]
    table = {name: [getattr(fit, name) for fit in fits] for name in columns}
    notes = [
        f"Both are fitted to the {counted(len(rows), 'row')} that both can use, so the {which} "
        f"loses {counted(len(own) - len(rows), 'row')}."
        for which, own in zip(called, own_rows, strict=True)
        if len(own) > len(rows)
    ]
    smaller, larger = sorted(fits, key=lambda fit: fit.parameters)
    return TwoModels(
        pd.DataFrame(table, ["first", "second"]),
        _likelihood_ratio(smaller, larger) if _is_nested(smaller, larger) else None,
        fits[1].aic - fits[0].aic,
        fits[0].observations,
        tuple(notes),
    )


def _is_nested(smaller: Fit, larger: Fit) -> bool:
    """Whether each of the smaller's terms is a combination of the larger's, in one kind of model.

    The kinds coincide with two categories, or with no predictors.
    """
    if len(smaller.categories) > 2 and smaller.design.effects:
        order = smaller.categories
        if type(smaller) is not type(larger) or (
            isinstance(larger, OrdinalFit) and larger.categories not in (order, order[::-1])
        ):
            return False
    groups = crossed(smaller.patterns.group_of_row, larger.patterns.group_of_row)
    inner, outer = (
        fit.design.matrix(fit.cases.grouped(groups).values, groups.max() + 1).T
        for fit in (smaller, larger)
    )
    left_over = inner - outer @ np.linalg.lstsq(outer, inner)[0]
    return bool((np.linalg.norm(left_over, axis=0) < 1e-7 * np.linalg.norm(inner, axis=0)).all())


def _likelihood_ratio(smaller: Fit, larger: Fit) -> ChiSquare:
    gain = max(larger.log_likelihood - smaller.log_likelihood, 0.0)
    return _chi_square(2 * gain, larger.parameters - smaller.parameters)


def require_maximum_likelihood(fit: Fit) -> None:
    """Refuse Firth's fit, for a statistic that does not hold for it."""
    if fit.method != "ml":
        raise InputError(NOT_FOR_FIRTH)


def _chi_square(statistic: float, df: int, has_reference: bool = True) -> ChiSquare:
    return ChiSquare(statistic, df, float(chdtrc(df, statistic)) if df and has_reference else None)
