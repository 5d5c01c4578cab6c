"""The tabs that say what the fit found."""

from contextlib import nullcontext
from functools import partial

import pandas as pd
import streamlit as st

from multinom_core import LogitFit, Multinomial
from multinom_core.logit.curves import predict_with_limits
from multinom_core.logit.effects import marginal_effects
from multinom_ui import text
from multinom_ui.regression import sentences, wording
from multinom_ui.regression.curve_chart import fitted_probabilities
from multinom_ui.regression.curves import fitted_curves
from multinom_ui.regression.interval_charts import effects_chart, odds_chart, prediction_chart
from multinom_ui.regression.pickers import choose_profile, picker
from multinom_ui.regression.profile import outside_the_data
from multinom_ui.regression.source import Data
from multinom_ui.state import links
from multinom_ui.state.model import Model
from multinom_ui.widgets import frame
from multinom_ui.widgets.chart import live_chart
from multinom_ui.widgets.table import text_table

_MOST_IN_A_ROW = 5
_TRIALS = 20  # of the multinomial that a predicted θ opens as


def model(data: Data, fit: LogitFit) -> None:
    """Fitted probabilities against one predictor, then the equations and the coefficients."""
    predictors = list(fit.design.levels)
    against, profile = data.choices.against or next(iter(predictors), None), {}
    if len(predictors) > 1:
        with st.container(horizontal=True, vertical_alignment="bottom", key="profile"):
            take = partial(data.change, "against")
            picker(st.selectbox, "Chart against", "against", against, take, options=predictors)
            is_long = len(predictors) > _MOST_IN_A_ROW
            with st.popover("Hold the others at") if is_long else nullcontext():
                profile = choose_profile(data, fit, but=against)
    chart = fitted_probabilities(fitted_curves(fit, against, profile))
    live_chart(chart, key="fitted")
    st.html(sentences.equations(fit))
    text_table(*data.result(wording.coefficients))
    st.markdown(text.markdown(wording.headline(fit)))


def odds_ratios(data: Data, fit: LogitFit) -> None:
    """A sentence for one coefficient, and a forest plot of them all."""
    table, design = data.result(sentences.odds_ratios_by_step), fit.design
    names = [f"{category}: {term}" for category, term in table[["category", "term"]].to_numpy()]
    chosen = data.choices.coefficient
    place = names.index(chosen) if chosen in names else min(1, len(design.terms) - 1)
    take = partial(data.change, "coefficient")
    picker(st.selectbox, "In words", "coefficient", names[place], take, options=names)
    row = next(table.iloc[[place]].itertuples())
    st.markdown(text.markdown(sentences.meaning(fit, design.terms[place % len(design.terms)], row)))
    if design.effects:
        labelled = table.assign(term=table["label"]).drop(columns="label")
        slopes = labelled[table.index % len(design.terms) > 0]
        live_chart(odds_chart(slopes, fit.categories, fit.reference), "odds-ratios")
        st.caption(
            "An odds ratio is about one category against the reference. That category's own θ can "
            "fall while its odds rise: see Effects."
        )


def effects(data: Data, fit: LogitFit) -> None:
    """Average marginal effects."""
    if not fit.design.effects:
        st.info("Add a predictor to see its effect on θ.")
        return
    st.markdown(
        "**Average marginal effects:** the change in each θ, averaged over the cases. For a number "
        "it is the slope, per unit; for a level, the change when every case "
        "moves there from the baseline."
    )
    table = data.long_result(marginal_effects)
    live_chart(effects_chart(table, fit.categories), "effects")
    text_table(*wording.effects(table))


def predict(data: Data, fit: LogitFit) -> None:
    """θ for a typed profile, with links that open it on other pages."""
    with st.container(horizontal=True, key="profile"):
        profile = choose_profile(data, fit)
    prediction = predict_with_limits(fit, pd.DataFrame(profile, index=[0]))
    for name, (low, high) in outside_the_data(fit, profile).items():
        st.warning(text.markdown(f"The data have {name} from {low:.12g} to {high:.12g} only."))
    live_chart(prediction_chart(prediction, fit.categories), "prediction", room_below=45)
    # The names in an upload stay out of links.
    theta = Multinomial(_TRIALS, prediction.theta[0], fit.categories if data.example else None)
    with frame.option_row():
        for name in ("Distribution", "What if"):
            frame.link(name, f"Open this θ in {name}", links.to_query(Model(theta, "")))
    if not data.example:
        st.caption(
            "There the categories are y1, y2, … in this order: a link never holds your names."
        )
