from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from statsmodels.miscmodels.ordinal_model import OrderedModel
from statsmodels.tools.numdiff import approx_fprime, approx_hess

from multinom_core import InputError, LogitModel, fit_logit, fit_ordinal
from multinom_core.examples import EXAMPLES
from multinom_core.logit.comparison import compare_models, drop_test
from multinom_core.logit.curves import predict_with_limits
from tests.core.logit_cases import survey
from tests.helpers import reference

POLR = reference("analyses.json")["proportional_odds"]
ORDER = ["low", "medium", "high"]


def ordinal(name, **choices):
    return replace(EXAMPLES[name].model, ordinal=True, **choices).fit(EXAMPLES[name].frame())


def graded(seed, rows, cuts):
    frame = survey(seed, rows, 2)
    hidden = frame["a"] - frame["b"] / 2 + np.random.default_rng(seed + 1).logistic(size=rows)
    return frame.assign(y=np.searchsorted(cuts, hidden))


@pytest.mark.parametrize("name", ["Cars", "Housing"])
def test_the_fit_is_that_of_polr(name):
    fit, expected = ordinal(name), POLR[name.lower()]
    table = fit.coefficients.set_index(
        fit.coefficients["term"].str.replace(r"[][]", "", regex=True)
    )
    assert table["estimate"].to_dict() == pytest.approx(expected["slopes"], abs=1e-5)
    assert table["se"].to_dict() == pytest.approx(expected["slope_se"], abs=1e-5)
    assert fit.cut_points.to_dict() == pytest.approx(expected["cut_points"], abs=1e-5)
    assert fit.log_likelihood == pytest.approx(expected["log_likelihood"], abs=1e-7)


def test_cars_has_the_textbooks_deviance_and_an_aic_on_the_nominal_convention():
    fit = ordinal("Cars")
    assert (fit.deviance, fit.df_residual) == (pytest.approx(4.532, abs=1e-3), 7)
    assert fit.aic == compare_models(fit).aic["kernel"] == pytest.approx(591.2956, abs=1e-3)
    assert drop_test(fit, ["sex"]).df == 1


@pytest.mark.parametrize(
    ("rows", "cuts"), [(60, [0, 1]), (300, [-2, -1, 0, 0.1, 3]), (5000, [-1, 1])]
)
def test_the_fit_is_that_of_statsmodels(rows, cuts):
    data = graded(rows, rows, cuts)
    fit = fit_ordinal(data, "y", ["a", "b"])
    model = OrderedModel(data["y"], data[["a", "b"]], distr="logit")
    peer = model.fit(method="newton", disp=False)
    assert fit.log_likelihood == pytest.approx(peer.llf, abs=1e-7)
    assert fit.coefficients["se"].to_numpy() == pytest.approx(peer.bse.iloc[:2], rel=1e-4)
    assert fit.predict(data).to_numpy() == pytest.approx(peer.predict(), abs=1e-6)


def test_errors_and_limits_are_those_of_numerical_derivatives():
    data = graded(1, 200, [-1, 0, 2]).assign(a=lambda frame: 3 * frame["a"] + 10)
    fit, x = fit_ordinal(data, "y", ["a", "b"]), data[["a", "b"]].to_numpy()

    def theta(b):
        return np.diff(expit(b[:3] - (x @ b[3:])[:, None]), prepend=0, append=1)

    best = np.append(fit.cut_points, fit.coefficients["estimate"])
    hessian = approx_hess(best, lambda b: np.log(theta(b)[data.index, data["y"]]).sum())
    covariance = np.linalg.inv(-hessian)
    assert fit.cut_point_se.to_numpy() == pytest.approx(covariance.diagonal()[:3] ** 0.5, rel=1e-4)
    slopes = approx_fprime(best, lambda b: logit(theta(b)).ravel(), centered=True)
    se = np.sqrt(np.einsum("ia,ab,ib->i", slopes, covariance, slopes)).reshape(-1, 4)
    upper = expit(logit(theta(best)) + 1.959964 * se)
    assert predict_with_limits(fit, data).upper == pytest.approx(upper, rel=1e-4)


