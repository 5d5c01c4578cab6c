import json

import pytest

from tests.ui.test_cli import multinom

CHESS = "--theta", "0.4,0.35,0.25", "--labels", "A,B,Draw"


def test_it_prints_the_answer_and_the_event_as_understood():
    printed = multinom("prob", "-n", "12", *CHESS, "-B + A > 0").stdout
    assert "A is more than 0) = 0.515005" in printed
    assert "Exact" in printed


@pytest.mark.parametrize(("event", "value"), [("A = B", 0.12814683669891822), ("A > 12", 0)])
def test_json_is_named_as_the_answers_attributes(event, value):
    printed = multinom("prob", "-n", "12", *CHESS, event, "--json").stdout
    answer = json.loads(printed, parse_constant=pytest.fail)
    assert (answer["value"], answer["method"]) == (pytest.approx(value), "exact")


def test_a_target_gives_the_trials_needed():
    assert (
        "n = 299" in multinom("prob", "--theta", "70:20:9:1", "--target", "0.95", "min>=1").stdout
    )


def test_bad_input_prints_one_message_and_exits_with_2():
    done = multinom("prob", "-n", "12", *CHESS, "Drow > 3")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "Did you mean “Draw”" in done.stderr


def test_an_ambiguous_event_prints_each_reading_with_the_text_that_asks_it():
    done = multinom(
        "prob", "-n", "4", "--theta", "1:1", "--labels", "One,Six", "Six is at least one"
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.splitlines()[1:] == [
        "If you mean that the count of Six is at least the count of One, write: Six >= One",
        "If you mean that the count of Six is at least 1, write: Six >= 1",
    ]


def test_an_urn_prints_both_answers_and_its_own_as_json():
    arguments = "prob", "--urn", "4,48", "-n", "5", "--labels", "Ace,Other", "Ace >= 2"
    lines = multinom(*arguments).stdout.splitlines()
    assert [line.split()[-1] for line in lines] == [
        "0.04168437",
        "replacement",
        "0.05058269",
        "trials",
    ]
    assert json.loads(multinom(*arguments, "--json").stdout)["value"] == pytest.approx(0.041684366)


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (["--urn", "10x5", "--target", "0.9", "each >= 1"], "n = 15: 0.911332378"),
        (["--theta", "52 equal", "--wait", "min >= 1"], "235.978285 trials"),
        (["--theta", "1/365 x 365", "-n", "23", "distinct"], "= 22.31996"),
        (["--theta", "52", "-n", "5", "max >= 2"], "write “52 equal”"),
        (["--theta", "1:1", "--urn", "1,1", "-n", "1", "max"], "either --theta"),
        (["--theta", "1:1", "--wait", "-n", "1", "max"], "either -n"),
    ],
)
def test_waits_means_and_questions(arguments, printed):
    done = multinom("prob", *arguments)
    assert printed in done.stdout + done.stderr
