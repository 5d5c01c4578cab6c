"""The views that say what the fit found."""

from operator import itemgetter

import numpy as np
import pandas as pd
from markupsafe import Markup

from multinom_core import InputError, Multinomial, OrdinalFit
from multinom_core.errors import quote, quote_all
from multinom_core.logit.curves import predict_with_limits
from multinom_core.logit.effects import marginal_effects
from multinom_core.logit.ordinal import SIGN_CONVENTION
from multinom_ui import markup, text
from multinom_ui.course import page_name
from multinom_ui.plotting.picture import Headline, Picture
from multinom_ui.regression import sentences, wording
from multinom_ui.regression.curve_chart import fitted_probabilities, for_each_level
from multinom_ui.regression.curves import FittedCurves, fitted_curves
from multinom_ui.regression.interval_charts import (
    effects_chart,
    prediction_chart,
    share,
    slopes_chart,
)
from multinom_ui.regression.labels import told_apart
from multinom_ui.regression.link import RegressionLink
from multinom_ui.regression.profile import outside_the_data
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
    analysis, profile, by = link.analysis, link.profile, link.by
    fit = analysis.fit
    aics, rival = analysis.result(wording.beside_the_nominal) if link.ordinal else ("", None)
    levels = fit.design.levels[by] if by else None
    profiles = [profile | {by: level} for level in levels] if by and levels else [profile]
    own = [fitted_curves(fit, link.against, at) for at in profiles]
    rivals = [fitted_curves(rival, link.against, at) if rival else None for at in profiles]
    pairs = list(zip(own, rivals, strict=True))
    chart = for_each_level(by, pairs) if by else fitted_probabilities(*pairs[0])
    lead = sentences.in_symbols(fit)
    notes = sentences.equations(fit) + table(analysis.result(wording.coefficients))
    if isinstance(fit, OrdinalFit):
        lead += markup.paragraph(aics)
        notes += table(wording.cut_points(fit)) + markup.paragraph(SIGN_CONVENTION)
    elif link.may_be_ordered and len(fit.categories) > 2:
        lead += markup.paragraph(wording.IGNORES_ORDER, "small")
    notes += markup.paragraph(wording.headline(fit))
    notes = markup.folded("Equations and coefficients", notes) if link.present else notes
    changes = [_largest_change(curves, by) for curves in own if link.against]
    return Picture([max(changes, key=itemgetter(0))[1]] if changes else [], lead, chart, notes)


def _largest_change(curves: FittedCurves, by: str | None) -> tuple[float, Headline]:
    """The θ that moves furthest, over a number's range or between two levels, and how far."""
    theta, values = curves.fitted.theta, curves.values
    moves = np.ptp(theta, axis=0).round(9)
    j = np.flatnonzero(moves == moves.max())[-1]  # of two, not the reference
    ends = sorted([theta[:, j].argmin(), theta[:, j].argmax()])
    start, end = (
        text.short(values[i], 20) if isinstance(values, tuple) else text.number(values[i])
        for i in ends
    )
    predictor = told_apart([curves.predictor, *curves.held], 24)[curves.predictor]
    where = f", for {text.short(str(curves.held[by]), 20)}" if by else ""
    return moves[j], Headline(
        f"θ of {quote(text.short(curves.categories[j], 24))} changes most",
        " → ".join(share(theta[i, j]) for i in ends),
        f"{predictor}: {start} → {end}{where}",
    )


def coefficient_names(link: RegressionLink) -> tuple[list[str], int]:
    """Each coefficient as a link names it, and the place of the chosen one or the first slope."""
    parts = link.analysis.fit.coefficients.filter(["category", "term"])
    names = list(map(": ".join, parts.to_numpy()))
    if link.coefficient in names:
        return names, names.index(link.coefficient)
    return names, 1 if link.predictors and not link.ordinal else 0


def odds_ratios(link: RegressionLink) -> Picture:
    """A sentence for one coefficient, and a forest plot of all the slopes."""
    fit, ratios = link.analysis.fit, link.analysis.result(sentences.odds_ratios_by_step)
    if ratios.empty:
        raise InputError("Add a predictor to see its odds ratio.")
    row = ratios.iloc[coefficient_names(link)[1]]
    term = fit.design.terms[fit.design.names.index(row.term)]
    headline = Headline("Odds ratio" if term else "Odds", wording.ratio(row.odds_ratio))
    meaning = markup.paragraph(sentences.meaning(fit, term, row))
    if not fit.design.effects:
        return Picture([headline], meaning)
    chart = slopes_chart(fit, ratios)
    if isinstance(fit, OrdinalFit):
        return Picture([headline], meaning, chart)
    caution = "An odds ratio sets one category against the reference. For θ itself, see Effects."
    return Picture([headline], meaning, chart, markup.paragraph(caution, "small"))


def effects(link: RegressionLink) -> Picture:
    """Average marginal effects."""
    fit = link.analysis.nominal
    if not fit.design.effects:
        raise InputError("Add a predictor to see its effect on θ.")
    found = link.analysis.result(marginal_effects, store.report)
    meaning = markup.paragraph(wording.EFFECTS)
    return Picture([], meaning, effects_chart(found, fit.categories), table(wording.effects(found)))


def predict(link: RegressionLink) -> Picture:
    """θ for one profile, with links that open it on other pages."""
    fit, profile = link.analysis.fit, link.profile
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
