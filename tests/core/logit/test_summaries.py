import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy.special import expit, logit

from multinom_core import InputError, fit_logit
from multinom_core.logit import curves
from multinom_core.logit.comparison import compare_models, term_tests
from multinom_core.logit.effects import marginal_effects
from multinom_core.logit.poisson_glm import fit_poisson
from multinom_core.logit.residuals import classify, residuals, with_fitted
from tests.core.logit_cases import FITS, example_fit, reference_fit, survey

ML_FITS = [name for name, case in FITS.items() if "method" not in case]


@pytest.fixture(scope="module")
def crossed():
    """A fit with an interaction, its data, and statsmodels' fit of the same model."""
    data = survey(5, 400, 3).assign(a=lambda d: 50 + 10 * d["a"], c=["u", "v"] * 200)
    fit = fit_logit(data, "y", ["a", "b", "c"], interactions=[("a", "c")])
    return fit, data, smf.mnlogit("y ~ c + a + a:c + b", data).fit(disp=0)


def delta_method(peer, function):
    """A function of the peer's coefficients, with standard errors from a numerical gradient."""
    beta = peer.params.to_numpy()
    steps = 1e-6 * np.eye(beta.size).reshape(-1, *beta.shape[::-1]).transpose(0, 2, 1)
    slopes = np.array([(function(beta + step) - function(beta - step)) / 2e-6 for step in steps])
    return function(beta), np.sqrt(np.diag(slopes.T @ peer.cov_params().to_numpy() @ slopes))


def peer_theta(peer, beta, data):
    v = data["c"] == "v"
    return peer.model.predict(
        beta, np.c_[np.ones(len(data)), v, data["a"], data["a"] * v, data["b"]]
    )


@pytest.mark.parametrize("name", ML_FITS)
def test_the_comparison_and_the_poisson_fit_match_r(name):
    case, fit = FITS[name], reference_fit(name)
    comparison, second = compare_models(fit), fit_poisson(fit)
    assert comparison.models.loc["null", "log_likelihood"] == pytest.approx(
        case["null_log_likelihood"]
    )
    assert comparison.pearson.statistic == pytest.approx(case["pearson"], abs=1e-4)
    assert comparison.models.loc["saturated", "parameters"] == len(fit.others) * case["groups"]
    assert (second.deviance, second.df_residual) == pytest.approx(
        (case["deviance"], case["df_residual"]), abs=1e-7
    )
    both = second.coefficients.merge(pd.DataFrame(case["coefficients"]), on=["category", "term"])
    assert len(both) == len(case["coefficients"])
    assert both[["estimate_x", "se_x"]].to_numpy() == pytest.approx(
        both[["estimate_y", "se_y"]].to_numpy(), rel=1e-5
    )


def test_the_cars_give_the_published_statistics():
    fit = example_fit("Cars")
    comparison, tests = compare_models(fit), term_tests(fit)
    assert comparison.deviance.p_value == pytest.approx(0.414364, abs=1e-6)
    assert comparison.against_null.statistic == pytest.approx(77.841851)
    assert comparison.mcfadden == pytest.approx(0.1182, abs=5e-5)
    assert list(comparison.aic.values()) == pytest.approx([596.70, 66.74, 113.17], abs=0.005)
    assert fit_poisson(fit).aic == pytest.approx(113.17, abs=0.005)
    assert tests["statistic"].tolist() == pytest.approx([65.579006, 6.505178])
    assert tests["df"].tolist() == [4, 2]


def test_ungrouped_statistics_match_statsmodels_and_get_no_test_of_fit(crossed):
    fit, _, peer = crossed
    comparison = compare_models(fit)
    assert comparison.models.loc["fitted", ["aic", "bic"]].tolist() == pytest.approx(
        [peer.aic, peer.bic]
    )
    assert comparison.against_null.p_value == pytest.approx(peer.llr_pvalue, rel=1e-4)
    assert comparison.cox_snell == pytest.approx(1 - np.exp(-peer.llr / 400))
    assert comparison.nagelkerke == pytest.approx(
        comparison.cox_snell / (1 - np.exp(peer.llnull / 200))
    )
    assert (comparison.deviance.p_value, comparison.pearson.p_value) == (None, None)
    assert classify(fit).table.to_numpy() == pytest.approx(peer.pred_table())


