from tests.editing import press


def test_the_builder_writes_the_text(open_page):
    app = open_page("What_if", event="A > B or A = 0")
    app.selectbox[0].select("Draw")
    assert press(app, "+ and").query_params["event"] == "(A > B or A = 0) and Draw >= 1"
    assert press(app, "Ask").query_params["event"] == "Draw >= 1"
    app.selectbox[0].select("max")
    assert press(app, "+ given").query_params["event"] == "Draw >= 1 given max >= 1"


def test_the_builder_asks_for_a_missing_number(open_page):
    app = open_page("What_if")
    app.text_input("number").input("")
    assert "Type the number" in press(app, "Ask").error[0].value
    assert not app.query_params
