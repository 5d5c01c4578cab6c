"""The views as functions of a link. Unless a comment says otherwise, numbers are from R."""

import math

import pytest

from multinom_ui.regression.page import PAGE
from tests.editing import Visitor
from tests.helpers import downloaded
from tests.ui.regression.helpers import estimate, table
from tests.ui.test_figures import check

VIEWS = [view for view, draw in PAGE.views.items() if draw]


def at(**query):
    visitor = Visitor("Regression", **query)
    assert not visitor.problems
    return visitor


def test_the_first_screen_names_the_model_and_states_it_in_symbols():
    cars = at()
    assert "Nominal logistic regression" in cars.words
    assert "log(θj / θno or little) = β0j + β1j age[24-40]" in cars.words
    assert "− 0.8130 sex[men]" in cars.words
    assert cars.answer == "0.185 → 0.638"
    assert "order" in cars.picture.lead
    assert "order" not in at(data="Alligators").picture.lead


@pytest.mark.parametrize(
    ("query", "refused"),
    [
        ({"data": "Voters"}, set()),
        ({"data": "Irises"}, {"Tests", "Poisson", "Compare"}),
        (
            {"predictors": "none", "response": "important,very important"},
            {"Effects", "Cross-table"},
        ),
        ({"ordinal": "1", "by": "sex"}, {"Effects", "Poisson", "Textbook"}),
        (
            {"ordinal": "1", "predictors": "none"},
            {"Effects", "Poisson", "Textbook", "Cross-table", "Odds ratios"},
        ),
        ({"data": "Coal miners", "transforms": "exposure.time:quadratic"}, set()),
        ({"transforms": "age:score", "merge": ":important:very important"}, set()),
    ],
)
def test_every_view_is_drawn_or_says_why_not(query, refused):
    visitor, reasons = at(**query, kept="predictors=none"), set()
    for view in VIEWS:
        picture = visitor.set(tab=view).picture
        assert visitor.ask()["picture"]
        if picture.chart:
            check(picture.chart)
        if "alert" in picture.notes:
            reasons.add(view)
    assert reasons == refused


def test_a_coefficient_is_put_in_words():
    visitor = at(tab="Odds ratios", coefficient="very important: sex[men]")
    claim = "“very important” against “no or little” by 0.444 (95% interval 0.236 to 0.832)"
    assert visitor.answer == "0.444"
    assert f"from “women” to “men” multiplies the odds of {claim}" in visitor.words
    assert "where age is “18-23”" in visitor.set(interactions=(("age", "sex"),)).words


def test_a_prediction_names_the_likeliest_and_warns_outside_the_data():
    tie = at(table="a,b,c\n4,2,4", response="a,b,c", tab="Predict")
    assert "Likeliest: “a” and “c” θ = 0.400" in tie.words
    assert (
        "from 5.8 to 51.5 only"
        in at(data="Coal miners", at="exposure.time:60", tab="Predict").words
    )


def test_other_conventions_and_the_poisson_fit_stand_beside_the_fit():
    conventions = table(at(tab="Textbook"), "AIC conventions")
    assert [row[2] for row in conventions[1:]] == ["596.702", "66.741", "113.169"]
    assert table(at(tab="Poisson"), "The two fits")[1] == ["Deviance", "3.939", "3.939"]
    assert at(tab="Groups").answer == "81.781"


def test_firths_fit_gets_no_wald_test_or_interval():
    irises = at(data="Irises")
    assert table(irises, "Coefficients")[0] == ["Category", "Term", "Estimate", "SE", "Odds ratio"]
    assert "95%" not in irises.set(tab="Odds ratios").words
    assert "The interval" not in irises.words
    assert table(irises.set(tab="Effects"), "Average marginal effects")[0][2:] == ["Estimate"]
    assert "do not apply" in irises.set(tab="Tests").words


def test_dropping_a_predictor_raises_the_deviance():
    visitor = at(predictors="age", tab="Tests")
    assert table(visitor, "Tests of the model")[2][1:] == ["10.444", "6", "0.107"]
    assert visitor.answer == "p = 0.107"
    assert "6 rows with cases" in visitor.words


def test_rows_are_named_by_a_label_that_the_model_leaves_out():
    assert table(at(predictors="age", tab="Residuals"), "Cells")[1][0] == "18-23, sex = women"
    assert table(at(predictors="none", tab="Residuals"), "Cells")[1][0] == "row = 1"