def test_limits_far_from_the_data_stay_in_order():
    fit = fit_ordinal(graded(1, 200, [-1, 1]), "y", ["a"])
    far = predict_with_limits(fit, pd.DataFrame({"a": [-1e6, 1e3, 1e99]}))
    assert ((far.lower <= far.theta) & (far.theta <= far.upper)).all()
    assert far.theta.sum(axis=1) == pytest.approx(1)


def test_two_categories_are_the_binary_logit_and_no_predictor_is_the_shares():
    data = survey(3, 100, 2)
    binary = fit_logit(data, "y", ["a", "b"]).coefficients["estimate"].to_numpy()
    fit = fit_ordinal(data, "y", ["a", "b"])
    assert [-fit.cut_points.iloc[0], *fit.coefficients["estimate"]] == pytest.approx(binary)
    assert ordinal("Cars", predictors=()).cut_points.to_numpy() == pytest.approx(
        logit(np.array([105, 199]) / 300)
    )


def test_reversing_the_order_changes_the_signs_and_huge_counts_change_nothing():
    fit, frame = ordinal("Cars"), EXAMPLES["Cars"].frame()
    frame[list(fit.categories)] *= 10**12
    other = fit_ordinal(frame, fit.categories, ["age", "sex"], order=fit.categories[::-1])
    assert other.coefficients["estimate"].to_numpy() == pytest.approx(-fit.coefficients["estimate"])


def test_a_rare_category_does_not_upset_the_start_from_a_subsample():
    data = graded(5, 9000, [-1, 1]).astype(float)
    for rare in (-1, 0.5):
        data.loc[1, "y"] = rare
        theta = fit_ordinal(data, "y", ["a", "b"]).predict(data)
        assert theta[str(rare)].sum() == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    ("x", "message"),
    [
        ([1, 2, 2, 4, 5, 6], "“x” separates the categories, so maximum likelihood has no finite"),
        (list("abbbbb"), "Every case with x = “a” is “low”"),
    ],
)
def test_separation_is_named(x, message):
    data = pd.DataFrame({"x": x, "y": np.repeat(ORDER, 2)})
    with pytest.raises(InputError, match=message):
        fit_ordinal(data, "y", ["x"], order=ORDER)


def test_data_that_separate_only_the_nominal_model_still_fit():
    data = pd.DataFrame({"x": [0, 1], "low": [5, 0], "medium": [5, 5], "high": [2, 5]})
    assert fit_logit(data, ORDER, ["x"]).method == "firth"
    assert 0 < fit_ordinal(data, ORDER, ["x"]).coefficients["estimate"][0] < 4


@pytest.mark.parametrize(
    ("order", "message"),
    [
        (None, "needs the order of “y”"),
        (["low", "high"], "leaves out “medium”"),
        (["none", *ORDER], "“y” has no cases of “none”"),
        (["low", *ORDER], "“low” is named twice"),
    ],
)
def test_an_order_must_name_each_level_once(order, message):
    with pytest.raises(InputError, match=message):
        fit_ordinal(pd.DataFrame({"y": ORDER * 3}), "y", order=order)


def test_a_level_with_no_cases_is_refused_until_it_is_left_out():
    data = pd.DataFrame({"y": pd.Categorical(["low", "high"] * 3, ORDER, ordered=True)})
    with pytest.raises(InputError, match="No case is “medium”"):
        fit_ordinal(data, "y")
    model = LogitModel(("y",), only=(("y", ("low", "high")),))
    for fit in (fit_ordinal(data, "y", order=["low", "high"]), model.fit_ordinal(data)):
        assert fit.cut_points.to_dict() == pytest.approx({"low|high": 0})
