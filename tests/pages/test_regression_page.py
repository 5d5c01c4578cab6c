from urllib.parse import parse_qsl

import pytest

from multinom_core import LogitModel, parse_theta
from multinom_core.examples import EXAMPLES
from tests.pages.regression_helpers import asked, estimate, table, upload

TABS = "Odds ratios", "Effects", "Predict", "Tests", "Residuals", "Poisson", "Textbook", "Download"


def show(app, tab):
    app.query_params["tab"] = tab
    return app.run()


def address(app):
    return {name: "".join(value) for name, value in app.query_params.items()}


def words(app):
    return " ".join(each.value for each in app.markdown).replace("\\", "")


@pytest.fixture
def uploaded(open_page, commuters):
    return upload(open_page("Regression"), commuters.to_csv(index=False).encode())


def test_it_opens_on_the_cars_with_their_equations(open_page):
    app = open_page("Regression")
    assert estimate(app, "very important", "sex[men]") == "-0.8130"
    assert any("− 0.8130 <i>sex[men]</i>" in each.proto.body for each in app.get("html"))
    assert not app.query_params


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_is_fitted_and_credited(open_page, name):
    app = open_page("Regression").menu_button("example").click(name).run()
    assert not app.error
    assert EXAMPLES[name].credit in app.caption[-1].value
    assert any("Firth" in warning.value for warning in app.warning) == (name == "Irises")


@pytest.mark.parametrize(
    "link", ["data=Voters", "data=Irises", "predictors=none&response=important,very important"]
)
def test_every_tab_shows_something(open_page, link):
    app = open_page("Regression", **dict(parse_qsl(link)))
    for tab in (*TABS, "Data"):
        assert show(app, tab).tabs[0].label == "Sandbox"
        assert next(each for each in app.tabs if each.label == tab).children
        assert not app.exception
        assert not app.error
        assert any("do not apply" in each.value for each in app.info) == (
            "Irises" in link and tab in ("Tests", "Poisson")
        )


def test_a_link_restores_the_whole_model(open_page):
    app = open_page("Regression").menu_button("example").click("Voters").run()
    app.multiselect("predictors").set_value(["educ", "age", "selfLR"]).run()
    app.multiselect("categorical").select("selfLR").run()
    app.multiselect("interactions").select(("educ", "age")).run()
    app.selectbox("baseline0").select("4").run()
    app.selectbox("reference").select("3").run()
    app.selectbox("against").select("age").run()
    app.number_input("value0").set_value(2.5).run()
    assert address(app) == {
        "data": "Voters",
        "predictors": "educ,age,selfLR",
        "categorical": "selfLR",
        "interactions": "educ:age",
        "baselines": "selfLR:4",
        "reference": "3",
        "against": "age",
        "at": "educ:2.5",
    }
    again = open_page("Regression", **address(app))
    assert table(again, "Coefficients") == table(app, "Coefficients")
    assert again.number_input("value0").value == 2.5
    app.query_params.clear()
    assert estimate(app.run(), "very important", "sex[men]") == "-0.8130"


@pytest.mark.parametrize(
    "link",
    [
        "data=Cats",
        "predictors=age,colour",
        "reference=x",
        "baselines=age:9",
        "at=sex:1",
        "method=x",
    ],
)
def test_a_bad_parameter_is_named_and_passed_over(open_page, link):
    app = open_page("Regression", **dict(parse_qsl(link)))
    assert f"link's {link.split('=')[0]} =" in app.warning[0].value
    assert estimate(app, "very important", "sex[men]") == "-0.8130"


def test_an_upload_follows_the_pickers_and_stays_out_of_the_address(uploaded, open_page):
    assert estimate(uploaded, "walk", "distance") == "1.7918"
    uploaded.selectbox("reference").select("walk").run()
    assert estimate(uploaded, "bus", "distance") == "-1.7918"
    uploaded.multiselect("categorical").select("distance").run()
    assert estimate(uploaded, "bus", "distance[1.5]") == "-1.7918"
    assert address(uploaded) == {"data": "Your data"}
    assert "does not carry" in open_page("Regression", data="Your data").info[0].value


def test_a_predicted_theta_opens_elsewhere_without_an_uploads_names(uploaded):
    show(uploaded, "Predict").number_input("value0").set_value(0.5).run()
    query = dict(parse_qsl(uploaded.get("page_link")[-1].proto.query_string))
    assert set(query) == {"n", "theta", "seed"}
    assert parse_theta(query["theta"]) == pytest.approx([0.5, 0.25, 0.25])
    assert (
        "from 0.5 to 1.5 only"
        in uploaded.number_input("value0").set_value(9).run().warning[0].value
    )


def test_tabs_and_profiles_never_refit(uploaded, monkeypatch):
    monkeypatch.setattr(LogitModel, "fit", lambda *_: pytest.fail("The model was fitted again."))
    for tab in TABS:
        assert not show(uploaded, tab).exception
    assert not show(uploaded, "Predict").number_input("value0").set_value(1).run().exception


