import io

import numpy as np
import pandas as pd
import pytest

from multinom_core import fit_logit
from multinom_core.logit.effects import marginal_effects
from multinom_core.logit.residuals import residuals
from multinom_core.logit.sandbox import logit_lines
from multinom_ui.regression.curve_chart import fitted_probabilities
from multinom_ui.regression.curves import fitted_curves
from multinom_ui.regression.interval_charts import effects_chart, odds_chart
from multinom_ui.regression.residual_chart import residual_chart
from multinom_ui.regression.sandbox import sandbox_chart
from multinom_ui.text import csv_text
from tests.core.logit_cases import example_fit, survey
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


def downloaded(chart):
    return pd.read_csv(io.StringIO(csv_text(chart.table())))


@pytest.mark.parametrize("name", ["Cars", "Coal miners", "Irises"])
def test_the_curves_csv_holds_every_line_and_hollow_mark(name):
    fit = example_fit(name)
    chart = fitted_probabilities(fitted_curves(fit, next(iter(fit.design.levels))))
    table = downloaded(chart)
    lines = [t for t in chart.panels[0]["data"] if "hovertemplate" in t]
    assert len(lines) == 2 * len(fit.categories)
    for trace in lines:
        kind = "observed" if "customdata" in trace else "fitted"
        rows = table[(table["kind"] == kind) & (table["category"] == trace["name"])]
        assert rows["probability"].tolist() == pytest.approx(trace["y"])


def test_the_curves_csv_says_where_its_shares_were_observed():
    curves = fitted_curves(example_fit("Cars"), "age", {"sex": "men"})
    row = downloaded(fitted_probabilities(curves)).query("kind == 'observed'").iloc[0]
    assert row[["age", "sex, held at", "cases"]].tolist() == ["18-23", "men", 65]
    assert row["probability"] == pytest.approx(40 / 65)


def test_a_forest_plots_csv_has_the_rows_that_are_drawn():
    data = survey(1, 4000, 3).assign(c=[f"level {i % 40}" for i in range(4000)])
    fit = fit_logit(data, "y", ["c"])
    chart = effects_chart(marginal_effects(fit), fit.categories)
    drawn = np.concatenate([trace["x"] for trace in chart.panels[0]["data"]])
    assert sorted(downloaded(chart)["estimate"]) == pytest.approx(sorted(drawn))


def test_the_sandboxs_csv_has_the_marked_x():
    beta = [0, np.log(2), 0, 0]
    table = downloaded(sandbox_chart(logit_lines(beta, [0, 2]), logit_lines(beta, [1])))
    assert table["x"].tolist() == [0, 1, 2]
    assert table["θ B"].tolist() == pytest.approx([1 / 3, 1 / 2, 2 / 3])
