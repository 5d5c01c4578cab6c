"""The tabs that check the fit: against other models, the counts, a Poisson GLM and a textbook."""

import math
from collections.abc import Mapping

import pandas as pd
import streamlit as st

from multinom_core import LogitFit
from multinom_core.errors import counted, quote
from multinom_core.logit import residuals as cells
from multinom_core.logit.comparison import compare_models, term_tests
from multinom_core.logit.poisson_glm import fit_poisson
from multinom_ui import text
from multinom_ui.regression import wording
from multinom_ui.regression.residual_chart import residual_chart
from multinom_ui.regression.source import Data
from multinom_ui.regression.wording import number, statistic
from multinom_ui.widgets import frame
from multinom_ui.widgets.chart import live_chart
from multinom_ui.widgets.table import text_table

_POISSON = r"""
Treat every count as an independent Poisson, with $\log \mu_{ij} = \alpha_i + x_i^\top \beta_j$ and
$\beta = 0$ for the reference. The intercept $\alpha_i$ of each group makes its fitted total equal
$n_i$, and Poisson counts with a fixed total are multinomial. Without these the fits differ.
"""
_OTHER_DIFFERENCES = """
**The deviance** here compares with one θ for each of the table's groups. A program that pools the
rows by the model's predictors gets another number. One that gives every case its own θ prints
−2 × the log-likelihood.

**The names.** Stata calls the odds ratio a relative risk ratio, and SPSS calls it Exp(B). SPSS's
Wald statistic is z².
"""


def tests(data: Data, fit: LogitFit) -> None:
    """The null, fitted and saturated models, and a test of each term."""
    comparison = data.result(compare_models)
    logits, groups = len(fit.others), len(fit.groups.totals)
    is_wide = fit.observations > 10_000  # long numbers need the whole width
    left, right = (st.container(), st.container()) if is_wide else st.columns(2, gap="medium")
    with left:
        text_table(*wording.models(comparison))
        st.caption(
            "The null model has one θ for all cases. The saturated model has one for each of the "
            f"N groups, so (J − 1)N = {logits} × {groups:,} parameters. "
            f"{text.markdown(wording.the_groups(fit))} {wording.r_squared(comparison)}"
        )
    with right:
        text_table(*wording.model_tests(comparison))
        if not fit.df_residual:
            advice = f"The fitted model has no residual df. {wording.untestable(fit)}"
        elif comparison.deviance.p_value is None:
            advice = (
                "The groups are too small for the deviance or X² to follow χ², so they have no p."
            )
        else:
            advice = (
                "A small p against the saturated model is evidence that this one misses something."
            )
        st.caption(f"A small p against the null is evidence that the predictors help. {advice}")
    if fit.design.effects:
        st.markdown("**Does each term help?** Likelihood-ratio tests, on the same cases:")
        text_table(*wording.term_tests(data.long_result(term_tests)))
        if len(fit.design.effects) > len(fit.design.levels):
            st.caption("A predictor is tested with its interactions left out of both models.")


def residuals(data: Data, fit: LogitFit) -> None:
    """Observed against fitted counts, and the classification table."""
    table = data.result(cells.residuals)
    if not fit.df_residual:
        st.info(f"These residuals say nothing about the model. {wording.untestable(fit)}")
    live_chart(residual_chart(table, fit.categories, cells.is_pooled(fit)), "residuals")
    result = data.result(cells.classify)
    st.markdown(
        f"**Classification.** The likeliest category is right for {result.accuracy:.1%} of these "
        f"cases. Always naming the commonest is right for {result.baseline:.1%}."
    )
    rows = [[str(name), *(f"{n:,.0f}" for n in row)] for name, row in result.table.iterrows()]
    text_table(["Observed ↓  Likeliest →", *fit.categories], rows, "Classification")
    st.markdown("**The cells.** A Pearson residual is (observed − fitted)/√fitted.")
    columns = {
        "Group": lambda row: row.group,
        "Category": lambda row: row.category,
        "Observed": lambda row: f"{row.observed:,.0f}",
        "Fitted": lambda row: f"{row.fitted:,.2f}",
        "Residual": lambda row: (
            f"{row.residual:z.2f}" if abs(row.residual) < 1e6 else f"{row.residual:.3g}"
        ),
    }
    text_table(*wording.shown("Cells", table, 2, columns))