def test_a_coefficient_is_put_in_words(open_page):
    app = open_page("Regression", tab="Odds ratios", coefficient="very important: sex[men]")
    claim = "“very important” against “no or little” by 0.444 (95% interval 0.236 to 0.832)"
    assert f"from “women” to “men” multiplies the odds of {claim}" in words(app)
    app.multiselect("interactions").select(("age", "sex")).run()
    assert "where sex is “women”" in words(app)


def test_the_textbook_tab_recodes_as_another_program_does(open_page):
    app = open_page("Regression", tab="Textbook")
    assert [row[2] for row in table(app, "AIC conventions")[1:]] == ["596.702", "66.741", "113.169"]
    next(button for button in app.button if "SAS" in button.label).click().run()
    assert estimate(show(app, "Model"), "no or little", "sex[men]") == "0.8130"


def test_the_poisson_fit_stands_beside_the_first(open_page):
    app = open_page("Regression", tab="Poisson")
    assert table(app, "The two fits")[1] == ["Deviance", "3.939", "3.939"]


def test_an_unfinished_response_is_explained_and_loses_nothing(open_page):
    app = open_page("Regression").multiselect("response").set_value(["important"]).run()
    assert "at least two" in app.error[0].value
    assert app.multiselect("predictors").value == ["age", "sex"]


def test_the_response_and_the_layout_can_be_swapped(open_page):
    app = open_page("Regression", data="Alligators")
    assert "on 219 cases" in words(app.selectbox("category_column").select("size").run())
    assert "on 40 cases" in words(app.segmented_control("layout").set_value("cases").run())
    assert "on 219 cases" in words(app.segmented_control("layout").set_value("cells").run())


def test_a_corrected_table_keeps_the_reference_and_baselines_that_still_exist(open_page):
    content = b"sex,vote,n\nf,a,5\nf,b,9\nm,a,7\nm,b,3\n"
    app = upload(open_page("Regression"), content)
    app.selectbox("reference").select("b").run().selectbox("baseline0").select("m").run()
    upload(app, content.replace(b"7", b"6"))
    assert estimate(app, "a", "Intercept") == "0.6931"  # log(6/3)
    upload(app, content.replace(b"m,", b"x,"))
    assert (app.selectbox("reference").value, app.selectbox("baseline0").value) == ("b", "f")


def test_cells_are_not_fitted_as_cases_without_a_question(uploaded):
    uploaded.button_group("layout").set_value("cases").run()
    assert "Does “count” say how many cases" in asked(uploaded)
    assert "Fitted 44 cases" in asked(uploaded.button("answer weights=count").click().run())


def test_rows_of_100_are_settled_by_one_click(open_page):
    app = upload(open_page("Regression"), b"g,a,b\nx,60,40\ny,25,75\n")
    assert "add up to 100" in asked(app)
    app.button("answer counts").click().run()
    assert estimate(app, "b", "Intercept") == "-0.4055"  # log(40/60)


def test_firths_fit_gets_no_wald_test_or_interval(open_page):
    app = open_page("Regression", data="Irises")
    assert table(app, "Coefficients")[0] == ["Category", "Term", "Estimate", "SE", "Odds ratio"]
    assert "95%" not in words(show(app, "Odds ratios"))
    assert "The interval" not in words(app)
    assert table(show(app, "Effects"), "Average marginal effects")[0][2:] == ["Estimate"]


def test_dropping_a_predictor_raises_the_deviance(open_page):
    app = open_page("Regression", predictors="age", tab="Tests")
    assert table(app, "Tests of the model")[2][1:] == ["10.444", "6", "0.107"]
    assert any("6 rows with cases" in each.value for each in app.caption)


def test_single_cases_with_no_df_are_not_called_a_perfect_fit(open_page):
    app = open_page("Regression", data="Penguins", predictors="sex")
    assert "fit cannot be tested: with a row for each case" in words(app)
    assert "deviance 0" not in words(app)
    assert table(show(app, "Tests"), "Tests of the model")[2][1:] == ["–", "0", "–"]
    assert table(app, "Models")[3][2] == "–"
    assert "say nothing about the model" in show(app, "Residuals").info[-1].value


@pytest.mark.parametrize("tab", ["Predict", "Model"])
def test_a_profile_of_labels_does_not_outlive_them(open_page, tab):
    content = b"x,g,vote,count\n" + b"".join(
        b"%d,%s,%s,%d\n" % (x, g, vote, 3 + x + len(g) * len(vote))
        for x in (1, 2)
        for g in (b"far", b"near")
        for vote in (b"no", b"yes")
    )
    app = show(upload(open_page("Regression"), content), tab)
    app.selectbox("level1").select("near").run()
    upload(app, content.replace(b"far", b"0.5").replace(b"near", b"1.5"))
    assert not app.exception
    assert 0.5 < app.number_input("value1").value < 1.5
