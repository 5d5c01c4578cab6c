import contextlib
import io

import numpy as np
import pytest

from multinom_ui.state.presets import QUESTIONS

TABS = ["Picture", "How many trials?", "Change one θ", "Check by simulation", "Python"]


def words(app):
    return " ".join(each.value for each in app.markdown)


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def test_it_opens_on_who_wins(open_page):
    app = open_page("What_if")
    assert (app.metric[0].label, app.metric[0].value) == ("Exact", "0.5150053")
    assert "the count of A is more than the count of B" in words(app)
    assert "51.5% · about 1 in 1.9" in words(app)


def test_the_ready_questions_have_their_known_answers(open_page):
    app = open_page("What_if")
    dice = (np.polynomial.Polynomial([0] + [1 / 6] * 6) ** 10).coef[40:].sum()
    known = [0.51500531, 0.12814684, 0.50729723, 0.39118598, 0.90371954, dice]
    for name, expected in reversed(list(zip(QUESTIONS, known, strict=True))):
        assert app.pills("ready").select(name).run().metric[0].value == f"{expected:.7g}"


def test_a_mistake_stays_in_the_box_and_hides_the_old_answer(open_page):
    app = open_page("What_if").text_input("event").input("Drow > 3").run()
    assert "Did you mean “Draw”" in app.error[0].value
    assert (app.text_input("event").value, len(app.metric)) == ("Drow > 3", 0)


def test_the_builder_writes_the_text(open_page):
    app = open_page("What_if", event="A > B or A = 0")
    app.selectbox[0].select("Draw")
    assert press(app, "+ and").text_input("event").value == "(A > B or A = 0) and Draw >= 1"
    assert press(app, "Ask").query_params["event"] == "Draw >= 1"
    app.selectbox[0].select("max")
    assert press(app, "+ given").query_params["event"] == "Draw >= 1 given max >= 1"


@pytest.mark.parametrize(
    ("theta", "event", "shown", "said"),
    [
        ("1:1", "y1 > 0", "over 0.9999999", "over 99.99% · fails about 1 in 2 × 10³⁰¹⁰"),
        ("1:1", "y1 = 0", "5.012373 × 10⁻³⁰¹¹", "about 1 in 2 × 10³⁰¹⁰"),
        ("1:1", "y1 >= 0", "1", "certain"),
        ("1:1", "y1 > n", "0", "impossible"),
        ("1:1:1:1", "y1 > y2 > y3 + 3000", "below 0.0000030", "in none of 1,000,000 draws"),
    ],
)
def test_only_the_impossible_is_0_and_only_the_certain_1(open_page, theta, event, shown, said):
    app = open_page("What_if", n="10000", theta=theta, event=event, tab="Python")
    assert app.metric[0].value == shown
    assert said in words(app)


def test_the_trials_needed_follow_the_target(open_page):
    app = open_page("What_if", theta="70:20:9:1", event="min >= 1", tab="How many trials?")
    assert "n = 299" in words(app)
    assert "n = 459" in words(app.text_input("target").input("99%").run())  # 0.99⁴⁵⁹ < 0.01
    assert "between 0 and 1" in app.text_input("target").input("95").run().error[0].value


def test_the_script_gives_the_answer_with_awkward_names(open_page):
    labels = '"it\'s ""A""",__import__(\'os\'),\\'
    app = open_page("What_if", labels=labels, event="y1 > y2", tab="Python")
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(app.code[0].value, {})
    assert printed.getvalue().startswith("0.515005311963")


@pytest.mark.parametrize(
    "query",
    [
        {"n": "0", "theta": "1", "event": "max = 0"},
        {"n": "5", "theta": "0,1,0", "event": "y1 < y2 given min = 0"},
        {"n": "1e15", "event": "A = 0 or Draw > 5"},
        {"n": "5000", "event": "A > B given Draw = 4996"},
        {"n": "40", "theta": "1:" * 30},
    ],
    ids=range(5),
)
def test_every_tab_copes_with_an_extreme_question(open_page, query):
    for tab in TABS:
        app = open_page("What_if", **query, tab=tab)
        assert app.metric[0].value
        assert not app.warning
