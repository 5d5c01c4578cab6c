import contextlib
import html
import io
import re

import numpy as np
import pytest

from multinom_ui.what_if.page import PAGE
from tests.editing import Visitor


def test_it_opens_on_who_wins():
    words = Visitor("What_if").words
    assert words.startswith("Exact, with independent trials 0.5150053 51.5% · about 1 in 1.9")
    assert "the count of A is more than the count of B" in words


def test_the_ready_questions_have_their_known_answers():
    dice = (np.polynomial.Polynomial([0] + [1 / 6] * 6) ** 10).coef[40:].sum()
    known = [0.51500531, 0.12814684, 0.50729723, 0.39118598, 0.90371954, dice]
    for number, expected in enumerate(known, start=1):
        visitor = Visitor("What_if", n="5").use(f"ready{number}")
        assert visitor.answer == f"{expected:.7g}"
        assert visitor.controls[f"ready{number}"].look == "primary"


def test_a_mistake_is_refused_with_the_likely_name():
    visitor = Visitor("What_if").use("event", "Drow > 3")
    assert "Did you mean “Draw”" in visitor.refusal["message"]
    assert visitor.query == {}


def test_a_question_that_lost_its_category_stays_and_has_no_answer():
    visitor = Visitor("What_if").use("theta2", action="remove")
    assert (visitor.controls["event"].text, visitor.picture.headlines) == ("A > B", ())
    assert "“B” is not a category" in visitor.words


@pytest.mark.parametrize(
    ("theta", "event", "shown", "said"),
    [
        ("1:1", "y1 > 0", "over 0.9999999", "over 99.99% · fails about 1 in 2 × 10³⁰¹⁰"),
        ("1:1", "y1 = 0", "5.012373 × 10⁻³⁰¹¹", "about 1 in 2 × 10³⁰¹⁰"),
        ("1:1", "y1 >= 0", "1", "certain"),
        ("1:1", "y1 > n", "0", "impossible"),
        ("1:1:1:1", "y1 > y2 > y3 + 3000", "below 0.0000030", "in none of 1,000,000 samples"),
    ],
)
def test_only_the_impossible_is_0_and_only_the_certain_1(theta, event, shown, said):
    visitor = Visitor("What_if", n="10000", theta=theta, event=event, tab="Python")
    assert visitor.answer == shown
    assert said in visitor.words


def test_the_trials_needed_follow_the_target():
    visitor = Visitor("What_if", theta="70:20:9:1", event="min >= 1", tab="How many trials?")
    assert visitor.answer == "n = 299"
    assert visitor.use("target", "99%").answer == "n = 459"  # 0.99⁴⁵⁹ < 0.01
    assert "between 0 and 1" in visitor.use("target", "95").refusal["message"]


def test_the_script_gives_the_answer_with_awkward_names():
    labels = '"it\'s ""A""",__import__(\'os\'),\\'
    notes = Visitor("What_if", labels=labels, event="y1 > y2", tab="Python").picture.notes
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(html.unescape(re.search("(?s).*<code>(.*)</code>", str(notes))[1]), {})
    assert printed.getvalue().startswith("0.515005311963")


@pytest.mark.parametrize(
    "query",
    [
        {"n": "0", "theta": "1", "event": "max = 0"},
        {"n": "5", "theta": "0,1,0", "event": "y1 < y2 given min = 0"},
        {"n": "1e15", "event": "A = 0 or Draw > 5"},
        {"n": "5000", "event": "A > B given Draw = 4996"},
        {"n": "40", "theta": "30 equal"},
        {"n": "0", "urn": "1", "event": "max = 0"},
        {"n": "7", "urn": "0,7,0", "event": "y1 < y2 given min = 0"},
        {"n": "999999990", "urn": "999999994,5", "event": "y2 >= 5"},
    ],
    ids=range(8),
)
def test_every_view_answers_an_extreme_question(query):
    for tab in PAGE.views:
        visitor = Visitor("What_if", **query, tab=tab)
        assert not visitor.problems
        assert 'class="headline"' in visitor.ask()["picture"]["head"], (tab, visitor.words)
