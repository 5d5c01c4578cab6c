import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize

from multinom_core import InputError, fit_logit
from multinom_core.logit import textbook
from multinom_core.numerics.logit import firth


def separated(seed):
    random = np.random.default_rng(seed)
    rows, terms, categories = random.integers(8, 40), random.integers(1, 4), random.integers(2, 5)
    x = random.normal(size=(rows, terms))
    x = np.exp(x) if seed % 3 == 0 else x
    utility = (x - x.mean(axis=0)) @ random.normal(0, 4, (terms, categories))
    y = (utility + random.gumbel(size=utility.shape)).argmax(axis=1)
    return pd.DataFrame(x).add_prefix("x").assign(y=y)


# Each of these has a lower top, at which a single climb from the overall shares ends.
@pytest.mark.parametrize("seed", [15, 30, 117, 165, 949])
def test_no_plain_search_finds_a_higher_top(seed, monkeypatch):
    data = separated(seed)
    predictors = list(data)[:-1]
    x = np.column_stack([np.ones(len(data)), data[predictors]])
    y = pd.get_dummies(data["y"]).to_numpy(float)

    def loss(flat):
        beta = flat.reshape(-1, x.shape[1])
        information = textbook.score_and_information(beta, x, y)[1]
        return -textbook.log_likelihood(beta, x, y) - np.linalg.slogdet(information)[1] / 2

    found = fit_logit(data, "y", predictors).coefficients["estimate"].to_numpy()
    assert loss(found) <= minimize(loss, np.zeros_like(found), tol=1e-3).fun + 1e-6
    monkeypatch.setattr(firth, "_WORK_FOR_OTHER_STARTS", 0)
    single = fit_logit(data, "y", predictors).coefficients["estimate"].to_numpy()
    assert loss(found) < loss(single) - 0.01


def test_a_fit_that_is_too_large_is_refused_before_any_work(monkeypatch):
    monkeypatch.setattr(firth, "penalised", lambda *_: pytest.fail("The fit was started."))
    data = pd.DataFrame({"g": np.arange(400) % 40, "y": np.arange(400) % 50})
    with pytest.raises(InputError, match=r"No case with g.*1,960 coefficients.*over its limit"):
        fit_logit(data, "y", ["g"], categorical=["g"])


def test_a_fit_that_takes_too_many_steps_is_stopped(monkeypatch):
    monkeypatch.setattr(firth, "_USUAL_EVALUATIONS", 0)
    monkeypatch.setattr(firth, "MOST_WORK", 1e5)
    with pytest.raises(InputError, match="over its limit"):
        fit_logit(separated(15), "y", ["x0"], method="firth")
