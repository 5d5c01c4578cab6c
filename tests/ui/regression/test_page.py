"""The page's widgets, on the examples and on an upload."""

import html
import re
from urllib.parse import parse_qsl

import pytest

from multinom_core import LogitModel, parse_theta
from multinom_core.examples import EXAMPLES
from multinom_ui.regression.analysis import shared_analysis
from multinom_ui.regression.dataset import shared
from multinom_ui.regression.page import PAGE
from multinom_ui.server.pictures import picture_json
from tests.editing import Visitor
from tests.ui.regression.helpers import (
    address,
    choose,
    estimate,
    notes,
    said,
    show,
    table,
    upload,
    widget,
)


@pytest.fixture
def uploaded(open_page, commuters):
    return upload(open_page("Regression"), commuters.to_csv(index=False).encode())


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def test_every_example_has_its_story_and_its_credit(open_page):
    app = open_page("Regression")
    assert not app.query_params
    assert len(app.tabs) == 5
    for name, example in EXAMPLES.items():
        app.menu_button("example").click(name).run()
        assert not app.error
        assert example.story in said(app)
        assert example.credit in said(app)
        assert any("Firth" in warning.value for warning in app.warning) == (name == "Irises")


def test_a_link_restores_the_whole_model(open_page):
    app = open_page("Regression", data="Voters")
    for name, value in {
        "predictors": ["educ", "age", "selfLR"],
        "shape selfLR": "categories",
        "shape age": "log",
        "interactions": [("educ", "age")],
        "baseline selfLR": "4",
        "reference": "3",
        "against": "age",
        "value educ": 2.5,
    }.items():
        choose(app, name, value)
    assert address(app) == {
        "data": "Voters",
        "predictors": "educ,age,selfLR",
        "categorical": "selfLR",
        "transforms": "age:log",
        "interactions": "educ:age",
        "baselines": "selfLR:4",
        "reference": "3",
        "against": "age",
        "at": "educ:2.5",
    }
    again = open_page("Regression", **address(app))
    assert table(again, "Coefficients") == table(app, "Coefficients")
    assert widget(again, "value educ").value == 2.5
    app.query_params.clear()
    assert estimate(app.run(), "very important", "sex[men]") == "-0.8130"


def test_the_coal_miners_story_leads_to_log_exposure_in_one_click(open_page):
    app = open_page("Regression", data="Coal miners")
    assert "deviance 13.92" in notes(app)
    assert "deviance 5.347 on 12 df" in notes(app.button("better").click().run())
    assert "log(exposure.time)" in notes(app)
    assert "exposure.time (numbers)" in notes(show(app, "Compare"))


def test_levels_are_merged_filtered_and_ordered_by_their_widgets(open_page):
    app = choose(open_page("Regression", data="Alligators"), "merge 0 food", ["Reptile"])
    choose(choose(app, "merge 0 food", ["Reptile", "Bird"]), "merge 1 food", ["Fish", "Other"])
    choose(app, "recoded", "lake")
    choose(choose(app, "only lake", ["George", "Hancock"]), "order lake", ["Hancock"])
    assert address(app) == {
        "data": "Alligators",
        "only": "lake:George:Hancock",
        "merge": "food:Reptile:Bird,food:Fish:Other",
        "order": "lake:Hancock",
    }
    assert "Fitted 118 cases" in said(app)  # 63 from George and 55 from Hancock
    assert estimate(app, "Reptile + Bird", "lake[George]")
    choose(choose(app, "recoded", "food"), "merge 0 food", [])
    assert address(app)["merge"] == "food:Fish:Other"


def test_words_are_put_in_order_before_proportional_odds_is_fitted(open_page):
    rows = b"x,pain,count\n0,low,10\n0,middle,5\n0,high,5\n1,low,5\n1,middle,5\n1,high,10\n"
    app = choose(upload(open_page("Regression"), rows), "ordinal", True)
    assert "needs the order" in app.error[0].value
    assert widget(app, "order pain").placeholder == "Now: high, low, middle"
    assert "Finish the order" in choose(app, "order pain", ["low"]).error[0].value
    choose(app, "order pain", ["low", "middle"])
    assert "1.0986" in notes(app)  # each cumulative odds falls from 1 to 1/3, or from 3 to 1
    assert address(app) == {"data": "Your data"}


