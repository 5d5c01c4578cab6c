"""`multinom fit FILE`, on files as people save them and on files that a guess would misread."""

import json
import math
import re
import shlex

import pytest
from click.testing import CliRunner

from multinom_core import InputError, read_table
from multinom_ui.cli import commands
from tests.helpers import ROOT

SAVED, TRICKY = ROOT / "tests" / "files" / "saved", ROOT / "tests" / "files" / "tricky"
PEOPLE = 120, pytest.approx(-109.660866)


def printed(file, options=""):
    arguments = ["fit", str(file), *shlex.split(options)]
    return CliRunner().invoke(commands, arguments, catch_exceptions=False).stdout


def fit(file, options=""):
    result = json.loads(printed(file, options + " --json"))
    rows = result["coefficients"]
    result["categories"] = [result["reference"], *dict.fromkeys(row["category"] for row in rows)]
    result["slopes"] = [row for row in rows if row["term"] != "Intercept"]
    return result | {"notes": " ".join(result["notes"])}


def refusal(file, options=""):
    with pytest.raises(InputError) as refused:
        printed(file, options)
    return str(refused.value)


def size(result):
    return result["observations"], result["log_likelihood"]


@pytest.mark.parametrize(
    ("name", "categories", "note"),
    [
        ("clean.csv", "bus car walk", ""),
        ("one-row-each.csv", "bus car walk", ""),
        ("wide.csv", "bus car walk", ""),
        ("wide-with-totals.csv", "bus car walk", "1 row of totals.*column “Total”"),
        ("windows-semicolons.csv", "bus métro vélo", "decimal comma"),
        *((name, "bus car walk", "") for name in ("utf16-tabs.txt", "aligned.dat", "years.csv")),
        *((name, "bus car walk", "") for name in ("text-named.xls", "title-rows.xlsx")),
        *((name, "bus car walk", "") for name in ("labelled.sav", "labelled.dta")),
        ("case-and-spaces.csv", "bus car walk", "merged: “Bus”.*--read no-merge"),
        ("genotypes.csv", "AA Aa aa", "kept apart.*--read merge"),
        ("none-is-a-label.csv", "bus None walk", ""),
        ("missing-cells.csv", "bus car walk", "6 rows.*“mode”.*“distance”"),
        ("awkward-headers.csv", "bus car walk", r"How do you \*usually\* travel\?"),
        ("unused-category.csv", "bus car walk", "no cases: “tram”"),
        ("collinear.csv", "bus car walk", "“metres”"),
    ],
)
def test_every_form_gives_the_right_fit(name, categories, note):
    result = fit(SAVED / name)
    assert result["categories"] == categories.split()
    assert [row["estimate"] for row in result["slopes"]] == pytest.approx(
        [math.log(4), math.log(6)]
    )
    assert [row["se"] for row in result["slopes"]] == pytest.approx([0.821584, 0.795822], abs=1e-6)
    assert size(result) == (44, pytest.approx(-45.068118))
    assert re.search(note, result["notes"])


def test_markup_stays_as_typed():
    result = fit(SAVED / "markup-labels.csv")
    assert {"$5-$10 **bus**", "=1+1"} < set(result["categories"])
    assert size(result) == (44, pytest.approx(-45.068118))


def test_merging_can_be_turned_off():
    assert len(fit(SAVED / "case-and-spaces.csv", "--keep-case")["categories"]) > 3


@pytest.mark.parametrize(
    ("name", "options", "cause", "estimates"),
    [
        (
            "zero-cell.csv",
            "--baseline distance near",
            "“far”",
            [-0.646627, 1.282616, -0.646627, -1.550597],
        ),
        ("separated.csv", "", "“x” separates", [-3.570412, 1.023925, -10.239251, 2.047850]),
    ],
)
def test_separation_is_named_and_gets_firths_fit(name, options, cause, estimates):
    result = fit(SAVED / name, options)
    assert cause in result["notes"]
    assert [row["estimate"] for row in result["coefficients"]] == pytest.approx(estimates, abs=1e-5)


@pytest.mark.parametrize(
    ("file", "options", "cause"),
    [
        (
            SAVED / "collinear.csv",
            "--predictor distance --predictor metres",
            "metres.*distance|distance.*metres",
        ),
        (SAVED / "typo-in-number.csv", "", r"“about 2” in data row \d+"),
        (SAVED / "negative-count.csv", "", "“-5” in data row 3"),
        (SAVED / "one-category.csv", "", "Every case is “bus”"),
        (TRICKY / "sampling-weights.csv", "--response mode --weights weight", "sampling weights"),
        (TRICKY / "people.csv", "--only region East", "no “East”.*“North”"),
        (TRICKY / "people.csv", "--correct 121 age 3", "no cell in data row 121"),
    ],
)
def test_a_fault_is_named(file, options, cause):
    assert re.search(cause, refusal(file, options))


