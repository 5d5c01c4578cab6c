"""A fit's tables as text, to the digits that a reader uses, for the page and the command alike."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from multinom_core import LogitFit
from multinom_core.errors import counted, quote_all

if TYPE_CHECKING:
    from multinom_core.logit.comparison import ModelComparison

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
    return "–" if value is None else "< 0.001" if value < 0.001 else f"{value:.3f}"


def estimate(row: Any) -> str:
    """An estimate, which is shown as 0 if it is only rounding error."""
    return number(row.estimate if abs(row.estimate) > 1e-7 * getattr(row, "se", 0) else 0)


def headline(fit: LogitFit) -> str:
    """How the model was fitted, and how well."""
    if fit.deviance is None:
        return f"Firth's penalised fit on {fit.observations:,} cases. {NO_WALD}"
    start = f"Maximum likelihood on {fit.observations:,} cases: "
    start += f"log-likelihood {fit.log_likelihood:,.3f}"
    if not fit.df_residual:
        return f"{start}. {untestable(fit)}"
    return f"{start}, deviance {fit.deviance:,.3f} on {fit.df_residual:,} df. {the_groups(fit)}"


def the_groups(fit: LogitFit) -> str:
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
    names = [*fit.design.levels, *([] if keys is None else keys.columns)]
    if not names:
        return "The table is one group."
    what = "combinations" if len(names) > 1 else "values"
    return f"The groups are the table's {size:,} {what} of {quote_all(names)}."


def untestable(fit: LogitFit) -> str:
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


def coefficients(fit: LogitFit) -> Shown:
    """Each coefficient with its test. An intercept has no odds ratio."""
    odds: dict[str, Callable[[Any], str]] = {
        "Odds ratio": lambda row: ratio(row.odds_ratio) * (row.term != "Intercept"),
        "95% interval": lambda row: odds_interval(row) * (row.term != "Intercept"),
    }
    columns = _WALD | odds
    if fit.method == "firth":
        columns = {
            name: columns[name] for name in ("Category", "Term", "Estimate", "SE", "Odds ratio")
        }
    return shown("Coefficients", fit.coefficients, 2, columns)


def effects(table: pd.DataFrame) -> Shown:
    """Average marginal effects."""
    columns = {**_WALD, "95% interval": lambda row: f"{number(row.lower)} to {number(row.upper)}"}
    if "se" not in table:
        columns = {name: columns[name] for name in ("Category", "Term", "Estimate")}
    return shown("Average marginal effects", table, 2, columns)


def models(comparison: "ModelComparison") -> Shown:
    """The null, fitted and saturated models, a column each."""
    table, whole = comparison.models, "{:,}".format
    lines: dict[str, tuple[str, Callable[[Any], str]]] = {
        "parameters": ("Parameters", whole),
        "log_likelihood": ("Log-likelihood", statistic),
        "deviance": ("Deviance", statistic),
        "df_residual": ("Residual df", whole),
        "aic": ("AIC", statistic),
        "bic": ("BIC", statistic),
    }
    rows = {name: [label, *map(text, table[name])] for name, (label, text) in lines.items()}
    # With no df the deviance is 0 whatever the data, which is no measure of fit.
    rows["deviance"][1:] = [
        statistic(m.deviance) if m.df_residual else "–" for m in table.itertuples()
    ]
    return Shown(["Model", "Null", "Fitted", "Saturated"], list(rows.values()), "Models", 1)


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
