"""The views that say what the fit found."""

import numpy as np
import pandas as pd
from markupsafe import Markup

from multinom_core import InputError, Multinomial
from multinom_core.errors import quote, quote_all
from multinom_core.logit.curves import predict_with_limits
from multinom_core.logit.effects import marginal_effects
from multinom_ui import markup, text
from multinom_ui.course import page_name
from multinom_ui.plotting.picture import Headline, Picture
from multinom_ui.regression import sentences, wording
from multinom_ui.regression.curve_chart import fitted_probabilities
from multinom_ui.regression.curves import FittedCurves, fitted_curves
from multinom_ui.regression.interval_charts import (
    effects_chart,
    odds_chart,
    prediction_chart,
    share,
)
from multinom_ui.regression.link import RegressionLink
from multinom_ui.regression.profile import outside_the_data, profile_of
from multinom_ui.state import model_query, store
from multinom_ui.state.model import Model

_TRIALS = 20  # of the multinomial that a predicted θ opens as
_MOST_ROWS = 500


def table(shown: wording.Shown) -> Markup:
    """One of the fit's tables."""
    return markup.table(
        shown.header, shown.rows[:_MOST_ROWS], shown.name, shown.words, len(shown.rows)
    )


def model(link: RegressionLink) -> Picture:
    """How θ depends on one predictor, then the equations and the coefficients."""
    fit = link.analysis.fit
    curves = fitted_curves(fit, link.against, profile_of(link))
    notes = sentences.equations(fit) + table(link.analysis.result(wording.coefficients))
    notes += markup.paragraph(wording.headline(fit))
    notes = markup.folded("Equations and coefficients", notes) if link.present else notes
    headlines = [_largest_change(curves)] if link.against else []
    return Picture(headlines, sentences.in_symbols(fit), fitted_probabilities(curves), notes)


def _largest_change(curves: FittedCurves) -> Headline:
    """The θ that moves furthest: over a number's range, or between two levels."""
    theta, values = curves.fitted.theta, curves.values
    j = int(np.ptp(theta, axis=0).round(9).argmax())
    ends = sorted([theta[:, j].argmin(), theta[:, j].argmax()])
    start, end = (
        text.short(values[i], 20) if isinstance(values, tuple) else text.number(values[i])
        for i in ends
    )
    return Headline(
        f"θ of {quote(text.short(curves.categories[j], 24))} changes most",
        " → ".join(share(theta[i, j]) for i in ends),
        f"{text.short(curves.predictor, 24)}: {start} → {end}",
    )


def coefficient_names(link: RegressionLink) -> tuple[list[str], int]:
    """Each coefficient as a link names it, and the position of the chosen one."""
    fit = link.analysis.fit
    names = [f"{row.category}: {row.term}" for row in fit.coefficients.itertuples()]
    is_named = link.coefficient in names
    return names, names.index(link.coefficient) if is_named else min(1, len(fit.design.terms) - 1)


def odds_ratios(link: RegressionLink) -> Picture:
    """A sentence for one coefficient, and a forest plot of them all."""
    fit, ratios = link.analysis.fit, link.analysis.result(sentences.odds_ratios_by_step)
    terms, (_, place) = fit.design.terms, coefficient_names(link)
    row, term = ratios.iloc[place], terms[place % len(terms)]
    headline = Headline("Odds ratio" if term else "Odds", wording.ratio(row.odds_ratio))
    meaning = markup.paragraph(sentences.meaning(fit, term, row))
    if not fit.design.effects:
        return Picture([headline], meaning)
    slopes = ratios.assign(term=ratios["label"]).drop(columns="label")[
        ratios.index % len(terms) > 0
    ]
    caution = (
        "An odds ratio is about one category against the reference. For what happens to θ itself, "
        "see Effects."
    )
    chart = odds_chart(slopes, fit.categories, fit.reference)
    return Picture([headline], meaning, chart, markup.paragraph(caution, "small"))


def effects(link: RegressionLink) -> Picture:
    """Average marginal effects."""
    fit = link.analysis.fit
    if not fit.design.effects:
        raise InputError("Add a predictor to see its effect on θ.")
    found = link.analysis.result(marginal_effects, store.report)
    meaning = markup.paragraph(
        "Average marginal effects: the change in each θ, averaged over the cases. For a number it "
        "is the slope, per unit; for a level, the change when every case moves there from the "
        "baseline."
    )
    return Picture([], meaning, effects_chart(found, fit.categories), table(wording.effects(found)))


def predict(link: RegressionLink) -> Picture:
    """θ for one profile, with links that open it on other pages."""
    fit, profile = link.analysis.fit, profile_of(link)
    prediction = predict_with_limits(fit, pd.DataFrame(profile, index=[0]))
    theta = prediction.theta[0]
    likeliest = [fit.categories[j] for j in np.flatnonzero(theta > theta.max() - 1e-9)]
    headline = Headline(f"Likeliest: {quote_all(likeliest, 3)}", f"θ = {share(theta.max())}")
    warnings = Markup().join(
        markup.paragraph(f"The data have {name} from {low:.12g} to {high:.12g} only.", "warning")
        for name, (low, high) in outside_the_data(fit, profile).items()
    )
    query = model_query.to_query(
        Model(Multinomial(_TRIALS, theta, None if link.own else fit.categories), "")
    )
    notes = Markup().join(
        markup.anchor(path, f"Open this θ in {page_name(path)}", query)
        for path in ("Distribution", "What_if")
    )
    if link.own:
        unnamed = "There the categories are y1, y2, … in this order: a link never holds your names."
        notes += markup.paragraph(unnamed, "small")
    return Picture([headline], warnings, prediction_chart(prediction, fit.categories), notes)
