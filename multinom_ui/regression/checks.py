"""The views that check the fit: against other models, and against the counts."""

from multinom_core.logit import residuals as cells
from multinom_core.logit.comparison import compare_models, term_tests
from multinom_ui import markup
from multinom_ui.plotting.picture import Headline, Picture
from multinom_ui.regression import wording
from multinom_ui.regression.link import RegressionLink
from multinom_ui.regression.residual_chart import residual_chart
from multinom_ui.regression.results import table
from multinom_ui.state import store


def tests(link: RegressionLink) -> Picture:
    """The null, fitted and saturated models, and a test of each term."""
    fit, comparison = link.analysis.fit, link.analysis.result(compare_models)
    headlines = [
        Headline(
            question,
            f"p {'' if (p := wording.p_value(test.p_value))[0] == '<' else '= '}{p}",
            f"{name} {wording.statistic(test.statistic)} on {test.df:,} df",
        )
        for question, name, test in (
            ("Does the model miss anything?", "deviance", comparison.deviance),
            ("Do the predictors help?", "likelihood ratio", comparison.against_null),
        )
        if test.p_value is not None
    ]
    if not fit.df_residual:
        advice = f"The fitted model has no residual df. {wording.untestable(fit)}"
    elif comparison.deviance.p_value is None:
        advice = "The groups are too small for the deviance or X² to follow χ², so they have no p."
    else:
        advice = "A small p against the saturated model is evidence that this one misses something."
    advice = f"A small p against the null is evidence that the predictors help. {advice}"
    models = (
        "The null model has one θ for all cases. The saturated model has one for each of the N "
        f"groups, so (J − 1)N = {len(fit.others)} × {len(fit.groups.totals):,} parameters. "
        f"{wording.the_groups(fit)} {wording.r_squared(comparison)}"
    )
    notes = markup.side_by_side(
        table(wording.models(comparison)), table(wording.model_tests(comparison))
    )
    notes += markup.paragraph(models, "small")
    if fit.design.effects:
        notes += markup.prose("**Does each term help?** Likelihood-ratio tests, on the same cases:")
        notes += table(wording.term_tests(link.analysis.result(term_tests, store.report)))
    if any(len(effect) > 1 for effect in fit.design.effects):
        type_two = "A predictor is tested with its interactions left out of both models."
        notes += markup.paragraph(type_two, "small")
    return Picture(headlines, markup.paragraph(advice, "small"), notes=notes)


def residuals(link: RegressionLink) -> Picture:
    """Observed against fitted counts, and the classification table."""
    fit, found = link.analysis.fit, link.analysis.result(cells.residuals)
    columns = {
        "Group": lambda row: row.group,
        "Category": lambda row: row.category,
        "Observed": lambda row: f"{row.observed:,.0f}",
        "Fitted": lambda row: f"{row.fitted:,.2f}",
        "Residual": lambda row: format(row.residual, "z.2f" if abs(row.residual) < 1e6 else ".3g"),
    }
    classes = link.analysis.result(cells.classify)
    rows = [[str(name), *(f"{n:,.0f}" for n in row)] for name, row in classes.table.iterrows()]
    notes = markup.paragraph(
        f"The likeliest category is right for {classes.accuracy:.1%} of these "
        f"cases. Always naming the commonest is right for {classes.baseline:.1%}."
    )
    notes += markup.table(["Observed ↓  Likeliest →", *fit.categories], rows, "Classification")
    notes += table(wording.shown("Cells", found, 2, columns))
    chart = residual_chart(found, fit.categories, cells.is_pooled(fit))
    if not fit.df_residual:
        empty = f"These residuals say nothing about the model. {wording.untestable(fit)}"
        return Picture([], markup.paragraph(empty, "warning"), chart, notes)
    beyond = f"{(found['residual'].abs() > 2).sum():,} of {len(found):,}"
    meaning = markup.paragraph("A Pearson residual is (observed − fitted)/√fitted.")
    return Picture([Headline("Residuals beyond ±2", beyond)], meaning, chart, notes)
