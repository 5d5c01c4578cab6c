"""A fit's tables as text, to the digits that a reader uses, for the page and the command alike."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from multinom_core import InputError, LogitFit, OrdinalFit
from multinom_core.errors import counted
from multinom_core.levels import cell_text
from multinom_core.logit.crosstab import CrossTable
from multinom_core.logit.fit import Fit
from multinom_ui import text
from multinom_ui.regression.labels import quote_apart

if TYPE_CHECKING:
    from multinom_core.logit.comparison import ChiSquare, ModelComparison, TwoModels

IGNORES_ORDER = "The nominal model ignores the order of the categories. Proportional odds uses it."
EFFECTS = (
    "Average marginal effects: the change in each θ, averaged over the cases. For a number it is "
    "the slope, per unit; for a level, the change when every case moves there from the baseline."
)
KEPT_AND_CURRENT = "kept model", "current model"
NO_WALD = "It has no z, p or intervals: Wald's are not valid for it."


class Shown(NamedTuple):
    """A table's text. Its first `words` columns are not numbers."""

    header: list[str]
    rows: list[list[str]]
    name: str
    words: int


def number(value: float) -> str:
    """Four decimals, or three digits if that is too few or too many."""
    return f"{value:z.4f}" if 0.001 <= abs(value) < 1e6 or value == 0 else f"{value:.3g}"


def ratio(value: float) -> str:
    """An odds ratio."""
    if not 1e-99 < value < 1e99:
        return "over 1e+99" if value > 1 else "under 1e-99"
    return f"{value:.3f}" if 0.01 <= value < 1000 else f"{value:.3g}"


def statistic(value: Any) -> str:
    """A log-likelihood, or something on its scale."""
    return f"{value:z,.3f}" if abs(value) < 1e12 else f"{value:.4g}"


def p_value(value: float | None) -> str:
    """A p-value, or a dash where there is none."""
    return "–" if value is None else text.p_value(value)


def estimate(row: Any) -> str:
    """An estimate, which is shown as 0 if it is only rounding error."""
    return number(row.estimate if abs(row.estimate) > 1e-7 * getattr(row, "se", 0) else 0)


def headline(fit: Fit) -> str:
    """How the model was fitted, and how well."""
    if fit.deviance is None:
        return f"Firth's penalised fit on {fit.observations:,} cases. {NO_WALD}"
    start = f"Maximum likelihood on {fit.observations:,} cases: "
    start += f"log-likelihood {fit.log_likelihood:,.3f}"
    if not fit.df_residual:
        return f"{start}. {untestable(fit)}"
    return f"{start}, deviance {fit.deviance:,.3f} on {fit.df_residual:,} df. {the_groups(fit)}"


def the_groups(fit: Fit) -> str:
    """Which groups the saturated model has, and so the deviance and the residuals."""
    size, keys = len(fit.groups.totals), fit.groups.keys
    if fit.cases.layout == "groups":
        return f"The groups are the table's {counted(size, 'row')} with cases."
    if fit.cases.layout == "cases":
        return (
            "With a row for each case, the only groups are the predictors' "
            f"{counted(size, 'pattern')}, so other predictors give a deviance that is not "
            "comparable."
        )
    names = dict.fromkeys([*fit.design.levels, *([] if keys is None else keys.columns)])
    if not names:
        return "The table is one group."
    what = "combinations" if len(names) > 1 else "values"
    return f"The groups are the table's {size:,} {what} of {quote_apart(names)}."


def untestable(fit: Fit) -> str:
    """Why a model with no residual df has no test of fit."""
    if fit.cases.layout == "cases":
        return (
            "Its fit cannot be tested: with a row for each case, the only groups are the "
            "predictors' patterns, and this model matches their shares whatever the data."
        )
    return "It is the saturated model, which matches any counts, so its fit cannot be tested."


def shown(
    name: str, table: pd.DataFrame, words: int, columns: dict[str, Callable[[Any], str]]
) -> Shown:
    """A table with these headings, each with the way to get its text from a row."""
    rows = [[cell(row) for cell in columns.values()] for row in table.itertuples()]
    return Shown(list(columns), rows, name, words)