def test_a_model_is_kept_and_compared_by_its_widgets(open_page):
    app = press(open_page("Regression", tab="Compare"), "Keep this model")
    choose(app, "predictors", ["age"])
    assert address(app) == {"tab": "Compare", "predictors": "age", "kept": "predictors=age,sex"}
    assert table(app, "Analysis of deviance")[-1] == ["AIC", "596.702", "599.207"]


def test_an_upload_follows_the_pickers_and_stays_out_of_the_address(uploaded, open_page):
    assert estimate(uploaded, "walk", "distance") == "1.7918"
    assert estimate(choose(uploaded, "reference", "walk"), "bus", "distance") == "-1.7918"
    assert estimate(choose(uploaded, "shape distance", "categories"), "bus", "distance[1.5]")
    assert address(uploaded) == {"data": "Your data"}
    another = open_page("Regression", data="Your data")
    assert "does not carry" in another.info[0].value
    assert address(choose(another, "predictors", ["age"])) == {"predictors": "age"}


def test_an_example_leaves_the_uploads_model_as_it_was(uploaded):
    choose(uploaded, "reference", "walk").menu_button("example").click("Housing").run()
    choose(uploaded, "predictors", ["Type"]).menu_button("example").click("Your data").run()
    assert estimate(uploaded, "bus", "distance") == "-1.7918"


def test_no_view_of_an_upload_refits_it_or_enters_a_shared_cache(uploaded, monkeypatch):
    monkeypatch.setattr(LogitModel, "fit", lambda *_: pytest.fail("The model was fitted again."))
    caches = picture_json, shared_analysis, shared
    before = [each.cache_info() for each in caches]
    for tab in PAGE.views.keys() - {"Sandbox"}:
        assert not show(uploaded, tab).exception
        assert not uploaded.error
    assert not choose(show(uploaded, "Predict"), "value distance", 1).exception
    assert [each.cache_info() for each in caches] == before


def test_a_predicted_theta_opens_elsewhere_without_an_uploads_names(uploaded):
    choose(show(uploaded, "Predict"), "value distance", 0.5)
    query = dict(parse_qsl(html.unescape(re.search(r'What_if\?([^"]*)', notes(uploaded))[1])))
    assert set(query) == {"n", "theta", "seed"}
    assert parse_theta(query["theta"]) == pytest.approx([0.5, 0.25, 0.25])


def test_new_cases_are_predicted_from_text_or_from_a_file(uploaded):
    choose(show(uploaded, "New cases"), "new_cases", "name,distance\nAnn,0.5\nBo,9\n")
    assert table(uploaded, "Predictions")[1][-3:] == ["0.500", "0.250", "0.250"]
    assert table(uploaded, "Predictions")[2][:3] == ["2", "9", "< 0.001"]
    assert "extrapolated for 1 row" in notes(uploaded)
    uploaded.file_uploader[1].set_value(("more.csv", b"distance\n1.5\n", "text/csv")).run()
    assert table(uploaded, "Predictions")[1][-3:] == ["0.167", "0.333", "0.500"]
    assert "no column “distance”" in choose(uploaded, "new_cases", "km\n1\n").error[0].value
    assert address(uploaded) == {"data": "Your data", "tab": "New cases"}


def test_a_question_about_new_cases_is_answered_by_a_click(uploaded):
    choose(show(uploaded, "New cases"), "new_cases", "distance;who\n1,500;Ann\n")
    assert "“1,500”" in uploaded.warning[0].value
    assert table(press(uploaded, "The comma is decimal"), "Predictions")[1][-1] == "0.500"


