import mpmath
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.optimize import linprog

from multinom_core import InputError, fit_logit
from tests.core.logit_cases import survey


def test_an_empty_cell_is_named_and_gets_firths_fit(commuters):
    commuters["distance"] = ["near"] * 3 + ["far"] * 3
    commuters.loc[5, "count"] = 0
    choices = {"weights": "count", "baselines": {"distance": "near"}}
    fit = fit_logit(commuters, "mode", ["distance"], **choices)
    # In a saturated model, Firth's fit adds a half to each cell.
    near, far = np.log(np.array([5.5, 5.5]) / 10.5), np.log(np.array([8.5, 0.5]) / 4.5)
    expected = np.column_stack([near, far - near]).ravel()
    assert fit.coefficients["estimate"].tolist() == pytest.approx(expected)
    assert (fit.method, fit.deviance) == ("firth", None)
    with pytest.raises(InputError, match="distance = “far” is “walk”"):
        fit_logit(commuters, "mode", ["distance"], **choices, method="ml")


def test_firth_is_used_exactly_when_the_full_linear_programme_finds_separation():
    methods = []
    for seed in range(90):
        data = survey(seed, 25, 3, steepness=3)
        if seed % 2:
            data[["a", "b"]] = np.exp(3 * data[["a", "b"]])
        if data["y"].nunique() < 3:
            continue
        rows, unit = (
            sm.add_constant(data[["a", "b"]] / data[["a", "b"]].std()).to_numpy(),
            np.eye(3),
        )
        margins = np.array(
            [
                np.outer(unit[y] - other, x)[1:].ravel()
                for x, y in zip(rows, data["y"], strict=True)
                for other in unit
            ]
        )
        best = linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1))
        methods.append(fit_logit(data, "y", ["a", "b"]).method)
        assert methods[-1] == ("firth" if -best.fun > 1e-6 else "ml"), seed
    assert min(methods.count("ml"), methods.count("firth")) > 20


def test_a_separating_predictor_is_named():
    data = pd.DataFrame({"x": range(1, 10), "y": list("aaabbbccc")})
    fit = fit_logit(data, "y", ["x"])
    expected = [-3.570412, 1.023925, -10.239251, 2.047850]
    assert fit.coefficients["estimate"].tolist() == pytest.approx(expected, abs=2e-6)
    assert "“x” separates “a”" in fit.notes[0]


def test_an_empty_crossing_matters_only_with_its_interaction():
    data = pd.DataFrame(
        {"u": list("aabb"), "v": list("cdcd"), "no": [5, 3, 4, 6], "yes": [2, 4, 3, 0]}
    )
    assert fit_logit(data, ["no", "yes"], ["u", "v"]).method == "ml"
    crossed = fit_logit(data, ["no", "yes"], ["u", "v"], interactions=[("u", "v")])
    assert "No case with u = “b” and v = “d” is “yes”" in crossed.notes[0]


@pytest.mark.parametrize("outlier", [1e4, 999_999_999, 1e13])
def test_an_outlier_does_not_make_an_overlap_look_like_separation(outlier):
    data = pd.DataFrame({"x": [*range(1, 9), outlier], "y": [0, 0, 1, 0, 1, 0, 1, 1, 1]})
    fit = fit_logit(data, "y", ["x"])
    peer = sm.Logit(data["y"][:-1], sm.add_constant(data["x"][:-1])).fit(disp=0)
    assert fit.method == "ml"
    assert fit.coefficients["estimate"].tolist() == pytest.approx(peer.params.tolist())


@pytest.mark.parametrize(
    "count", [10**3, 10**6, *(k * 10**10 for k in (100, 106, 118, 131, 156, 10_000))]
)
def test_firths_fit_adds_a_half_to_a_saturated_table_of_any_size(count):
    cells = np.array([[count, 0, 3], [0, 2 * count, count], [0, 0, count]])
    data = pd.DataFrame(cells, columns=list("abc")).assign(x=list("uvw"))
    theta = fit_logit(data, list("abc"), ["x"]).predict(data).to_numpy()
    padded = cells + 0.5
    error = max(1e-4, 2e-15 * count)  # the half is known only as well as the counts are rounded
    assert theta == pytest.approx(padded / padded.sum(axis=1, keepdims=True), rel=error, abs=0)


@pytest.mark.parametrize("seed", range(12))
def test_firths_fit_is_a_maximum_on_separated_data_with_huge_counts(seed):
    data = survey(seed, 12, 3, steepness=20).assign(count=10 ** (3 + seed % 4 * 2))
    fit = fit_logit(data, "y", ["a", "b"], weights="count", method="firth")
    rows, codes = sm.add_constant(data[["a", "b"]]).to_numpy(), data["y"].rank(method="dense") - 1

    def penalised(beta):
        value, information = 0, mpmath.zeros(beta.size)
        for row, y, n in zip(rows * mpmath.mpf(1), codes, data["count"].tolist(), strict=True):
            odds = np.array([1, *map(mpmath.exp, beta.reshape(-1, 3) @ row)])
            theta = odds / odds.sum()
            value += n * mpmath.log(theta[int(y)])
            spread = n * (np.diag(theta) - np.outer(theta, theta))[1:, 1:]
            information += mpmath.matrix(np.kron(spread, np.outer(row, row)).tolist())
        return value + mpmath.log(mpmath.det(information)) / 2

    with mpmath.workdps(50):
        best, se = fit.coefficients[["estimate", "se"]].to_numpy().T
        top = penalised(best)
        for step in np.diag(se * 1e-3):
            assert max(penalised(best + step), penalised(best - step)) < top


def test_a_large_model_that_one_number_separates_is_refused_for_that_cause():
    random = np.random.default_rng(0)
    data = pd.DataFrame(random.normal(size=(3000, 39))).add_prefix("x")
    y = np.where(data["x7"] > 1.5, 0, random.integers(1, 50, len(data)))
    with pytest.raises(InputError, match=r"“x7” separates “0”.*Firth's fit, with 1,960"):
        fit_logit(data.assign(y=y), "y", list(data))