@pytest.mark.parametrize(
    ("name", "cases", "categories"),
    [
        ("combined-arm.csv", 110, 2),
        ("car-share.csv", 142, 3),
        ("shifts.csv", 142, 3),
        ("scores.csv", 120, 3),
        ("crosstab-margins.txt", 120, 3),
        ("ftable.txt", 120, 3),
    ],
)
def test_what_is_certain_needs_no_question(name, cases, categories):
    result = fit(TRICKY / name)
    assert (result["observations"], len(result["categories"])) == (cases, categories)
    assert ("“region”" in result["fitted"]) == name.endswith(".txt")


@pytest.mark.parametrize("name", ["people.csv", "three-headers.csv", "line-breaks.csv"])
def test_an_export_gives_the_clean_result(name):
    assert size(fit(TRICKY / name)) == PEOPLE


@pytest.mark.parametrize(
    ("name", "cause", "answer", "cases", "log_likelihood"),
    [
        ("half-count.csv", "“6.5” in data row 2", "--correct 2 car 6", 66, None),
        ("total-disagrees.csv", "“car” in data row 4 is 19, .* 79", "--correct 2 car 6", 66, None),
        ("total-disagrees.csv", "adds up to 79", "--read total", 126, None),
        ("exposed.csv", "Is “Larvae treated” each row's", "--trials 'Larvae treated'", 249, None),
        ("yes-no.csv", "Is “n” each row's number of cases", "--trials n", 58, None),
        ("yes-no.csv", "or one of the categories", "--read category=n", 88, None),
        ("frequency-answer.csv", "“frequency”", "--read cases", 120, None),
        ("na-region.csv", "is “NA” a label", "--read labels=region", 120, -109.660866),
        ("none-dose.csv", "“None” in data row 1", "--categorical Dose", 91, None),
        ("missing-codes.csv", "“999”.*missing", "--read codes=age", 114, -102.781772),
        ("versions.csv", "“3.1” and “3.10”", "--categorical version", 154, None),
        ("question-row.csv", "Where do you live", "--header-row 1", 120, -123.292683),
        (
            "short-western.csv",
            r"vélo.*--encoding Windows-1252",
            "--encoding Windows-1252",
            101,
            None,
        ),
    ],
)
def test_a_question_names_its_cause_and_the_option_that_answers_it(
    name, cause, answer, cases, log_likelihood
):
    message = refusal(TRICKY / name)
    assert all(re.search(part, message) for part in cause.split(".*"))
    assert " ".join(answer.split()[:2]) in message.replace("ROW", "2")
    result = fit(TRICKY / name, answer)
    assert result["observations"] == cases
    assert log_likelihood is None or result["log_likelihood"] == pytest.approx(log_likelihood)


def test_the_number_of_cases_is_asked_about_even_if_the_response_is_given():
    assert "--trials n" in refusal(TRICKY / "yes-no.csv", "--response y --response n")
    assert fit(TRICKY / "yes-no.csv", "--response y --response n --trials n")["observations"] == 58
    (slope,) = fit(TRICKY / "exposed.csv", "--trials 'Larvae treated'")["slopes"]
    assert slope["estimate"] == pytest.approx(1.089505)


@pytest.mark.parametrize("code", ["999", "-9", "-99"])
def test_a_code_for_missing_stops_only_a_model_that_uses_its_column(code, tmp_path):
    (file := tmp_path / "a.csv").write_text(
        (TRICKY / "missing-codes.csv").read_text().replace("999", code)
    )
    assert f"“{code}”" in refusal(file)
    assert size(fit(file, f"--missing {code}")) == (114, pytest.approx(-102.781772))
    assert fit(file, "--response mode --predictor region")["observations"] == 120


def test_clean_columns_are_read_as_written():
    header, *rows = (
        line.split(",") for line in (TRICKY / "baseline-column.csv").read_text().split()
    )
    frame = read_table(TRICKY / "baseline-column.csv").frame
    assert (list(frame), frame.astype(str).to_numpy().tolist()) == (header, rows)
    frame = read_table(TRICKY / "versions.csv", categorical=["version"]).frame
    assert frame["version"].tolist() == ["3.1", "3.2", "3.10", "3.11"]
    assert frame["drive"].tolist() == ["2WD", "4WD"] * 2


def test_a_column_that_is_passed_over_is_named_with_the_reason(tmp_path):
    assert re.search("“region”.*“<b>South</b>”", fit(TRICKY / "stray-label.csv")["notes"])
    assert "“weight” (perhaps sampling weights" in fit(TRICKY / "sampling-weights.csv")["notes"]
    (file := tmp_path / "a.csv").write_text(
        (TRICKY / "people.csv").read_text().replace("59", "inf", 1)
    )
    assert "“inf” in data row 3" in refusal(file)


def test_the_first_line_says_what_was_fitted():
    rows = [line.split(",")[1] for line in (TRICKY / "people.csv").read_text().split()]
    cases = rows.count("North") + rows.count("West")
    first = printed(TRICKY / "people.csv", "--only region North --only region West").splitlines()[0]
    assert first == (
        f"Fitted {cases} cases in {cases} rows: “mode” (“Bus”, “Car” and “Walk”), "
        "explained by “age” as numbers, “region” as 2 categories."
    )