def test_a_table_enters_the_link_only_when_its_owner_asks(uploaded):
    show(choose(uploaded, "reference", "walk"), "Download")
    assert "table" not in address(uploaded)
    student = Visitor("Regression", **address(press(uploaded, "Put my table in the link")))
    assert estimate(student, "bus", "distance") == "-1.7918"


def test_the_textbook_view_recodes_as_another_program_does(open_page):
    app = open_page("Regression", tab="Textbook").menu_button("program").click("R's VGAM").run()
    assert estimate(app, "no or little", "sex[men]") == "0.8130"
    app.menu_button("program").click("SPSS").run()
    assert estimate(app, "no or little", "sex[women]") == "-0.8130"


def test_an_unfinished_response_is_explained_and_loses_nothing(open_page):
    app = choose(open_page("Regression"), "response", ["important"])
    assert "at least two" in app.error[0].value
    assert widget(app, "predictors").value == ["age", "sex"]
    assert "at least two" in choose(app, "response", []).error[0].value


def test_the_cross_table_shows_why_a_fit_was_refused(open_page):
    app = open_page("Regression", data="Irises", method="ml", tab="Data")
    assert "no finite answer" in choose(app, "view", "Cross-table").error[0].value
    shortest = table(app, f"Counts and row percentages by {widget(app, 'predictors').value[0]}")[1]
    assert shortest[3] == "0 (0.0%)"


def test_two_survey_questions_are_told_apart_above_the_fit(open_page):
    question = "How satisfied are you on the whole with what your council does about {} these days?"
    header = ",".join([question.format("schools"), question.format("roads"), "no", "yes"])
    rows = "\na,a,5,3\na,b,2,4\nb,a,6,6\nb,b,1,3"
    app = open_page("Regression", table=header + rows, response="no,yes")
    assert re.search("explained by “[^”]*schools[^”]*” as 2 categories, “[^”]*roads", said(app))


def test_the_response_and_the_layout_can_be_swapped(open_page):
    app = open_page("Regression", data="Alligators")
    assert "Fitted 219 cases" in said(choose(app, "category_column", "size"))
    assert "Fitted 40 cases" in said(choose(app, "layout", "cases"))
    assert "Fitted 219 cases" in said(choose(app, "layout", "cells"))


def test_a_corrected_table_keeps_the_reference_and_baselines_that_still_exist(open_page):
    content = b"sex,vote,n\nf,a,5\nf,b,9\nm,a,7\nm,b,3\n"
    app = choose(
        choose(upload(open_page("Regression"), content), "reference", "b"), "baseline sex", "m"
    )
    upload(app, content.replace(b"7", b"6"))
    assert estimate(app, "a", "Intercept") == "0.6931"  # log(6/3)
    upload(app, content.replace(b"m,", b"x,"))
    assert (widget(app, "reference").value, widget(app, "baseline sex").value) == ("b", "f")


def test_cells_are_not_fitted_as_cases_without_a_question(uploaded):
    assert "Does “count” say how many cases" in said(choose(uploaded, "layout", "cases"))
    assert "Fitted 44 cases" in said(uploaded.button("answer weights=count").click().run())


def test_rows_of_100_are_settled_by_one_click(open_page):
    app = upload(open_page("Regression"), b"g,a,b\nx,60,40\ny,25,75\n")
    assert "add up to 100" in said(app)
    app.button("answer counts").click().run()
    assert estimate(app, "b", "Intercept") == "-0.4055"  # log(40/60)


@pytest.mark.parametrize("tab", ["Predict", "Model"])
def test_a_profile_of_labels_does_not_outlive_them(open_page, tab):
    content = b"x,g,vote,count\n" + b"".join(
        b"%d,%s,%s,%d\n" % (x, g, vote, 3 + x + len(g) * len(vote))
        for x in (1, 2)
        for g in (b"far", b"near")
        for vote in (b"no", b"yes")
    )
    app = choose(show(upload(open_page("Regression"), content), tab), "level g", "near")
    upload(app, content.replace(b"far", b"0.5").replace(b"near", b"1.5"))
    assert 0.5 < widget(app, "value g").value < 1.5
