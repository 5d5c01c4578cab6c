import math

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st

from multinom_core import InputError, fit_logit
from tests.core.logit_cases import FITS, example_fit, reference_fit, survey


@pytest.mark.parametrize("name", FITS)
def test_fits_match_r(name):
    case, fit = FITS[name], reference_fit(name)
    expected = pd.DataFrame(case["coefficients"]).set_index(["category", "term"]).sort_index()
    found = fit.coefficients.set_index(["category", "term"]).sort_index()[expected.columns]
    pd.testing.assert_frame_equal(found, expected, rtol=1e-6, atol=1e-7)
    assert fit.method == case.get("method", "ml")
    if fit.method == "ml":
        for key in ("observations", "log_likelihood", "deviance", "df_residual"):
            assert getattr(fit, key) == pytest.approx(case[key], abs=1e-8)


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.sampled_from([200, 9000]), st.integers(2, 5))
def test_random_data_agree_with_statsmodels(seed, rows, categories):
    data = survey(seed, rows, categories)
    fit = fit_logit(data, "y", ["a", "b"])
    peer = sm.MNLogit(data["y"], sm.add_constant(data[["a", "b"]])).fit(disp=0)
    for column, values in (("estimate", peer.params), ("se", peer.bse), ("p_value", peer.pvalues)):
        assert fit.coefficients[column].tolist() == pytest.approx(
            values.to_numpy().T.ravel(), abs=1e-7
        )
    assert fit.predict(data).to_numpy() == pytest.approx(peer.predict(), abs=1e-8)


def test_the_three_layouts_and_any_row_order_give_one_fit(commuters):
    cases = commuters.loc[commuters.index.repeat(commuters["count"])].sample(frac=1, random_state=1)
    wide = commuters.pivot(index="distance", columns="mode", values="count").reset_index()
    for fit in (
        fit_logit(commuters, "mode", ["distance"], weights="count"),
        fit_logit(cases, "mode", ["distance"]),
        fit_logit(wide, ["bus", "car", "walk"], ["distance"]),
    ):
        slopes = fit.coefficients.query("term == 'distance'")
        assert slopes["odds_ratio"].tolist() == pytest.approx([4, 6])
        assert slopes["se"].tolist() == pytest.approx([0.821584, 0.795822], abs=1e-6)
        assert fit.log_likelihood == pytest.approx(-45.068118)
        assert (fit.observations, fit.df_residual) == (44, 0)


@pytest.mark.parametrize(("offset", "scale"), [(2020, 1), (0, 1e12), (1e9, 1), (0, 1e-9)])
def test_a_predictors_offset_and_scale_do_not_matter(commuters, offset, scale):
    commuters["distance"] = offset + scale * commuters["distance"]
    slope = fit_logit(commuters, "mode", ["distance"], weights="count").coefficients.iloc[1]
    assert (slope["estimate"] * scale, slope["se"] * scale) == pytest.approx(
        (math.log(4), 0.821584)
    )


@pytest.mark.parametrize(("offset", "scale"), [(1.7e9, 1), (0, 1e12), (1e13, 1e4)])
def test_offset_and_scale_do_not_matter_in_an_interaction_either(offset, scale):
    data = survey(3, 300, 3).round(2).assign(c=["u", "v"] * 150)
    moved = data.assign(a=offset + scale * data["a"], b=offset + scale * data["b"])
    model = {"predictors": ["a", "b", "c"], "interactions": [("a", "b", "c")]}
    fit = fit_logit(moved, "y", **model)
    peer = smf.mnlogit("y ~ a * b * c", data).fit(disp=0)
    assert fit.predict(moved).to_numpy() == pytest.approx(peer.predict(), abs=1e-5)
    top = fit.coefficients.iloc[-1]
    assert top["term"] == "a:b:c[v]"
    assert top["se"] * scale**2 == pytest.approx(peer.bse.iloc[-1, -1], rel=1e-5)


def test_interactions_of_numbers_are_reported_in_their_own_units():
    data = survey(4, 300, 3).assign(a=lambda d: 40 + 9 * d["a"], c=["u", "v", "w"] * 100)
    fit = fit_logit(data, "y", ["a", "b", "c"], interactions=[("c", "a"), ("a", "b"), ("b", "a")])
    peer = smf.mnlogit("y ~ a + b + c + c:a + a:b", data).fit(disp=0)
    for row in fit.coefficients.itertuples():
        place = row.term.replace("[", "[T."), int(row.category) - 1
        assert (row.estimate, row.se) == pytest.approx(
            (peer.params.loc[place], peer.bse.loc[place])
        )


def test_progress_is_reported_as_a_share():
    shares = []
    fit_logit(survey(1, 500, 3), "y", ["a", "b"], progress=shares.append)
    assert (shares[0], shares[-1]) == (0, 1)
    assert any(0.1 < share < 0.9 for share in shares)


