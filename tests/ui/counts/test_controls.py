"""Typing, pasting and dragging, through the route."""

import pytest

from multinom_ui.counts.examples import EXAMPLES
from multinom_ui.state.controls import Button
from tests.editing import Visitor

PEAS = "Kind\tObserved\tExpected\nRY\t315\t312.75\nRG\t108\t104.25\nWY\t101\t104.25\nWG\t32\t34.75"
GENOTYPES = "Red: 50, White: 10, Pink: 40"


def at(**query):
    return Visitor("Test_counts", **query)


def remark(user, text, *remedies):
    return user.ask(control="counts", value=text, remedies=list(remedies))["remark"]


def press(user, label):
    (button,) = (b for b in user.controls.values() if isinstance(b, Button) and b.label == label)
    return user.use(button.name)


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("28\t42\t80", "28, 42, 80"),
        ("flu\ncold\nflu\ncold\nflu", "cold: 2, flu: 3"),
        ("Ward\tNurse\tCases\nA\tAnn\t5\nB\tBo\t7", "A: 5, B: 7"),
        (
            "Ann's trial\nArm\tWell\tIll\nDrug\t9\t1\nNone\t4\t6",
            "Group, Well, Ill\nDrug, 9, 1\nNone, 4, 6",
        ),
        ("Patient\tDiagnosis\nAnn\tflu\nBo\tcold", None),
        ("Ann's answers\nyes\nno\nyes", None),
    ],
)
def test_only_what_was_understood_goes_in_the_address(text, understood):
    user = at().use("counts", text)
    assert user.query == ({"counts": understood} if understood else {})
    assert bool(user.refusal) == (understood is None)
    assert (user.use("reset").query, user.answer) == ({}, "0.0203")


def test_an_answer_about_a_private_column_stays_out_of_the_address():
    user = at().use("counts", "Ann's answers\nyes\nno\nyes", remedies=["A heading"])
    assert user.query == {"counts": "no: 1, yes: 2"}


def test_the_user_is_told_how_the_text_was_read():
    user = at()
    assert "Skipped the total, 1,607." in remark(user, "x\t1,469\ny\t138\nTotal\t1,607")["message"]
    assert user.controls["read"].text == "Read as y = (1469, 138), n = 1,607."


def test_one_click_settles_digits_as_observations_and_another_undoes_it():
    user, digits = at(), "1 2 2 1 3 3 1 1"
    assert user.use("counts", digits).refusal["remedies"] == ["Counts", "Observations"]
    assert remark(user, digits, "Observations")["remedies"] == ["Counts"]
    assert user.query == {"counts": "1: 4, 2: 2, 3: 2"}
    user.use("counts", digits, remedies=["Observations", "Counts"])
    assert user.controls["read"].text.endswith("n = 14.")
    assert user.use("counts", "1 2 2 1 3 3 1 2").refusal  # the answer was for the other text


def test_an_answer_in_a_link_does_not_outlive_its_text():
    user = at(counts="1 2 2 6 1 4 2 3 5", read="observations").use("counts", "5, 8, 9, 8, 7, 3")
    assert user.controls["read"].text.endswith("n = 40.")


def test_an_answer_can_lead_to_another_question():
    user, rolls = at(), "1 2 3 4 5 1 2 3 1"
    assert "Count as 0" in user.use("counts", rolls, remedies=["Observations"]).refusal["remedies"]
    user.use("counts", rolls, remedies=["Observations", "Count as 0"])
    assert user.query["counts"].endswith("5: 1, 6: 0")


@pytest.mark.parametrize("start", ["A suspect die", "Hardy–Weinberg", "A poll", "Mendel's peas"])
def test_a_pasted_hypothesis_is_tested_linked_and_gone_with_its_table(start):
    user = at(**EXAMPLES[start].parameters | {"tab": "Table"}).use("counts", PEAS)
    assert user.answer == "0.927"
    assert user.use("counts", "9, 1").answer == "0.0215"  # 22/1024


