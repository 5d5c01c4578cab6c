import pytest

from multinom_ui.course import page_at
from tests.editing import Visitor

EXTREMES = [
    {"n": "0"},
    {"theta": "1"},
    {"theta": "0,1"},
    {"theta": "0,1,0", "event": "(1,1,10)"},
    {"n": "1e15", "theta": "0.5,0.5,1e-27"},
    {"theta": "0.123456789,0.876543211"},
    {"theta": "0.99999999,0.000000005,0.000000005"},
    {"n": "1e6", "theta": "40 equal"},
]
FOUR = {"theta": "1:2:3:4", "labels": "A,B,C,D"}


def test_it_opens_on_the_chess_match():
    visitor = Visitor("Distribution")
    assert visitor.words.startswith("P(7, 2, 3) 0.02483712")
    for part in "12!7!2!3!", "0.47", "0.352", "0.253", "7920":  # powers follow their bases
        assert part in visitor.words.replace(" ", "")


@pytest.mark.parametrize("path", ["Trials", "Distribution"])
@pytest.mark.parametrize("query", EXTREMES, ids=range(len(EXTREMES)))
def test_every_view_copes_with_an_extreme_model(path, query):
    for view in page_at(path).views:
        visitor = Visitor(path, **query, tab=view)
        picture = visitor.ask()["picture"]
        assert picture["head"] or picture["notes"]
        assert "nan" not in visitor.words.split()


def test_fixing_a_count_gives_the_conditional_probability():
    visitor = Visitor("Distribution", tab="Fix a count")
    assert "n = 9 and θ = (8/15, 7/15)" in visitor.words
    assert visitor.answer == "0.09622926"
    assert "given Draw = 5" in visitor.use("count", "5").words


def test_merging_gives_the_marginal_and_can_become_the_model():
    visitor = Visitor("Distribution", tab="Merge")
    assert visitor.answer == "0.1009024"
    assert visitor.use("adopt").query["labels"] == "A,B + Draw"


def test_the_opening_merger_outlasts_a_move_and_a_new_category():
    assert Visitor("Distribution", tab="Merge").use("theta1", "0.5").use("add").link.merge == (1, 2)


def test_tied_modes_are_listed():
    words = Visitor("Distribution", n="3", theta="1:1", tab="Mean and covariance").words
    assert "2 modes tie, each with probability 0.375: (2, 1), (1, 2)" in words


def test_a_setting_follows_its_category_or_is_cleared():
    query = {**FOUR, "first": "4", "second": "3", "fix": "2", "merge": "2,4", "pin": "3;1:1:1:1"}
    link = Visitor("Distribution", **query).use("theta1", action="remove").link
    assert (link.first, link.second, link.fix, link.merge, link.pin) == (2, 1, 0, (0, 2), None)
    renamed = Visitor("Distribution", **query).use("theta2", "Bee", action="rename").link
    assert (renamed.fix, renamed.merge, renamed.pin.n) == (1, (1, 3), 3)


def test_a_setting_that_the_user_makes_void_goes_quietly():
    visitor = Visitor("Distribution", theta="1:1:1:1", fix="4").use("theta", "1:1:2")
    assert not visitor.problems
    assert "fix" not in visitor.query


def test_an_outcome_is_marked_beside_a_question_and_goes_when_n_changes():
    visitor = Visitor("Distribution", event="A > B").use("outcome", "7 2 3")
    assert (visitor.query["event"], visitor.query["outcome"]) == ("A > B", "(7,2,3)")
    assert visitor.use("theta1", "0.4").answer == "0.02483712"
    assert "outcome" not in visitor.use("n", "13").query
