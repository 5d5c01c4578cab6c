"""One analysis as one HTML file, to print or to paste into a document."""

from collections.abc import Sequence

import pandas as pd

from multinom_core import InputError, LogitFit, LogitModel, OrdinalFit
from multinom_core.logit.comparison import (
    compare_models,
    compare_on_same_cases,
    drop_test,
    term_tests,
)
from multinom_core.logit.crosstab import cross_tabulate
from multinom_core.logit.effects import marginal_effects
from multinom_core.logit.ordinal import SIGN_CONVENTION
from multinom_core.logit.residuals import is_pooled, residuals
from multinom_ui import markup
from multinom_ui.plotting.chart import Chart
from multinom_ui.regression import scripts, sentences, wording
from multinom_ui.regression.curve_chart import fitted_probabilities
from multinom_ui.regression.curves import fitted_curves
from multinom_ui.regression.fitted import what_was_fitted
from multinom_ui.regression.interval_charts import effects_chart, slopes_chart
from multinom_ui.regression.residual_chart import residual_chart
from multinom_ui.standalone.pages import render

Part = str | wording.Shown | Chart  # plain text is a paragraph

_MOST_PREDICTORS = 6  # that get a cross-tabulation and a chart each
_MOST_SENTENCES = 12
_MOST_ROWS = 2_000


def report(
    model: LogitModel,
    frame: pd.DataFrame,
    title: str,
    notes: Sequence[str] = (),
    kept: LogitModel | None = None,
    drop: Sequence[str] = (),
) -> str:
    """`notes` are on how the table was read. `kept` is a model to compare this one with, and
    `drop` has terms to test together.
    """
    from multinom_ui.standalone.images import png_address  # Matplotlib is slow to load

    fit = model.fit(frame)
    predictors = list(fit.design.levels)[:_MOST_PREDICTORS]
    some = [f"The first {_MOST_PREDICTORS} predictors are shown."]
    some = some if len(predictors) < len(fit.design.levels) else []
    aics, rival = wording.beside_the_nominal(fit) if isinstance(fit, OrdinalFit) else ("", None)
    counts = (wording.cross_table(cross_tabulate(fit.cases, name)) for name in predictors)
    curves = (
        fitted_probabilities(
            fitted_curves(fit, name), fitted_curves(rival, name) if rival else None
        )
        for name in predictors
    )
    sections: dict[str, Sequence[Part]] = {
        "What was fitted": [
            what_was_fitted(fit),
            sentences.in_symbols(fit),
            f"{wording.headline(fit)} {aics}",
            *dict.fromkeys([*notes, *fit.notes]),
        ],
        "The data": [*some, *counts],
        "Fitted probabilities": [*some, *curves],
        "Coefficients": _coefficients(fit),
        "Odds ratios": _odds_ratios(fit),
        "Effects on the probabilities": _effects(fit),
        "Tests": _tests(fit, drop),
        "Against the kept model": _comparison(frame, kept, model) if kept else [],
        "Residuals": [residual_chart(residuals(fit), fit.categories, is_pooled(fit))],
        "To reproduce it": _reproduction(fit),
    }
    kind = "proportional odds" if model.ordinal else "nominal logistic regression"
    values = {"image": png_address, "most_rows": _MOST_ROWS}
    return render("report.html", title=title, kind=kind, sections=sections, **values)


def _coefficients(fit: LogitFit | OrdinalFit) -> list[Part]:
    parts: list[Part] = [sentences.equations(fit), wording.coefficients(fit)]
    if isinstance(fit, OrdinalFit):
        parts += [wording.cut_points(fit), SIGN_CONVENTION]
    return parts


def _odds_ratios(fit: LogitFit | OrdinalFit) -> list[Part]:
    if not fit.design.effects:
        return []
    ratios = sentences.odds_ratios_by_step(fit)
    chart, slopes = slopes_chart(fit, ratios), (ratios["term"] != "Intercept").sum()
    rest = ["The other coefficients are read likewise."] if slopes > _MOST_SENTENCES else []
    return [chart, *sentences.meanings(fit, _MOST_SENTENCES), *rest]


def _effects(fit: LogitFit | OrdinalFit) -> list[Part]:
    if isinstance(fit, OrdinalFit) or not fit.design.effects:
        return []
    effects = marginal_effects(fit)
    return [wording.EFFECTS, effects_chart(effects, fit.categories), wording.effects(effects)]


def _tests(fit: LogitFit | OrdinalFit, drop: Sequence[str]) -> list[Part]:
    if fit.method == "firth":
        return []
    parts = wording.tests(compare_models(fit), term_tests(fit))
    return [*parts, wording.dropping(drop, drop_test(fit, drop))] if drop else [*parts]


def _comparison(frame: pd.DataFrame, kept: LogitModel, model: LogitModel) -> list[Part]:
    try:
        found = compare_on_same_cases(frame, kept, model, called=wording.KEPT_AND_CURRENT)
        about = f"The kept model. {what_was_fitted(kept.fit(frame))}"
    except InputError as error:
        return [str(error)]
    return [about, wording.two_models(found), wording.verdict(found), *found.notes]


def _reproduction(fit: LogitFit | OrdinalFit) -> list[Part]:
    """The script. Its data come too, unless they are long or are mostly single cases."""
    start, script = f"This R script reads {scripts.DATA_FILE}", markup.code(scripts.r_script(fit))
    if is_pooled(fit):
        where = "The Regression page downloads it, and “multinom fit --scripts FOLDER” writes it."
        return [f"{start}, which is not in this report. {where}", script]
    data = markup.code(scripts.data_file(fit))
    return [f"{start}, which follows it.", script, f"Save this as {scripts.DATA_FILE}:", data]
