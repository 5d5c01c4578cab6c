import io
import json
import sys
import unicodedata

import pytest

from multinom_ui.cli import commands, main
from multinom_ui.terminal import PlainStream
from tests.helpers import DATA

NASTY = "\x1b]0;title\x07\x1b[31mred\x9b2J\x08\u202e"
ESCAPED = r"\u001b]0;title\u0007\u001b[31mred\u009b2J\b\u202e"
EXAMPLES = {
    "fit": [DATA / "cars.csv", "--tests", "--effects"],
    "prob": ["-n", "500", "--theta", "1:1", "--labels", "Ω,茶", "Ω >= 490"],
    "test": ["480,440,80", "--alternative", "48:44:8"],
}


@pytest.fixture
def multinom(monkeypatch):
    """Run the command with both its outputs redirected to one strict file, and give their text."""

    def multinom(*arguments, encoding="utf-8", status=0):
        output = io.TextIOWrapper(io.BytesIO(), encoding, newline="\n")
        with monkeypatch.context() as patch:
            patch.setattr(sys, "argv", ["multinom", *map(str, arguments)])
            patch.setattr(sys, "stdout", output)
            patch.setattr(sys, "stderr", output)
            with pytest.raises(SystemExit) as stop:
                main()
        printed = output.buffer.getvalue().decode(encoding)
        assert stop.value.code == status, printed
        assert {char for char in printed if unicodedata.category(char) == "Cc"} == {"\n"}
        return printed

    return multinom


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
@pytest.mark.parametrize("name", commands.list_commands(None))
def test_every_subcommand_has_help_in_a_narrow_encoding(multinom, name, encoding):
    printed = multinom(name, "--help", encoding=encoding)
    assert "Usage:" in printed
    assert "\\u" not in printed


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_a_narrow_encoding_loses_no_line_and_nothing_of_json(multinom, name, encoding):
    arguments = name, *EXAMPLES[name]
    assert multinom(*arguments, encoding=encoding).count("\n") == multinom(*arguments).count("\n")
    narrow = multinom(*arguments, "--json", encoding=encoding)
    assert json.loads(narrow) == json.loads(multinom(*arguments, "--json"))


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("utf-8", "χ² = −2.5 × 10⁻¹² for “thé 茶”"),
        ("cp1252", r"chi² = -2.5 × 10^-12 for “thé \u8336”"),
        ("ascii", r'chi^2 = -2.5 x 10^-12 for "th\u00e9 \u8336"'),
    ],
)
def test_only_what_the_encoding_lacks_is_spelled_out(encoding, expected):
    output = io.TextIOWrapper(io.BytesIO(), encoding)
    print("χ² = −2.5 × 10⁻¹² for “thé 茶”", end="", file=PlainStream(output), flush=True)
    assert output.buffer.getvalue().decode(encoding) == expected


def test_a_labels_escape_codes_are_shown_and_json_keeps_them(multinom):
    counts = "exactly " + json.dumps({NASTY: 7, "two\nlines": 3})
    printed = multinom("test", counts)
    assert ESCAPED in printed
    assert "\nlines" not in printed
    labels = json.loads(multinom("test", counts, "--json", encoding="ascii"))["labels"]
    assert labels[0] == NASTY


def test_names_in_a_file_and_in_an_event_cannot_command_the_terminal(multinom, tmp_path):
    rows = [f'{x},"{mode}"' for x in (1, 2, 3) for mode in ("bus\nstop", NASTY, NASTY)]
    (path := tmp_path / "trips.csv").write_text("\n".join(["x,mode", *rows]), encoding="utf-8")
    printed = multinom("fit", path, "--response=mode", "--predictor=x", "--encoding=utf-8")
    assert "stop" in printed
    assert r"\u202e" in printed
    assert "\nstop" not in printed
    assert ESCAPED in multinom("prob", "-n3", "--theta=1:1", f"--labels={NASTY},B", "y1 > 1")


@pytest.mark.parametrize(
    "arguments",
    [
        ("fit", f"{NASTY}\n\udcff.csv"),
        ("test", "3,4", "--theta", NASTY),
        ("test", "3,4", "--alpha", NASTY),
        (NASTY,),
    ],
)
def test_a_refusal_cannot_command_the_terminal(multinom, arguments):
    printed = multinom(*arguments, encoding="cp1252", status=2)
    assert "]0" in printed
    assert "\n\\udcff" not in printed