def test_terms_are_tested_on_the_same_rows_and_without_their_interactions(crossed):
    data = crossed[1].assign(b=lambda d: d["b"].mask(d.index < 40))
    tests = term_tests(fit_logit(data, "y", ["a", "b", "c"], interactions=[("a", "c")]))
    pairs = {"a": ("a+b+c", "b+c"), "b": ("a*c+b", "a*c"), "a:c": ("a*c+b", "a+b+c")}
    for term, formulas in pairs.items():
        high, low = (smf.mnlogit(f"y ~ {f}", data.dropna()).fit(disp=0).llf for f in formulas)
        assert tests.set_index("term").loc[term, "statistic"] == pytest.approx(2 * (high - low))


@pytest.mark.parametrize("job", [compare_models, term_tests, fit_poisson])
def test_firths_fit_gets_no_statistic_that_needs_a_maximum(job):
    with pytest.raises(InputError, match="Firth"):
        job(example_fit("Irises"))


def test_a_level_has_a_discrete_change(commuters):
    fit = fit_logit(commuters, "mode", ["distance"], "count", "car", categorical=["distance"])
    effects = marginal_effects(fit)
    assert effects["estimate"].tolist() == pytest.approx([-1 / 3, 1 / 12, 1 / 4])
    assert effects["se"].tolist() == pytest.approx([0.135230, 0.136507, 0.140683], abs=1e-6)


def test_slopes_match_statsmodels():
    data = survey(2, 5000, 4)
    peer = sm.MNLogit(data["y"], sm.add_constant(data[["a", "b"]])).fit(disp=0).get_margeff()
    effects = marginal_effects(fit_logit(data, "y", ["a", "b"], reference="2"))
    assert effects["estimate"].tolist() == pytest.approx(peer.margeff.ravel())
    assert effects["se"].tolist() == pytest.approx(peer.margeff_se.ravel(), rel=1e-5)


def test_effects_go_through_interactions(crossed):
    fit, data, peer = crossed
    ends = {
        "a": ({"a": data["a"] + 0.005}, {"a": data["a"] - 0.005}, 100),
        "c[v]": ({"c": "v"}, {"c": "u"}, 1),
    }
    for term, (high, low, per) in ends.items():

        def change(beta, high=high, low=low, per=per):
            means = [peer_theta(peer, beta, data.assign(**end)).mean(axis=0) for end in (high, low)]
            return per * (means[0] - means[1])

        found = marginal_effects(fit).set_index("term").loc[term, ["estimate", "se"]].to_numpy()
        assert pytest.approx(np.array(delta_method(peer, change)), rel=1e-4) == found.T


def test_limits_are_walds_on_the_logit_scale(crossed):
    fit, _, peer = crossed
    profile = pd.DataFrame({"a": [61.0], "b": [-1.0], "c": ["v"]})
    middle, se = delta_method(peer, lambda beta: logit(peer_theta(peer, beta, profile)[0]))
    found = curves.predict_with_limits(fit, profile)
    for values, z in ((found.theta, 0), (found.lower, -1.959964), (found.upper, 1.959964)):
        assert values[0] == pytest.approx(expit(middle + z * se), rel=1e-5)


def test_squared_residuals_add_up_to_pearsons_statistic():
    cells = residuals(example_fit("Cars"))
    assert (cells["residual"] ** 2).sum() == pytest.approx(3.926636)
    assert cells.iloc[0, :3].tolist() == ["18-23, women", "no or little", 26]


def test_single_cases_are_pooled_into_tenths(crossed):
    fit, data, peer = crossed
    cells, order = residuals(fit), peer.predict()[:, 0].argsort()[:40]
    assert len(cells) == 30
    expected = (data["y"][order] == 0).sum(), peer.predict()[order, 0].sum()
    assert cells.loc[0, ["observed", "fitted"]].tolist() == pytest.approx(expected)


def test_fitted_probabilities_stay_with_their_rows(commuters):
    data = pd.concat([commuters.head(1).assign(distance=np.nan), commuters[::-1]])
    walk = with_fitted(fit_logit(data, "mode", ["distance"], "count"), data)["P(walk)"]
    assert walk.tolist() == pytest.approx([np.nan, *[0.5] * 3, *[0.25] * 3], nan_ok=True)


def test_a_slope_keeps_its_digits_where_theta_is_nearly_1():
    data = pd.DataFrame({"x": [0, 1], "no": [10, 20], "yes": 10**13})
    # Two groups are fitted exactly, so the slope of θ is θ(1 − θ) log 2 at each.
    slope = marginal_effects(fit_logit(data, ["no", "yes"], ["x"]))["estimate"][0]
    assert slope == pytest.approx(1.5e-12 * np.log(2), rel=1e-6, abs=0)
