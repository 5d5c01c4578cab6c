"""Urns, quantities and waits, as a visitor meets them."""

import pytest
from scipy import stats

from tests.editing import Visitor

HAND = {"urn": "4,48", "n": "5", "labels": "Ace,Other", "event": "Ace >= 2"}
DEALT, PUT_BACK = stats.hypergeom.sf(1, 52, 4, 5), stats.binom.sf(1, 5, 1 / 13)


def answers(visitor):
    return {each.label: float(each.value) for each in visitor.picture.headlines}


def test_the_ready_question_on_cards_shows_both_answers_under_their_assumptions():
    visitor = Visitor("What_if").use("ready7")
    expected = {
        "Exact, without replacement from 52": DEALT,
        "Exact, with independent trials": PUT_BACK,
    }
    assert answers(visitor) == pytest.approx(expected)
    assert float(visitor.answer) == pytest.approx(DEALT)
    assert visitor.controls["ready7"].look == "primary"
    assert "urn" not in visitor.use("ready1").query


def test_the_size_of_the_deck_is_asked_for():
    visitor = Visitor("What_if", n="5", theta="4/52, rest", event="y1 >= 2")
    assert answers(visitor) == pytest.approx({"Exact, with independent trials": PUT_BACK})
    assert float(visitor.use("replace", "52").answer) == pytest.approx(DEALT)


def test_an_urn_survives_the_way_there_and_back_but_not_a_new_theta():
    visitor = Visitor("What_if", **HAND | {"urn": "8,96"}).use("replace")
    assert float(visitor.answer) == pytest.approx(PUT_BACK)
    assert visitor.use("replace").query["urn"] == "8,96"
    assert "urn" not in visitor.use("replace").use("theta1", "0.5").query
    assert visitor.use("replace", "10").link.distribution.balls == (5, 5)


@pytest.mark.parametrize(
    ("typed", "message"), [("52", "such as 21, 18, 13"), ("4, 3, 2", "With 9 in the urn")]
)
def test_an_urn_that_would_change_theta_or_n_unasked_is_refused(typed, message):
    assert message in Visitor("What_if").use("replace", typed).refusal["message"]


def test_a_bare_link_asks_about_the_urns_likeliest_outcome():
    visitor = Visitor("What_if", urn="4,48", n="5")
    assert float(visitor.answer) == pytest.approx(stats.hypergeom.pmf(0, 52, 4, 5))
    assert Visitor("What_if", urn="2,3").link.distribution.n == 5


@pytest.mark.parametrize(
    ("urn", "message"),
    [("2,2", "With 4 in the urn"), ("0.4,0.6", "whole number"), ("1,000,000", "no commas")],
)
def test_a_bad_urn_in_a_link_is_reported(urn, message):
    (problem,) = Visitor("What_if", urn=urn, n="5").problems
    assert message in problem


def test_the_sliders_count_balls_and_n_stays_within_the_urn():
    visitor = Visitor("What_if", **HAND)
    assert visitor.controls["n"].stops[-1] == 52
    assert "from 0 to 52" in visitor.use("n", "53").refusal["message"]
    assert float(visitor.use("theta1", "8").answer) == pytest.approx(
        stats.hypergeom.sf(1, 56, 8, 5)
    )
    assert visitor.use("urn", "3, 1").link.distribution.n == 4
    assert visitor.use("add").use("theta2", action="remove").link.distribution.balls == (3, 2)
    assert visitor.use("theta1", "King", action="rename").query["event"] == "King >= 2"
    assert visitor.link.distribution.balls == (3, 2)


def test_the_triangle_shades_the_urns_own_pmf():
    table = dict(Visitor("What_if", urn="3,4,5", n="6").picture.chart.table())
    outcomes = list(zip(table["y1"], table["y2"], table["y3"], strict=True))
    expected = stats.multivariate_hypergeom.pmf(outcomes, [3, 4, 5], 6)
    assert table["probability"] == pytest.approx(expected)


def test_the_curves_of_an_urn_are_hypergeometric_beside_binomial():
    table = dict(Visitor("What_if", **HAND, tab="How many trials?").picture.chart.table())
    assert table["probability"] == pytest.approx(stats.hypergeom.sf(1, 52, 4, table["trials n"]))
    assert table["with replacement"] == pytest.approx(stats.binom.sf(1, table["trials n"], 1 / 13))
    table = dict(Visitor("What_if", **HAND, tab="Change one θ").picture.chart.table())
    aces = (52 * table["θ of Ace"]).round()
    assert table["probability"] == pytest.approx(stats.hypergeom.sf(1, 52, aces, 5))


def test_the_mean_wait_stands_second_and_only_for_an_event_that_lasts():
    needed, wait, _ = Visitor("What_if", **HAND, tab="How many trials?").picture.headlines
    assert (needed.value, wait.value) == ("n = 39", "21.2 trials")  # 2 × 53/5
    assert wait.remark == "if put back, 26 trials"
    assert needed.label.startswith("Without replacement")
    assert "wait" not in Visitor("What_if", tab="How many trials?").words


def test_a_quantity_gives_its_distribution_mean_and_sd():
    visitor = Visitor("What_if", n="2", theta="6 equal").use("event", "sum")
    assert (visitor.answer, visitor.picture.headlines[0].remark) == ("mean 7", "SD 2.415")
    bars = dict(visitor.picture.chart.table())["probability"]
    assert 36 * bars == pytest.approx([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1])
    assert "holds the answer" in visitor.set(tab="Check by simulation").words
    assert "as in “sum >= 3”" in visitor.set(tab="How many trials?").words


def test_other_pages_take_the_shares_of_an_urn_and_explain_a_quantity():
    carried = Visitor("What_if", **HAND).ask()["about"]["model"]
    simulation = Visitor("Simulation")
    simulation.address = carried
    assert float(simulation.picture.headlines[1].value) == pytest.approx(PUT_BACK)
    assert "with independent trials" in simulation.picture.headlines[1].label
    assert "“A - B” is a number, not an event" in Visitor("Simulation", event="A - B").words
    assert Visitor("Distribution", event="A - B").picture.chart


def test_a_largest_count_that_cannot_be_leads_on_to_the_highest_roll():
    visitor = Visitor("What_if", n="2", theta="6 equal", event="max = 6")
    assert "write highest or lowest" in visitor.words
    assert float(visitor.use("event", "highest = 6").answer) == pytest.approx(11 / 36)


def test_a_lone_number_for_theta_is_a_question_that_one_click_answers():
    visitor = Visitor("What_if").use("theta", "52")
    chosen = visitor.refusal["remedies"][:1]
    assert len(visitor.use("theta", "52", remedies=chosen).link.distribution.theta) == 52
