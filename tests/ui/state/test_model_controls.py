import pytest

from tests.editing import Visitor


def test_typed_values_change_the_answer_and_the_address():
    visitor = Visitor("Distribution").use("n", "6").use("theta", "2/3, 1/3, 0")
    assert float(visitor.use("outcome", "3 3 0").answer) == pytest.approx(160 / 729)
    assert (visitor.query["theta"], visitor.query["event"]) == ("2/3,1/3,0", "(3,3,0)")


@pytest.mark.parametrize(("typed", "value"), [("1/6", 1 / 6), ("1e-6", 1e-6), ("12.345%", 0.12345)])
def test_one_typed_probability_is_not_rounded(typed, value):
    theta = Visitor("Distribution").use("theta1", typed).link.model.distribution.theta
    assert theta == pytest.approx([value, (1 - value) * 7 / 12, (1 - value) * 5 / 12], rel=1e-12)


def test_a_probability_above_one_is_refused_as_such():
    assert "between 0 and 1, not 40" in Visitor("Trials").use("theta1", "40").refusal["message"]


def test_a_theta_with_another_sum_is_explained_and_scaled_in_one_click():
    visitor = Visitor("Distribution", n="20", seed="5").use("theta", "0.5, 0.5, 0.25")
    assert "adds up to 1.25" in visitor.refusal["message"]
    assert visitor.query == {"n": "20", "seed": "5"}
    visitor.use("theta", "0.5, 0.5, 0.25", remedies=visitor.refusal["remedies"])
    assert visitor.query.items() >= {"n": "20", "theta": "0.4,0.4,0.2", "seed": "5"}.items()


@pytest.mark.parametrize(("path", "name"), [("Distribution", "outcome"), ("What_if", "event")])
def test_an_outcome_with_another_total_offers_to_change_n(path, name):
    visitor = Visitor(path).use(name, "(7, 2, 2)")
    assert "add up to 11, not 12" in visitor.refusal["message"]
    visitor.use(name, "(7, 2, 2)", remedies=["Set n to 11"])
    assert (visitor.query["n"], visitor.query["event"]) == ("11", "(7,2,2)")


def test_a_question_with_two_meanings_has_a_button_for_each():
    die = {"n": "4", "theta": "1:1:1:1:1:1", "labels": "One,Two,Three,Four,Five,Six"}
    answers = {
        Visitor("What_if", **die).use("event", "Six is at least one").use(name).answer
        for name in ("reading0", "reading1")
    }
    assert len(answers) == 2
    assert f"{1 - (5 / 6) ** 4:.7g}" in answers


def test_past_sixty_categories_the_rest_are_typed():
    controls = Visitor("Distribution", theta="70 equal").controls
    assert ("theta60" in controls, "theta61" in controls) == (True, False)
    assert not controls["theta"].folded
