from xml.etree import ElementTree

import pytest

from multinom_core.examples import EXAMPLES
from tests.helpers import DATA


def upload(app, content, name="data.csv"):
    return app.file_uploader("upload").set_value((name, content, "text/csv")).run()


def estimate(app, category, term):
    rows = ElementTree.fromstring(app.main.get("html")[-1].proto.body).iter("tr")
    return {(row[0].text, row[1].text): row[2].text for row in rows}[category, term]


def test_it_opens_on_the_cars(open_page):
    assert estimate(open_page("Regression"), "very important", "sex[men]") == "-0.8130"


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_is_fitted_and_credited(open_page, name):
    app = open_page("Regression").menu_button("example").click(name).run()
    assert not app.error
    assert EXAMPLES[name].credit in app.caption[-1].value
    assert any("Firth" in warning.value for warning in app.warning) == (name == "Irises")


def test_an_upload_is_fitted_at_once_and_follows_the_pickers(open_page, commuters):
    app = upload(open_page("Regression"), commuters.to_csv(index=False).encode())
    assert estimate(app, "walk", "distance") == "1.7918"
    app.selectbox("reference").select("walk").run()
    assert estimate(app, "bus", "distance") == "-1.7918"
    app.multiselect("categorical").select("distance").run()
    assert estimate(app, "bus", "distance[1.5]") == "-1.7918"
    assert not app.query_params


def test_a_bad_upload_loses_neither_the_data_nor_the_choices(open_page):
    app = upload(open_page("Regression"), (DATA / "penguins.csv").read_bytes())
    app.multiselect("predictors").set_value(["bill_length_mm", "flipper_length_mm"]).run()
    upload(app, b"", "blank.csv")
    assert "“blank.csv” is empty" in app.error[0].value
    assert estimate(app, "Chinstrap", "bill_length_mm") == "1.3475"


def test_one_control_settles_an_unclear_decimal_mark(open_page):
    app = upload(open_page("Regression"), b"x;a;b\n1,500;10;5\n2,500;4;8\n")
    assert "“1,500”" in app.error[0].value
    app.selectbox("decimal").select(",").run()
    assert estimate(app, "b", "x") == "1.3863"


def test_an_empty_response_is_explained(open_page):
    app = open_page("Regression").multiselect("response").set_value([]).run()
    assert "Choose a response" in app.error[0].value
    assert app.multiselect("predictors").value == ["age", "sex"]


def test_swapping_the_response_keeps_the_counts(open_page):
    app = open_page("Regression").menu_button("example").click("Alligators").run()
    app.multiselect("response").select("size").run()
    app.multiselect("response").unselect("food").run()
    assert "on 219 cases" in app.markdown[-1].value


@pytest.mark.parametrize(
    "content",
    [
        b"km,mode,count\n1,bus,1O\n1,car,5\n2,bus,4\n2,car,8\n",
        b"town,bus,car\nA,1O,5\nB,4,8\nC,6,7\n",
    ],
    ids=["cells", "groups"],
)
def test_a_mistyped_count_is_named_and_does_not_change_the_layout(open_page, content):
    assert "“1O” in data row 1" in upload(open_page("Regression"), content).error[0].value
