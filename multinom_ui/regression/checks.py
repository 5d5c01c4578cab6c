"""The views that check the fit: against other models, and against the counts."""

from markupsafe import Markup

from multinom_core.logit import residuals as cells
from multinom_core.logit.comparison import ChiSquare, compare_models, term_tests
from multinom_core.logit.recoding import merged_name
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
        _asking(question, name, test)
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
        f"groups, so (J − 1)N = {len(fit.categories) - 1} × {len(fit.groups.totals):,} parameters. "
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


def compare(link: RegressionLink) -> Picture:
    """The analysis of deviance between a kept model and the current one."""
    if not link.kept:
        steps = "Keep this model, and then change its predictors, their shapes or its kind."
        return Picture(lead=markup.paragraph(f"{steps} The two are then compared here."))
    kept = link.as_kept(link.kept)[0]
    described = [["Kept", _terms(kept)], ["Current", _terms(link)]]
    notes = markup.table(["Model", "Terms"], described, "The two models", words=2)
    if described[0][1] == described[1][1]:
        return Picture(lead=markup.paragraph("The model is kept. Now change it."), notes=notes)
    found = link.analysis.against(kept.model)
    change = f"{found.aic_change:+z,.2f}".replace("-", "−")
    headlines = [Headline("AIC, current less kept", change, "the lower is better")]
    if found.test and found.test.df:
        headlines.insert(0, _asking("Does the larger fit better?", "likelihood ratio", found.test))
    notes += table(wording.two_models(found))
    notes += Markup().join(markup.paragraph(note, "warning") for note in found.notes)
    return Picture(headlines, markup.paragraph(wording.verdict(found)), notes=notes)


def _terms(link: RegressionLink) -> str:
    """A model's terms in words."""
    terms = []
    for name in link.predictors:
        joins = [join for column, join in link.model.merges if column == name]
        terms.append(f"{name} ({'; '.join([link.shape(name), *map(merged_name, joins)])})")
    terms += map(" × ".join, link.interactions)
    return f"{'Proportional odds' if link.ordinal else 'Nominal'}: {', '.join(terms) or 'no terms'}"


def _asking(question: str, name: str, test: ChiSquare) -> Headline:
    p = wording.p_value(test.p_value)
    remark = f"{name} {wording.statistic(test.statistic)} on {test.df:,} df"
    return Headline(question, f"p {p}" if p[0] in "<>" else f"p = {p}", remark)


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