_WALD: dict[str, Callable[[Any], str]] = {
    "Category": lambda row: row.category,
    "Term": lambda row: row.term,
    "Estimate": estimate,
    "SE": lambda row: number(row.se),
    "z": lambda row: f"{row.z:z.2f}",
    "p": lambda row: p_value(row.p_value),
}


def odds_interval(row: Any) -> str:
    """The ends of an odds ratio's interval."""
    return f"{ratio(row.odds_ratio_lower)} to {ratio(row.odds_ratio_upper)}"


def coefficients(fit: LogitFit | OrdinalFit) -> Shown:
    """Each coefficient with its test. An intercept has no odds ratio."""
    columns = _WALD | {
        "Odds ratio": lambda row: "" if row.term == "Intercept" else ratio(row.odds_ratio),
        "95% interval": lambda row: "" if row.term == "Intercept" else odds_interval(row),
    }
    if isinstance(fit, OrdinalFit):
        del columns["Category"]
        return shown("Slopes", fit.coefficients, 1, columns)
    if fit.method == "firth":
        del columns["z"], columns["p"], columns["95% interval"]
    return shown("Coefficients", fit.coefficients, 2, columns)


def cut_points(fit: OrdinalFit) -> Shown:
    """The α of proportional odds."""
    table = pd.DataFrame({"estimate": fit.cut_points, "se": fit.cut_point_se})
    columns = {"Cut point": lambda row: row.Index, "Estimate": estimate, "SE": _WALD["SE"]}
    return shown("Cut points", table, 1, columns)


def both_aics(nominal: Fit, ordinal: Fit) -> str:
    """The two models of one design, both without the multinomial coefficients."""
    own = f"AIC {ordinal.aic:,.2f} for proportional odds ({ordinal.parameters:,} parameters)"
    if nominal.method == "firth":
        return f"{own}. The nominal fit is Firth's, which has none."
    other = f"{nominal.aic:,.2f} for the nominal model ({nominal.parameters:,})"
    return f"{own}, and {other}. Lower is better."


def beside_the_nominal(fit: OrdinalFit) -> tuple[str, LogitFit | None]:
    """Both AICs, and the nominal fit to the same cases; or else why there is none."""
    try:
        nominal = fit.cases.model.fit_nominal(fit.cases.frame)
    except InputError as error:
        return f"The AIC is {fit.aic:,.2f}. There is no nominal fit to compare: {error}", None
    return both_aics(nominal, fit), nominal


def two_models(result: "TwoModels") -> Shown:
    """The analysis of deviance, a column for each model."""
    return _by_model("Analysis of deviance", result.models, ["Kept", "Current"])


def verdict(result: "TwoModels") -> str:
    """What the AIC and the test say of the current model against the kept one."""
    cases, change = counted(result.cases, "case"), result.aic_change
    if result.test and not result.test.df:
        return f"On the same {cases}, the two are one model: they fit the same probabilities."
    direction = "lower, which favours it" if change < 0 else "higher, which favours the kept one"
    start = f"On the same {cases}, the current model's AIC is {abs(change):,.2f} {direction}."
    if result.test is None:
        return f"{start} Neither is nested in the other, so there is no likelihood-ratio test."
    return f"{start} One is nested in the other: {likelihood_ratio(result.test)}."


def likelihood_ratio(test: "ChiSquare") -> str:
    """A test of what the larger of two models adds."""
    return f"χ² is {statistic(test.statistic)} on {test.df:,} df, and p is {p_value(test.p_value)}"


def dropping(terms: Sequence[str], test: "ChiSquare") -> str:
    """The test of some terms together, and what leaving them out does to the AIC."""
    change = test.statistic - 2 * test.df
    start = f"Without {quote_apart(terms)}: {likelihood_ratio(test)}."
    return f"{start} The AIC changes by {change:+,.2f}."


