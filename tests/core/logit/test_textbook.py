"""The fast method gives the textbook's answers."""

import numpy as np
import pandas as pd
import pytest

from multinom_core import fit_logit
from multinom_core.logit import textbook
from multinom_core.numerics.logit.likelihood import Likelihood, probabilities


def grouped_data(seed, groups=30):
    random = np.random.default_rng(seed)
    terms, categories, cases = 1 + seed % 4, 2 + seed % 3, 20 if seed % 2 else 5000
    x = np.column_stack([np.ones(groups), random.normal(size=(groups, terms - 1))])
    beta = random.normal(0, 0.5, (categories - 1, terms))
    y = random.multinomial(cases, textbook.softmax(textbook.log_odds(beta, x)))
    return beta, x, y.astype(float)


@pytest.mark.parametrize("seed", range(12))
def test_the_fast_likelihood_and_its_derivatives_are_the_textbooks(seed):
    beta, x, y = grouped_data(seed)
    fast, (score, information) = Likelihood(x.T, y.T), textbook.score_and_information(beta, x, y)
    assert pytest.approx(textbook.softmax(textbook.log_odds(beta, x))) == probabilities(beta, x.T).T
    assert fast.at(beta).value == pytest.approx(textbook.log_likelihood(beta, x, y), rel=1e-12)
    assert fast.at(beta).gradient.ravel() == pytest.approx(score)
    assert fast.information(beta) == pytest.approx(information)


@pytest.mark.parametrize(("seed", "groups"), [*((seed, 30) for seed in range(12)), (13, 4100)])
def test_the_fit_is_where_the_textbooks_steps_end(seed, groups):
    beta, x, y = grouped_data(seed, groups)
    for _ in range(5):
        beta = beta + textbook.newton_step(beta, x, y)
    covariance = np.linalg.inv(textbook.score_and_information(beta, x, y)[1])
    counts, predictors = pd.DataFrame(y).add_prefix("y"), pd.DataFrame(x[:, 1:]).add_prefix("x")
    fit = fit_logit(counts.join(predictors), list(counts), list(predictors))
    assert fit.coefficients["estimate"].tolist() == pytest.approx(beta.ravel(), abs=1e-7)
    assert fit.coefficients["se"].tolist() == pytest.approx(np.sqrt(covariance.diagonal()))
