import json

import pytest
from click.testing import CliRunner

from multinom_core import InputError
from multinom_ui.cli import commands


def run(*arguments, stdin=None):
    return CliRunner().invoke(commands, ["test", *arguments], stdin, catch_exceptions=False).output


def test_mendels_peas_in_words_and_as_json():
    arguments = "315,108,101,32", "--theta", "9:3:3:1"
    assert run(*arguments).startswith("p-value: 0.927 (exact)\n")
    result = json.loads(run(*arguments, "--json"))
    assert (result["p_value"], result["df"]) == (pytest.approx(0.9271914725199), 3)
    assert result["expected"] == [312.75, 104.25, 104.25, 34.75]


def test_a_tables_expected_column_is_the_hypothesis_without_theta():
    table = "Kind Observed Expected\nRY 315 312.75\nRG 108 104.25\nWY 101 104.25\nWG 32 34.75"
    assert run("-", stdin=table).startswith("p-value: 0.927 (exact)\n")
    assert "consistent with this θ" in run("-", stdin=table)
    assert "against equal shares" in run("-", "--theta", "equal", stdin=table)


def test_json_has_no_infinity():
    output = run("3", "3", "1", "--theta", "2:1:0", "--json")
    result = json.loads(output, parse_constant=pytest.fail)
    assert (result["p_value"], result["statistic"], result["impossible"]) == (0, None, ["y3"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_table_comes_from_standard_input(encoding):
    table = "mode\tcount\r\nbus\t1\r\nmétro\t4\r\nvélo\t0\r\n".encode(encoding)
    result = json.loads(run("-", "--json", stdin=table))
    assert (result["labels"], result["counts"]) == (["bus", "métro", "vélo"], [1, 4, 0])


def test_ambiguous_counts_name_the_option_that_settles_them():
    with pytest.raises(InputError, match="--read observations"):
        run("1 2 2 1 2 2 2")
    assert json.loads(run("1 2 2 1 2 2 2", "--read", "observations", "--json"))["counts"] == [2, 5]


def test_an_alternative_adds_the_power():
    assert "Power at n = 49: 81.0% (exact)" in run("7,3", "--alternative", "7:3")


def test_an_inexact_n_says_about():
    arguments = "5,8,9,8,10,20", "--alternative", "2:2:2:2:2:3"
    assert "Power at about 466 trials: 80% (numerical)" in run(*arguments)
    assert json.loads(run(*arguments, "--json"))["trials_for_power"]["about"]


def test_hardy_weinberg_is_exact():
    output = run("30,3,1", "--theta", "hardy-weinberg")
    assert output.startswith("p-value: 0.146 (exact)\n")
    assert "consistent with Hardy–Weinberg" in output


PARTIES = "Sex,Dem,Ind,Rep\nF,762,327,468\nM,484,239,477"


def test_a_table_of_groups_is_tested_for_one_theta():
    output = run("-", stdin=PARTIES)
    assert "the groups differ" in output
    assert "X² = 30.07 on 2 df" in output
    result = json.loads(run("[[3,1],[1,3]]", "--json"))
    assert (result["p_value"], result["expected"]) == (pytest.approx(34 / 70), [[2, 2], [2, 2]])
    assert (result["groups"], result["row_shares"][0]) == (["Group 1", "Group 2"], [0.75, 0.25])


def test_a_theta_is_not_silently_dropped_for_groups():
    with pytest.raises(InputError, match="Leave out --theta"):
        run("-", "--theta", "1:2", stdin=PARTIES)
    chosen = run("-", "--theta", "2:1:2", "--read", "column3", "--json", stdin=PARTIES)
    assert json.loads(chosen)["counts"] == [484, 239, 477]