def test_a_pasted_hypothesis_outlasts_a_change_to_one_of_its_counts():
    user = at().use("counts", PEAS).use("count1", "300")
    assert user.controls["theta"].text == "θ = (0.5625, 0.1875, 0.1875, 0.0625)"
    user.use("counts", user.controls["counts"].text.replace("300", "315"))
    assert user.answer == "0.927"


def test_a_linked_table_gives_way_to_a_chosen_hypothesis():
    user = at(counts=PEAS)
    assert (user.answer, user.link.hypothesis) == ("0.927", "pasted")
    user.go(lambda link: link.with_hypothesis("equal"))
    assert "against equal shares" in user.use("counts", PEAS.replace("315", "316")).words


def test_an_examples_hypothesis_stays_while_the_counts_fit_it():
    peas = EXAMPLES["Mendel's peas"].parameters
    assert at(**peas).use("counts", "9, 3, 3, 1").answer == "1"
    assert at(**peas).use("counts", "9, 1").query == {"counts": "9, 1"}


def test_counts_and_their_hypothesis_can_be_typed_in_either_order():
    start = {"counts": "5, 6", "ratios": "1:2"}
    one = at(**start).use("counts", "9, 3, 1").use("ratios", "9:3:1")
    other = at(**start).use("ratios", "9:3:1").use("counts", "9, 3, 1")
    assert one.answer == other.answer == "1"


def test_bare_counts_do_not_keep_the_labels_of_their_hypothesis():
    user = at(ratios="H: 1, T: 1").use("counts", "7, 3").use("count1", "9")
    assert (user.query["counts"], user.controls["count1"].label) == ("9, 3", "H")


def test_a_link_whose_text_raises_a_question_offers_its_answers():
    user = at(counts=GENOTYPES, against="hardy-weinberg")
    assert not user.picture.headlines
    assert user.controls["asked"].text == "Which is the heterozygote?"
    assert (press(user, "Pink").answer, user.query["read"]) == ("0.637", "heterozygote3")
    assert press(user, "White").query["read"] == "heterozygote2"
    assert user.use("counts", "AA: 50, Aa: 40, aa: 10").answer == "0.637"
    assert "read" not in user.query


def test_observed_genotypes_can_be_pasted_before_the_hypothesis_is_chosen():
    user = at().use("counts", "AG GA " * 20 + "AA " * 50 + "GG " * 10)
    assert user.go(lambda link: link.with_hypothesis("hardy-weinberg")).answer == "0.637"


def test_a_leftover_hypothesis_is_dropped_with_one_click():
    user = at(counts="1,4,0", ratios="9:3:3:1")
    assert "count1" in user.controls
    assert press(user, "Test against equal shares").answer == "0.136"


def test_a_slider_keeps_the_reading_of_a_released_link():
    user = at(counts="1 2 2 1 3 3 1 1", read="observations").use("count3", "9")
    assert user.query == {"counts": "1: 4, 2: 2, 3: 9"}


def test_the_last_count_cannot_be_dragged_to_nothing():
    user = at(counts="H: 9, T: 0")
    assert (user.controls["count1"].low, user.controls["count2"].low) == (1, 0)
    assert "from 1 to" in user.use("count1", "0").refusal["message"]


def test_the_chosen_pair_follows_its_categories():
    user = at(counts="A: 9, B: 5, C: 2", tab="Lead").use("count3", "20")
    assert "“A” leads “B”" in user.words
    assert "“A” leads “B”" in user.use("counts", "C: 20, B: 5, A: 9").words
    assert "first" not in user.use("counts", "X: 1, Y: 2, Z: 4").query


@pytest.mark.parametrize("name", ["against", "stat", "alpha", "fitted", "first", "target"])
def test_a_bad_parameter_is_named(name):
    user = at(**{name: "nonsense"})
    assert f"{name} = “nonsense”" in user.problems[0]
    assert user.answer == "0.0203"