def test_single_cases_with_no_df_are_not_called_a_perfect_fit():
    visitor = at(data="Penguins", predictors="sex")
    assert "fit cannot be tested: with a row for each case" in visitor.words
    assert "deviance 0" not in visitor.words
    assert table(visitor.set(tab="Tests"), "Tests of the model")[2][1:] == ["–", "0", "–"]
    assert table(visitor, "Models")[3][2] == "–"
    assert "say nothing about the model" in visitor.set(tab="Residuals").words


def test_a_shaped_predictor_is_charted_on_its_own_scale():
    miners = at(data="Coal miners", transforms="exposure.time:log")
    assert "deviance 5.347 on 12 df" in miners.words
    years = downloaded(miners.picture.chart)["exposure.time"]
    assert (years.min(), years.max()) == (5.8, 51.5)
    assert "deviance 5.337 on 6 df" in at(transforms="age:score").words


def test_levels_are_charted_in_the_order_that_is_asked_for():
    (panel,) = at(order="age:over 40:24-40").picture.chart.panels
    assert panel["layout"]["xaxis"]["ticktext"] == ["over 40", "24-40", "18-23"]


def test_merged_and_filtered_levels_give_the_odds_ratio_of_their_counts():
    young = at(predictors="sex", only="age:18-23", merge=":important:very important")
    found = float(estimate(young, "important + very important", "sex[men]"))
    assert found == pytest.approx(math.log((25 / 40) / (19 / 26)), abs=5e-5)


def test_nested_models_get_a_test_and_others_only_their_aics():
    nested = at(tab="Compare", kept="predictors=age")
    assert nested.answer == "p = 0.0387"
    assert "likelihood ratio 6.505 on 2 df" in nested.words
    rival = at(tab="Compare", kept="predictors=age", predictors="sex")
    assert rival.answer == "+55.07"  # 2 × (323.1406 − 293.6037) − 2 × 2


def test_models_are_compared_on_the_cases_that_both_can_use():
    model = {"data": "Penguins", "predictors": "bill_length_mm,sex"}
    everyone = at(**model, tab="Compare", kept="predictors=bill_length_mm")
    sexed = at(**model, tab="Compare", kept="predictors=bill_length_mm", only="sex:female:male")
    assert everyone.picture.headlines == sexed.picture.headlines
    assert "333 rows that both can use, so the kept model loses 9 rows" in everyone.words


def test_a_kept_model_follows_the_response_and_keeps_its_own_merger():
    visitor = at(tab="Compare", predictors="age", merge="age:18-23:24-40")
    visitor.go(lambda link: link.keeping())
    assert "Now change it" in visitor.words
    visitor.set(merge=(("", ("important", "very important")),))
    assert "on 1 df" in visitor.words


def test_proportional_odds_is_drawn_over_the_nominal_fit_with_both_aics():
    cars = at(ordinal="1")
    assert "591.3" in cars.picture.lead  # 2 × 290.648 + 2 × 5
    assert "596.7" in cars.picture.lead
    assert "a positive β moves cases up" in cars.words
    assert "-0.5762" in cars.words
    curves = downloaded(cars.picture.chart).set_index(["kind", "category", "age"])["probability"]
    assert curves["nominal", "very important", "over 40"] == pytest.approx(0.6379952)
    above_the_cut = 1 / (1 + math.exp(1.6549771 - 2.2324573))
    assert curves["fitted", "very important", "over 40"] == pytest.approx(above_the_cut, abs=1e-6)
    assert cars.set(tab="Odds ratios", coefficient="sex[men]").answer == "0.562"


def test_each_level_of_a_second_predictor_has_its_panel():
    chart = at(by="sex").picture.chart
    assert [panel["layout"]["title"]["text"] for panel in chart.panels[:2]] == [
        "<b>women</b>",
        "<b>men</b>",
    ]
    rows = downloaded(chart).query("kind == 'fitted' and age == 'over 40'")
    most = rows.query("category == 'very important'").set_index("sex, held at")["probability"]
    assert most.to_dict() == pytest.approx({"women": 0.638, "men": 0.505}, abs=5e-4)


def test_the_cross_table_has_counts_and_row_percentages():
    women = table(at(tab="Cross-table"), "Counts and row percentages by sex")[1]
    assert women == ["women", "40 (26.7%)", "47 (31.3%)", "63 (42.0%)", "150"]


def test_the_sandbox_does_not_give_away_its_prediction():
    visitor = at(tab="Sandbox").use("beta2", "−0.7").use("x", "1")
    assert visitor.query == {"tab": "Sandbox", "beta": "1,-0.7,-1,2.5", "x": "1"}
    assert visitor.answer == "(0.146, 0.198, 0.656)"  # the softmax of (0, 0.3, 1.5)
    assert "fall" not in visitor.words
    assert "from −4 to 4" in visitor.use("beta4", "9").refusal["message"]
