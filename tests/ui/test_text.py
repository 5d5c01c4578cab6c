import csv
import math

import pytest

from multinom_ui import text


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (0.02483712, "0.02483712"),
        (0.5, "0.5"),
        (3.136e-6, "3.136 × 10⁻⁶"),
        (9.9999999999e-9, "1 × 10⁻⁸"),
        (1 - 1e-12, "over 0.9999999"),
    ],
)
def test_probabilities_are_readable_and_never_round_to_one(value, shown):
    assert text.probability(math.log(value)) == shown


def test_only_certainty_is_one_and_only_impossibility_is_zero():
    assert text.probability(0.0, is_certain=True) == "1"
    assert text.probability(-math.inf) == "0"
    assert text.probability(-5000 * math.log(10)) == "1 × 10⁻⁵⁰⁰⁰"


def test_text_in_a_download_is_never_a_formula():
    rows = list(csv.reader(text.csv_text([("=A1", ["=1+1", "@x", "a,b", -1.5])])[1:].splitlines()))
    assert rows == [["'=A1"], ["'=1+1"], ["'@x"], ["a,b"], ["-1.5"]]


def test_a_number_that_rounds_up_to_five_digits_has_no_exponent():
    assert [text.number(value) for value in (9999.4, 9999.6, -9999.6)] == [
        "9999",
        "10,000",
        "−10,000",
    ]
