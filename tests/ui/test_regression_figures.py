import numpy as np
import pytest

from multinom_core.logit.effects import marginal_effects
from multinom_core.logit.residuals import residuals
from multinom_core.logit.sandbox import logit_lines
from multinom_ui.regression.curve_chart import sandbox_chart
from multinom_ui.regression.interval_charts import effects_chart, odds_chart
from multinom_ui.regression.residual_chart import residual_chart
from tests.core.logit_cases import example_fit
from tests.ui.test_figures import check


def test_the_forest_plot_puts_an_interval_on_its_terms_row():
    fit = example_fit("Cars")
    chart = odds_chart(fit.coefficients.query("term != 'Intercept'"), fit.categories, fit.reference)
    check(chart)
    (panel,) = chart.panels
    trace = panel["data"][-1]
    row = panel["layout"]["yaxis"]["ticktext"][round(trace["y"][-1])]
    middle, bars = trace["x"][-1], trace["error_x"]
    assert (trace["name"], row) == ("very important", "sex[men]")
    ends = middle - bars["arrayminus"][-1], middle, middle + bars["array"][-1]
    assert ends == pytest.approx((0.236397, 0.443518, 0.832107), abs=1e-6)


def test_the_other_charts_are_valid_plotly():
    fit, beta = example_fit("Alligators"), [1, 1, -1, 2]
    check(effects_chart(marginal_effects(fit), fit.categories))
    check(residual_chart(residuals(fit), fit.categories, False))
    check(sandbox_chart(logit_lines(beta, np.linspace(-4, 4, 9)), logit_lines(beta, [0])))
