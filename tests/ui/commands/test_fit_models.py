"""`multinom fit`'s options for shaping, comparing, predicting and handing over."""

import json
import runpy

import pytest

from tests.helpers import DATA
from tests.ui.commands.test_fit_files import printed, refusal

CARS, HOUSING, MINERS = (DATA / f"{name}.csv" for name in ("cars", "housing", "pneumoconiosis"))


def found(file, options):
    return json.loads(printed(file, options + " --json"), parse_constant=pytest.fail)


@pytest.mark.parametrize(
    ("file", "options", "deviance"),
    [
        (MINERS, "--log exposure.time", 5.3473817),
        (MINERS, "--quadratic exposure.time", 6.6554502),
        (CARS, "--score age", 5.3368359),
    ],
)
def test_a_predictor_is_transformed(file, options, deviance):
    assert found(file, options)["deviance"] == pytest.approx(deviance)


def test_proportional_odds_needs_an_order_and_states_its_sign():
    assert "needs the order of “Sat”" in refusal(HOUSING, "--response Sat --weights Freq --ordinal")
    options = "--response Sat --weights Freq --ordinal --order Sat 'Low, Medium,High'"
    options += " --predictor Infl --predictor Type --predictor Cont"
    result = found(HOUSING, options)
    assert (result["aic"], result["nominal_aic"]) == pytest.approx((3495.149, 3498.084), abs=1e-3)
    assert list(result["cut_points"]) == ["Low|Medium", "Medium|High"]
    assert "a positive β moves cases up the scale" in printed(HOUSING, options + " --tests")


def test_dropped_terms_are_tested_together():
    test = found(CARS, "--drop age --drop sex")["drop_test"]
    assert (test["statistic"], test["df"]) == pytest.approx((77.841851, 6))
    assert "χ² is 6.505 on 2 df" in printed(CARS, "--drop sex")
    assert "“colour” is not a term of the model" in refusal(CARS, "--drop colour")


def test_levels_are_kept_merged_and_tabulated():
    options = "--only sex women --merge response 'important,very important' --crosstab age"
    table = found(CARS, options)["cross_tables"]["age"]
    assert table["counts"]["18-23"] == {"no or little": 26, "important + very important": 19}
    assert "26 (57.8%)" in printed(CARS, options)


def test_new_cases_are_predicted(tmp_path):
    (new := tmp_path / "new.csv").write_text("age,sex\nover 40,women\n24-40,\n")
    first, second = found(CARS, f"--predict '{new}'")["predictions"]
    assert first["P(important)"] == pytest.approx(0.2644265, abs=1e-6)
    assert second["P(important)"] is None
    assert "No prediction for 1 row" in printed(CARS, f"--predict '{new}'")
    new.write_text("age,colour\nover 40,red\n")
    assert "no column “sex”" in refusal(CARS, f"--predict '{new}'")


def test_the_report_and_the_scripts_are_written_but_never_over_the_data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "coal.csv").write_bytes(MINERS.read_bytes())
    printed("coal.csv", "--log exposure.time --report out.html --scripts .")
    assert "deviance 5.347 on 12 df" in (tmp_path / "out.html").read_text(encoding="utf-8")
    assert runpy.run_path("fit.py")["deviance"] == pytest.approx(5.3473817)
    assert "is not overwritten" in refusal("coal.csv", "--report coal.csv")
    assert "cannot be written" in refusal("coal.csv", "--scripts out.html")
