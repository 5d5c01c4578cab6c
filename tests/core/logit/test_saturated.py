"""The saturated model belongs to the table. The deviances are those of R's VGAM."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from multinom_core import compare_models, fit_logit, fit_poisson
from multinom_core.examples import EXAMPLES
from multinom_core.logit.residuals import residuals, with_fitted

ON_LAKE = 38.1672384864, 16


def smaller(name, *predictors):
    return replace(EXAMPLES[name].model, predictors=predictors).fit(EXAMPLES[name].frame())


def on_lake(frame):
    fit = fit_logit(frame, "food", ["lake"], "count")
    return fit.deviance, fit.df_residual


@pytest.fixture
def alligators():
    return EXAMPLES["Alligators"].frame()


@pytest.mark.parametrize(
    ("model", "deviance", "df"),
    [
        (("Cars", "age"), 10.4438907739, 6),
        (("Cars", "sex"), 69.5177185855, 8),
        (("Cars",), 81.7805641213, 10),
        (("Alligators", "lake"), *ON_LAKE),
        (("Alligators", "size"), 66.2129082786, 24),
    ],
)
def test_a_smaller_model_is_judged_on_the_same_groups(model, deviance, df):
    fit = smaller(*model)
    comparison, poisson, cells = compare_models(fit), fit_poisson(fit), residuals(fit)
    assert (fit.deviance, fit.df_residual) == pytest.approx((deviance, df))
    assert (poisson.deviance, poisson.df_residual) == pytest.approx((deviance, df))
    assert poisson.aic == pytest.approx(comparison.aic["poisson"])
    assert (cells["residual"] ** 2).sum() == pytest.approx(comparison.pearson.statistic)
    assert cells["group"].nunique() == {"Cars": 6, "Alligators": 8}[model[0]]


def test_with_no_predictor_x_squared_is_that_of_independence():
    counts = EXAMPLES["Cars"].frame().iloc[:, 2:].to_numpy()
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / 300
    pearson = compare_models(smaller("Cars")).pearson.statistic
    assert pearson == pytest.approx(((counts - expected) ** 2 / expected).sum())


def test_every_model_of_a_table_has_the_same_saturated_model():
    fits = [
        smaller("Housing", *names)
        for size in range(4)
        for names in combinations(["Infl", "Type", "Cont"], size)
    ]
    assert np.ptp([fit.log_likelihood + fit.deviance / 2 for fit in fits]) < 1e-8
    assert {len(fit.groups.totals) for fit in fits} == {24}


def test_columns_that_only_number_or_restate_the_cells_make_no_groups(alligators):
    totals = alligators.groupby(["lake", "size"])["count"].transform("sum")
    extras = {
        "id": range(40),
        "code": alligators["food"].cat.codes,
        "is fish": alligators["food"] == "Fish",
        "share": (alligators["count"] / totals).round(1),
        "log count": np.log1p(alligators["count"]),
        "total": totals,
        "source": "survey",
        "remark": ["checked", "checked", None, None, None] * 8,
    }
    for chosen in [*({name: values} for name, values in extras.items()), extras]:
        assert on_lake(alligators.assign(**chosen)) == pytest.approx(ON_LAKE), list(chosen)


def test_empty_repeated_or_shuffled_cells_leave_the_groups_alone(alligators):
    part = alligators.assign(count=alligators["count"] // 2)
    twice = pd.concat([part, part.assign(count=alligators["count"] - part["count"])])
    for frame in (alligators.query("count > 0"), twice, twice.assign(id=range(80))):
        assert on_lake(frame.sample(frac=1, random_state=1)) == pytest.approx(ON_LAKE)


def test_a_missing_value_outside_the_model_loses_no_case(alligators):
    alligators["size"] = alligators["size"].where(alligators["size"] == "small")
    assert on_lake(alligators) == pytest.approx(ON_LAKE)


def test_editing_the_frame_afterwards_does_not_reach_the_fit(alligators):
    fit = fit_logit(alligators, "food", ["lake"], "count")
    alligators.loc[:, "size"] = "small"
    assert (fit.deviance, fit.df_residual) == pytest.approx(ON_LAKE)


def test_single_cases_are_grouped_by_the_predictors_alone(alligators):
    cases = alligators.loc[alligators.index.repeat(alligators.pop("count"))]
    assert fit_logit(cases, "food", ["lake"]).df_residual == 0


def test_each_row_keeps_its_own_fitted_probabilities():
    cars = EXAMPLES["Cars"].frame()
    fitted = with_fitted(smaller("Cars", "age"), cars)["P(no or little)"]
    assert fitted.tolist() == pytest.approx([66 / 110, 26 / 89, 13 / 101] * 2)
