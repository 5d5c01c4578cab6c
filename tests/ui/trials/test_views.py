import pytest

from multinom_core.trials import draw_trials
from tests.editing import Visitor
from tests.helpers import CHESS


def test_trials_add_up_and_clear():
    visitor = Visitor("Trials").use("add10")
    assert f"22 trials y = {tuple(draw_trials(CHESS, 22, 999).counts().tolist())}" in visitor.words
    assert "One trial is a Multinoulli" in visitor.use("clear").use("add1").words


def test_only_a_press_makes_trials_fall():
    visitor = Visitor("Trials")
    assert visitor.ask(control="add10")["picture"]["chart"]["frames"]
    assert not visitor.ask(control="theta1", value="0.5")["picture"]["chart"]["frames"]


@pytest.mark.parametrize(
    ("n", "theta", "name"),
    [("1", "1:1", "Bernoulli"), ("5", "1:1", "Binomial"), ("1", "1:1:1", "Multinoulli")],
)
def test_the_map_marks_the_model(n, theta, name):
    assert f'aria-current="true">{name}<' in Visitor("Trials", n=n, theta=theta).picture.notes


def test_four_games_have_twelve_orderings():
    visitor = Visitor("Trials", tab="Why the coefficient?")
    assert visitor.answer == "12 orderings"
    assert visitor.picture.notes.count("<li>") == 12
    assert "0.168" in visitor.words  # 12 · 0.4² · 0.35 · 0.25


def test_smoothing_rescues_a_text_with_an_unseen_word(open_page):
    query = {"tab": "Words", "text": "a a b", "score": "a c"}
    assert Visitor("Trials", **query).answer == "0"
    app = open_page("Trials", **query).segmented_control("smoothing").set_value(1).run()
    assert Visitor("Trials", **app.query_params).answer == "0.1667"


def test_a_texts_theta_becomes_the_model():
    query = Visitor("Trials", tab="Words", text="a a b").use("adopt").query
    assert (query["theta"], query["labels"], "tab" in query) == ("2/3,1/3", "a,b", False)