def poisson(data: Data, fit: LogitFit) -> None:
    """The same model as a Poisson GLM, beside the multinomial fit."""
    st.markdown(_POISSON)
    second = data.long_result(fit_poisson)
    first = data.result(compare_models)
    groups, size = len(fit.groups.totals), len(fit.coefficients)
    gap = f"{max(second.largest_gap, 1e-12):.0e}"
    st.markdown(
        f"**Two separate fits.** No estimate differs by more than about "
        f"{text.from_log(math.log(float(gap)))} of its standard error."
    )
    deviances = first.deviance.statistic, second.deviance
    rows = [
        ["Deviance", *(statistic(each) if fit.df_residual else "–" for each in deviances)],
        ["Residual df", f"{fit.df_residual:,}", f"{second.df_residual:,}"],
        ["Parameters", f"{size:,}", f"{size:,} + {counted(groups, 'intercept')} α"],
        ["AIC, which keeps other constants", statistic(first.aic["kernel"]), statistic(second.aic)],
    ]
    text_table(["Model", "Multinomial", "Poisson"], rows, "The two fits")
    both = fit.coefficients.assign(twin=pd.Series(second.coefficients.itertuples()))
    columns = {
        "Category": lambda row: row.category,
        "Term": lambda row: row.term,
        "Multinomial": wording.estimate,
        "Poisson": lambda row: wording.estimate(row.twin),
        "Multinomial SE": lambda row: number(row.se),
        "Poisson SE": lambda row: number(row.twin.se),
    }
    text_table(*wording.shown("Coefficients of the two fits", both, 2, columns))


def textbook(data: Data, fit: LogitFit) -> None:
    """Why another program prints other numbers for this very fit."""
    st.markdown("**Why does my textbook differ?** It may code the same fit differently.")
    st.markdown(
        f"**The reference category** here is {text.markdown(quote(fit.reference))}. "
        "Another changes every coefficient, and no fitted probability. Try each program's default:"
    )
    defaults = {
        "R's nnet: the first": fit.categories[0],
        "R's VGAM, SPSS and SAS: the last": fit.categories[-1],
        "Stata: the commonest": fit.categories[fit.patterns.counts.sum(axis=1).argmax()],
    }
    _buttons(data, "reference", defaults, fit.reference)
    if baselines := fit.design.baselines:
        where = ", ".join(f"{name} = {quote(level)}" for name, level in baselines.items())
        st.markdown(
            f"**The baselines** here are {text.markdown(where)}. Others change the intercepts and "
            "those predictors' coefficients."
        )
        ends = {"R and Stata: the first levels": 0, "SPSS: the last levels": -1}
        levels = {name: each for name, each in fit.design.levels.items() if each}
        options = {
            label: tuple((n, each[end]) for n, each in levels.items())
            for label, end in ends.items()
        }
        _buttons(data, "baselines", options, tuple(baselines.items()))
    if fit.method == "ml":
        aic = data.result(compare_models).aic
        st.markdown(
            "**AIC** depends on the constants kept. Differences between models do not, "
            "if the cases and the groups stay the same."
        )
        rows = [
            [
                "Without the multinomial coefficients",
                "this page, nnet, Stata",
                statistic(aic["kernel"]),
            ],
            ["With them, for these groups", "VGAM", statistic(aic["multinomial"])],
            ["As a Poisson model", "a Poisson GLM", statistic(aic["poisson"])],
        ]
        text_table(["Convention", "As in", "AIC"], rows, "AIC conventions", words=2)
        st.markdown(_OTHER_DIFFERENCES)
    else:
        st.markdown(
            "**This is Firth's fit.** On separated data most programs print the point where they "
            "gave up: huge coefficients, with standard errors that are larger still."
        )


def _buttons(data: Data, part: str, options: Mapping[str, object], current: object) -> None:
    with frame.option_row():
        for label, value in options.items():
            icon = ":material/check:" if value == current else None
            st.button(label, icon=icon, on_click=data.change, args=(part, value))