def predictions(table: pd.DataFrame, given: int) -> Shown:
    """New cases in their `given` columns, and then their θ and its limits."""
    rows = [
        [*map(cell_text, row[:given]), *("" if pd.isna(p) else f"{p:.4f}" for p in row[given:])]
        for row in table.itertuples(index=False)
    ]
    return Shown(list(map(str, table.columns)), rows, "Predictions", given)


def cross_table(table: CrossTable) -> Shown:
    """Each count, with its percentage of the row."""
    counts, name = table.counts, str(table.counts.index.name)
    lines = zip(counts.index, counts.to_numpy(), table.percentages.to_numpy(), strict=True)
    rows = [
        [label, *map("{:,} ({:.1f}%)".format, cells, percentages), f"{cells.sum():,}"]
        for label, cells, percentages in lines
    ]
    return Shown([name, *counts.columns, "All"], rows, f"Counts and row percentages by {name}", 1)


def effects(table: pd.DataFrame) -> Shown:
    """Average marginal effects."""
    columns = {**_WALD, "95% interval": lambda row: f"{number(row.lower)} to {number(row.upper)}"}
    if "se" not in table:
        columns = {name: columns[name] for name in ("Category", "Term", "Estimate")}
    return shown("Average marginal effects", table, 2, columns)


def models(comparison: "ModelComparison") -> Shown:
    """The null, fitted and saturated models, a column each."""
    return _by_model("Models", comparison.models, ["Null", "Fitted", "Saturated"])


def _by_model(name: str, table: pd.DataFrame, headings: list[str]) -> Shown:
    lines: dict[str, tuple[str, Callable[[Any], str]]] = {
        "parameters": ("Parameters", lambda model: f"{model.parameters:,}"),
        "log_likelihood": ("Log-likelihood", lambda model: statistic(model.log_likelihood)),
        # With no df the deviance is 0 whatever the data, which is no measure of fit.
        "deviance": ("Deviance", lambda m: statistic(m.deviance) if m.df_residual else "–"),
        "df_residual": ("Residual df", lambda model: f"{model.df_residual:,}"),
        "aic": ("AIC", lambda model: statistic(model.aic)),
        "bic": ("BIC", lambda model: statistic(model.bic)),
    }
    rows = [
        [label, *map(cell, table.itertuples())]
        for column, (label, cell) in lines.items()
        if column in table
    ]
    return Shown(["Model", *headings], rows, name, 1)


def model_tests(comparison: "ModelComparison") -> Shown:
    """The fit against the null model, and against the saturated one."""
    tests = {
        "Likelihood ratio against the null": comparison.against_null,
        "Deviance against the saturated": comparison.deviance,
        "Pearson's X² against the saturated": comparison.pearson,
    }
    return _tests("Test", list(tests.items()), "Tests of the model")


def term_tests(table: pd.DataFrame) -> Shown:
    """A likelihood-ratio test for each term."""
    return _tests(
        "Term", [(str(row.term), row) for row in table.itertuples()], "Tests of the terms"
    )


def tests(comparison: "ModelComparison", terms: pd.DataFrame) -> list[str | Shown]:
    """All that is said of a maximum likelihood fit beside other models."""
    parts: list[str | Shown] = [models(comparison), r_squared(comparison), model_tests(comparison)]
    return [*parts, term_tests(terms)] if len(terms) else parts


def r_squared(comparison: "ModelComparison") -> str:
    """The three pseudo-R²."""
    return (
        f"McFadden's R² is {comparison.mcfadden:.4f}; Cox and Snell's is "
        f"{comparison.cox_snell:.4f}, and Nagelkerke's {comparison.nagelkerke:.4f}."
    )


def _tests(heading: str, tests: list[tuple[str, Any]], name: str) -> Shown:
    rows = [
        [what, statistic(t.statistic) if t.df else "–", f"{t.df:,}", p_value(t.p_value)]
        for what, t in tests
    ]
    return Shown([heading, "χ²", "df", "p"], rows, name, 1)