def test_another_reference_changes_no_probability(commuters):
    fit = fit_logit(commuters, "mode", ["distance"], weights="count", reference="walk")
    assert fit.coefficients["category"].unique().tolist() == ["bus", "car"]
    predicted = fit.predict(pd.DataFrame({"distance": [0.5]})).iloc[0].to_dict()
    assert predicted == pytest.approx({"bus": 0.5, "car": 0.25, "walk": 0.25})


def test_codes_are_text_without_a_point_and_sort_by_value(commuters):
    commuters["mode"] = [10.0, 9.0, 2.0] * 2
    fit = fit_logit(commuters, "mode", ["distance"], weights="count", categorical=["distance"])
    assert fit.categories == ("2", "9", "10")
    assert fit.coefficients["term"][1] == "distance[1.5]"


def test_an_intercept_only_model_fits_the_overall_shares(commuters):
    theta = fit_logit(commuters, "mode", weights="count").predict(commuters).to_numpy()
    assert theta[0] == pytest.approx(np.array([14, 13, 17]) / 44)


def test_the_cars_give_the_textbooks_odds_ratio_and_probabilities():
    fit = example_fit("Cars")
    men = fit.coefficients.iloc[-1][["odds_ratio", "odds_ratio_lower", "odds_ratio_upper"]]
    assert men.tolist() == pytest.approx([0.443518, 0.236397, 0.832107], abs=1e-6)
    theta = fit.predict(pd.DataFrame({"sex": ["women"], "age": ["over 40"]})).to_numpy()
    assert theta[0] == pytest.approx([0.0975783, 0.2644265, 0.6379952], abs=1e-7)


def test_what_is_left_out_is_noted(commuters):
    extra = pd.DataFrame({"distance": [np.nan, 0.5], "mode": ["bus", "tram"], "count": [3, 0]})
    fit = fit_logit(pd.concat([commuters, extra]), "mode", ["distance"], weights="count")
    assert fit.log_likelihood == pytest.approx(-45.068118)
    assert "1 row with missing cells: 1 in “distance”" in fit.notes[0]
    assert "“tram”" in fit.notes[1]


@pytest.mark.parametrize(
    ("columns", "choices", "cause"),
    [
        ({}, {"predictors": ["km"]}, "no column “km”"),
        ({}, {"predictors": ["mode"]}, "“mode” is used twice"),
        ({}, {"reference": "tram"}, "“tram” is not a category"),
        ({}, {"interactions": [("distance", "km")]}, "interaction"),
        ({}, {"method": "exact"}, "“exact”"),
        ({"m": [500] * 3 + [1500] * 3}, {"predictors": ["distance", "m"]}, "“distance” and “m”"),
        ({"distance": 2.0}, {}, "“distance” is the same in every row"),
        ({"distance": ["1", "2", "about 2", "3", "4", "5"]}, {}, "“about 2” in data row 3"),
        ({"distance": [1, 2, 3, 4, 5, np.inf]}, {}, "“inf” in data row 6"),
        ({"distance": np.nan}, {}, "No cases are left"),
        ({"count": [1, 2, -5, 1, 1, 1]}, {}, "“-5” in data row 3"),
        ({"count": [1, 2.5, 5, 1, 1, 1]}, {}, "“2.5” in data row 2.*sampling weights are not"),
        ({"mode": range(6), "count": 1}, {}, "its own value of “mode”"),
        ({}, {"baselines": {"distance": "0.5"}}, "not a categorical predictor"),
        ({"distance": [1, 2, 3, 4, 5, 1e90]}, {}, "“distance” is too far"),
        ({"mode": "bus"}, {}, "Every case is “bus”"),
    ],
)
def test_bad_input_is_named(commuters, columns, choices, cause):
    choices = {"predictors": ["distance"], "weights": "count", **choices}
    with pytest.raises(InputError, match=cause):
        fit_logit(commuters.assign(**columns), "mode", **choices)


def test_limits_name_the_column_at_fault():
    data = survey(1, 3000, 3).assign(name=[f"person {i}" for i in range(3000)])
    with pytest.raises(InputError, match="“name” has 3,000 different values"):
        fit_logit(data, "name", ["a"])
    with pytest.raises(InputError, match=r"limit is 2,000.*“name”"):
        fit_logit(data, "y", ["a", "name"])


def test_predicting_for_an_unknown_level_is_refused():
    fit = example_fit("Cars")
    with pytest.raises(InputError, match="“teen” is not a level of “age”"):
        fit.predict(pd.DataFrame({"sex": ["men"], "age": ["teen"]}))


@pytest.mark.parametrize("name", ["Intercept", "c[v]", "b:c[v]"])
def test_no_two_terms_share_a_name(name):
    data = survey(1, 200, 2).rename(columns={"a": name}).assign(c=["u", "v"] * 100)
    fit = fit_logit(data, "y", [name, "b", "c"], interactions=[("b", "c")])
    terms = ["Intercept", f"`{name}`", "`b`", "`c`[v]", "`b`:`c`[v]"]
    assert fit.coefficients["term"].tolist() == terms
