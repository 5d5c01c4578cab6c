"""Transforms, recoded levels, comparisons, new cases and cross-tabulations."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from multinom_core import InputError, LogitModel, fit_logit, marginal_effects
from multinom_core.examples import EXAMPLES
from multinom_core.logit.comparison import compare_on_same_cases, drop_test
from multinom_core.logit.crosstab import cross_tabulate
from multinom_core.logit.new_cases import predict_cases
from multinom_core.logit.recoding import RESPONSE
from tests.core.logit_cases import survey
from tests.helpers import reference

VGAM = reference("analyses.json")["transforms"]
LOG, SCORE = (("exposure.time", "log"),), (("age", "score"),)
YOUNG = (("age", ("18-23", "24-40")),)


def fitted(name, **choices):
    return replace(EXAMPLES[name].model, **choices).fit(EXAMPLES[name].frame())


def compared(name, first, second):
    models = (replace(EXAMPLES[name].model, **choices) for choices in (first, second))
    return compare_on_same_cases(EXAMPLES[name].frame(), *models)


@pytest.mark.parametrize(
    ("case", "name", "transforms"),
    [
        ("coal_log_exposure", "Coal miners", EXAMPLES["Coal miners"].better[1].transforms),
        ("coal_quadratic_exposure", "Coal miners", (("exposure.time", "quadratic"),)),
        ("cars_sex_and_age_scored_0_1_2", "Cars", SCORE),
    ],
)
def test_a_transformed_fit_is_vgams(case, name, transforms):
    fit = fitted(name, transforms=transforms)
    assert {key: getattr(fit, key) for key in VGAM[case]} == pytest.approx(VGAM[case], abs=1e-7)


def shaped():
    data = survey(4, 400, 3).assign(a=lambda f: np.exp(f["a"]), b=lambda f: 5 + f["b"])
    data["c"] = pd.Categorical(["lo", "mid", "hi", "mid"] * 100, ["lo", "mid", "hi"])
    transforms = {"a": "log", "b": "quadratic", "c": "score"}
    crossed = [("b", "a"), ("c", "b")]
    return data, fit_logit(data, "y", [*"abc"], interactions=crossed, transforms=transforms)


def test_transforms_give_the_coefficients_of_columns_made_by_hand():
    data, fit = shaped()
    a, b, c = np.log(data["a"]), data["b"], data["c"].cat.codes
    columns = {"log(a)": a, "b": b, "b^2": b**2, "score(c)": c, "b:log(a)": a * b}
    columns |= {"b^2:log(a)": a * b**2, "score(c):b": c * b, "score(c):b^2": c * b**2}
    by_hand = fit_logit(data.assign(**columns), "y", list(columns))
    pd.testing.assert_frame_equal(fit.coefficients, by_hand.coefficients, rtol=1e-5)


def test_effects_are_on_the_original_scale():
    data, fit = shaped()
    effects = marginal_effects(fit).set_index("term")["estimate"]
    for name in "ab":
        up, down = (fit.predict(data.assign(**{name: data[name] + h})) for h in (1e-6, -1e-6))
        assert effects[name].to_numpy() == pytest.approx((up - down).mean() / 2e-6, abs=1e-7)
    change = fit.predict(data.assign(c="hi")) - fit.predict(data.assign(c="lo"))
    assert effects["c[hi]"].to_numpy() == pytest.approx(change.mean())


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"transforms": (("x", "log"),)}, "“0” in data row 2 of “x” has no log"),
        ({"transforms": (("x", "quadratic"),)}, "Leave out that quadratic"),
        ({"transforms": (("g", "log"),)}, "“g” is categories, so it has no log"),
        ({"transforms": (("x", "cube"),)}, "“cube” is not a transform"),
        ({"transforms": (("x", "score"), ("x", "log"))}, "“x” has two transforms"),
        ({"transforms": (("y", "log"),)}, "“y” is not a predictor"),
        ({"merges": (("g", ("u", "z")),)}, "“g” has no cases of “z”"),
        ({"merges": (("g", ("u", "v")), ("g", ("v", "w")))}, "“v” is named twice"),
        ({"orders": (("h", ("u",)),)}, "“h” is not a predictor"),
        ({"only": (("g", ("z",)),)}, "“g” has no “z”"),
    ],
)
def test_a_choice_that_cannot_hold_is_refused(choices, message):
    data = pd.DataFrame({"x": [1, 0] * 6, "g": [*"uvw"] * 4, "y": [*"ppqq"] * 3})
    with pytest.raises(InputError, match=message):
        LogitModel(("y",), ("x", "g"), **choices).fit(data)


def test_recoding_is_the_fit_to_a_table_recoded_by_hand():
    fit = fitted(
        "Alligators",
        only=(("lake", ("George", "Hancock", "Trafford")),),
        merges=(("food", ("Bird", "Reptile")), ("lake", ("George", "Trafford"))),
        orders=(
            ("food", ("Other", "Fish", "Bird + Reptile", "Invertebrate")),
            ("size", ("small", "large")),
        ),
    )
    data = EXAMPLES["Alligators"].frame().astype({"food": str, "lake": str})
    data = data.query("lake != 'Oklawaha'").replace({"Bird": "Reptile", "Trafford": "George"})
    by_hand = fit_logit(data, "food", ["lake", "size"], "count")
    assert fit.log_likelihood == pytest.approx(by_hand.log_likelihood)
    assert fit.categories == ("Other", "Fish", "Bird + Reptile", "Invertebrate")
    assert fit.design.names == ["Intercept", "lake[Hancock]", "size[large]"]
    assert fit.df_residual == 3 * 6 - 9  # the groups are still three lakes by two sizes
    new = pd.DataFrame({"lake": ["Trafford", "George + Trafford"], "size": "small"})
    fish = by_hand.predict(new.assign(lake="George"))["Fish"]
    assert fit.predict(new)["Fish"].to_numpy() == pytest.approx(fish)


def test_count_columns_can_be_merged():
    fit = fitted("Coal miners", merges=((RESPONSE, ("mild", "severe")),))
    data = EXAMPLES["Coal miners"].frame().eval("ill = mild + severe")
    by_hand = fit_logit(data, ["normal", "ill"], ["exposure.time"])
    assert (fit.deviance, fit.df_residual) == (pytest.approx(by_hand.deviance), 6)


def test_a_filter_can_leave_out_the_rows_that_have_no_log():
    data = pd.DataFrame({"x": [0, 1, 2, 4], "p": [9, 5, 3, 2], "q": [1, 2, 4, 7]})
    model = LogitModel(("p", "q"), ("x",), transforms=(("x", "log"),))
    assert replace(model, only=(("x", ("1", "2", "4")),)).fit(data).observations == 23


@pytest.mark.parametrize(
    ("first", "second", "test"),
    [
        ({"predictors": ("age",)}, {}, (6.505178, 2)),
        ({}, {"transforms": SCORE}, (5.3368359 - 3.9387129, 2)),
        ({"ordinal": True, "predictors": ()}, {}, (77.841851, 6)),
        ({"ordinal": True, "predictors": ()}, {"ordinal": True}, (77.248493, 3)),
        ({"predictors": ("sex",)}, {"predictors": ("age",)}, None),
        ({"transforms": SCORE}, {"merges": YOUNG}, None),
        ({"ordinal": True}, {}, None),
    ],
)
def test_only_nested_models_get_a_test(first, second, test):
    found = compared("Cars", first, second).test
    assert (found and (found.statistic, found.df)) == (test and pytest.approx(test, abs=1e-5))


def test_nesting_is_by_the_columns_and_not_by_their_names():
    assert compared("Cars", {"merges": YOUNG}, {}).test.df == 2
    assert compared("Cars", {"reference": "important"}, {}).test.df == 0
    assert compared("Coal miners", {}, {"transforms": LOG}).test is None
    levels = {"categorical": ("exposure.time",), "only": (("exposure.time", ("15", "21.5", "46")),)}
    assert compared("Coal miners", {"transforms": LOG}, levels).test.df == 2


def test_a_predictor_with_missing_cells_gains_nothing_by_losing_rows():
    data = survey(5, 300, 3)
    data.loc[::3, "b"] = np.nan
    result = compare_on_same_cases(data, LogitModel(("y",), ("a",)), LogitModel(("y",), ("a", "b")))
    smaller, larger = (fit_logit(data.dropna(), "y", names) for names in (["a"], ["a", "b"]))
    assert result.aic_change == pytest.approx(
        4 - 2 * (larger.log_likelihood - smaller.log_likelihood)
    )
    assert result.cases == 200
    assert "the first loses 100 rows" in result.notes[0]


def test_models_of_different_responses_are_not_compared():
    with pytest.raises(InputError, match="different responses"):
        compared("Coal miners", {}, {"merges": ((RESPONSE, ("mild", "severe")),)})


def test_dropped_terms_are_tested_together_and_take_their_interactions():
    test = drop_test(fitted("Cars"), ["age", "sex"])
    assert (test.statistic, test.df) == pytest.approx((77.841851, 6))
    saturated = fitted("Cars", interactions=(("age", "sex"),))
    assert drop_test(saturated, ["sex"]).statistic == pytest.approx(10.4438908)
    assert drop_test(saturated, ["age:sex"]).df == 4


def test_new_cases_keep_their_rows_and_gaps_get_no_prediction():
    new = pd.DataFrame({"sex": [None, "women"], "age": "over 40", "id": [7, 8]}, ["p", "q"])
    table, notes = predict_cases(fitted("Cars"), new)
    assert table.loc["q", "P(very important)"] == pytest.approx(0.6379952)
    assert table.loc["p"].count() == 2
    assert notes == ["No prediction for 1 row with missing cells, the first being data row 1."]
    notes = predict_cases(fitted("Coal miners"), pd.DataFrame({"exposure.time": [20, 70]}))[1]
    assert "extrapolated for 1 row" in notes[0]


@pytest.mark.parametrize(
    ("name", "new", "message"),
    [
        ("Cars", {"sex": ["men"]}, "no column “age”"),
        ("Cars", {"sex": [None, "man"], "age": "24-40"}, r"“man” is not a level .*data row 2"),
        ("Coal miners", {"exposure.time": [None, 0]}, "data row 2 of “exposure.time” has no log"),
        ("Coal miners", {"exposure.time": ["3", "long"]}, "“long” in data row 2"),
        ("Coal miners", {"exposure.time": []}, "No new case"),
    ],
)
def test_a_new_case_that_the_model_cannot_take_is_named(name, new, message):
    with pytest.raises(InputError, match=message):
        predict_cases(fitted(name, transforms=() if name == "Cars" else LOG), pd.DataFrame(new))


def test_a_cross_tabulation_is_that_of_pandas():
    data, fit = EXAMPLES["Voters"].frame(), fitted("Voters")
    shares = pd.crosstab(data["selfLR"], data["PID"], normalize="index")
    assert cross_tabulate(fit.cases, "selfLR").percentages.to_numpy() == pytest.approx(
        100 * shares.values
    )
    by_age = cross_tabulate(fit.cases, "age").counts
    assert (len(by_age), by_age.to_numpy().sum()) == (6, 944)
    for label, counts in by_age.iterrows():
        assert counts.sum() == data["age"].between(*map(int, label.split(" to "))).sum()
