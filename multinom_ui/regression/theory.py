"""The views that explain the fit: its saturated model, its Poisson twin, and other programs."""

import math

import pandas as pd

from multinom_core.errors import counted, quote
from multinom_core.logit.comparison import compare_models
from multinom_core.logit.poisson_glm import fit_poisson
from multinom_ui import markup, text
from multinom_ui.plotting.picture import Headline, Picture
from multinom_ui.regression import wording
from multinom_ui.regression.groups_chart import groups_chart
from multinom_ui.regression.link import RegressionLink
from multinom_ui.regression.results import table
from multinom_ui.regression.wording import number, statistic
from multinom_ui.state import store

_POISSON = r"""
Treat every count as an independent Poisson, with $\log \lambda_{ij} = \alpha_i + x_i^\top \beta_j$.
The intercept $\alpha_i$ of each group fixes its fitted total at $n_i$, and Poisson counts with a
fixed total are multinomial.
"""
_CODING = """
**Why does my textbook differ?** It may code the same fit differently, which changes the
coefficients and no fitted probability. As the reference, R's nnet takes the first category, Stata
the commonest, and VGAM, SPSS and SAS the last. As baselines, R and Stata take the first levels, and
SPSS the last.
"""
_AIC = """
**AIC** depends on the constants kept. Differences between models do not, if the cases and the
groups stay the same.
"""
_OTHER_DIFFERENCES = """
**The deviance** here compares with one θ for each of the table's groups. A program that pools the
rows by the model's predictors gets another number. One that gives every case its own θ prints
−2 × the log-likelihood.

**The names.** Stata calls the odds ratio a relative risk ratio, and SPSS calls it Exp(B). SPSS's
Wald statistic is z².
"""
_FIRTH = """
**This is Firth's fit.** On separated data most programs print the point where they gave up: huge
coefficients, with standard errors that are larger still.
"""


def groups(link: RegressionLink) -> Picture:
    """The saturated model's θ for each group, beside the null model's one θ."""
    fit = link.analysis.fit
    logits, size = len(fit.categories) - 1, len(fit.groups.totals)
    headlines = [
        Headline(
            "The saturated model has",
            counted(logits * size, "parameter"),
            f"(J − 1)N = {logits} × {size:,}",
        ),
    ]
    if fit.method == "ml":
        null = link.analysis.result(compare_models).models.loc["null"]
        df = f"on {null['df_residual']:,.0f} df"
        headlines.insert(0, Headline("The null model's deviance", statistic(null["deviance"]), df))
    return Picture(headlines, markup.paragraph(wording.the_groups(fit), "small"), groups_chart(fit))


def poisson(link: RegressionLink) -> Picture:
    """The same model as a Poisson GLM, beside the multinomial fit."""
    fit, first = link.analysis.nominal, link.analysis.result(compare_models)
    second = link.analysis.result(fit_poisson, store.report)
    gap = text.from_log(math.log(float(f"{max(second.largest_gap, 1e-12):.0e}")))
    size, intercepts = len(fit.coefficients), counted(len(fit.groups.totals), "intercept")
    deviances = first.deviance.statistic, second.deviance
    rows = [
        ["Deviance", *(statistic(each) if fit.df_residual else "–" for each in deviances)],
        ["Residual df", f"{fit.df_residual:,}", f"{second.df_residual:,}"],
        ["Parameters", f"{size:,}", f"{size:,} + {intercepts} α"],
        ["AIC, which keeps other constants", statistic(first.aic["kernel"]), statistic(second.aic)],
    ]
    both = fit.coefficients.assign(twin=pd.Series(second.coefficients.itertuples()))
    columns = {
        "Category": lambda row: row.category,
        "Term": lambda row: row.term,
        "Multinomial": wording.estimate,
        "Poisson": lambda row: wording.estimate(row.twin),
        "Multinomial SE": lambda row: number(row.se),
        "Poisson SE": lambda row: number(row.twin.se),
    }
    notes = table(wording.shown("Coefficients of the two fits", both, 2, columns))
    fits = markup.table(["Model", "Multinomial", "Poisson"], rows, "The two fits")
    notes += markup.folded("Deviance, df and AIC of the two fits", fits)
    headline = Headline("The two fits differ by at most", gap, "of a standard error")
    return Picture([headline], markup.prose(_POISSON), notes=notes)


def textbook(link: RegressionLink) -> Picture:
    """Why another program prints other numbers for this very fit."""
    fit = link.analysis.nominal
    baselines = [f"{name} = {quote(level)}" for name, level in fit.design.baselines.items()]
    coding = f"The reference category here is {quote(fit.reference)}."
    coding += f" The baselines are {', '.join(baselines)}." if baselines else ""
    notes = markup.prose(_CODING) + markup.paragraph(coding)
    notes += table(link.analysis.result(wording.coefficients))
    if fit.method == "firth":
        return Picture(notes=notes + markup.prose(_FIRTH))
    aic = {name: statistic(each) for name, each in link.analysis.result(compare_models).aic.items()}
    rows = [
        ["Without the multinomial coefficients", "this page, nnet, Stata", aic["kernel"]],
        ["With them, for these groups", "VGAM", aic["multinomial"]],
        ["As a Poisson model", "a Poisson GLM", aic["poisson"]],
    ]
    conventions = markup.table(["Convention", "As in", "AIC"], rows, "AIC conventions", words=2)
    return Picture(
        notes=notes + markup.prose(_AIC) + conventions + markup.prose(_OTHER_DIFFERENCES)
    )


def as_in_programs(link: RegressionLink) -> dict[str, RegressionLink]:
    """The link with the reference and the baselines that each program takes by default."""
    fit = link.analysis.fit
    levels = {
        name: each
        for name, each in fit.design.levels.items()
        if link.shape(name) == "categories" and each
    }
    commonest = int(fit.patterns.counts.sum(axis=1).argmax())
    defaults = {"R's nnet": (0, 0), "R's VGAM": (-1, 0), "SPSS": (-1, -1), "Stata": (commonest, 0)}
    return {
        program: link.changed(
            reference=fit.categories[category],
            baselines=tuple((name, each[level]) for name, each in levels.items()),
        )
        for program, (category, level) in defaults.items()
    }
