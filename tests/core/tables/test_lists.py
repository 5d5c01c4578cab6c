from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from multinom_core import InputError, Multinomial, parse_theta
from multinom_core.events.outcomes import parse_outcome
from multinom_core.tables.lists import parse_rates
from multinom_core.tables.problem import read_problem
from multinom_core.tables.questions import Reading
from multinom_core.theta import ThetaSumError, check_theta, exact_text


@pytest.mark.parametrize(
    "text",
    [
        *("0.4, 0.35, 0.25", "0.4,0.35,0.25", "0.4 0.35 0.25", ".4, .35, .25,", "4e-1 0.35 0.25"),
        *("0,4; 0,35; 0,25", "0,4\t0,35\t0,25", "0,4\r\n0,35\r\n0,25\r\n", "0,4 0,35 0,25"),
        *("0,4, 0,35, 0,25", "40% 35% 25%", "40 %, 35 %, 25 %", "40%,35%,25%", "2/5, 7 / 20, ¼"),
        *("8:7:5", "8 : 7 : 5", "1.6:1.4:1", "8 7 5", "8,7,5", "[0.4, 0.35, 0.25]", "c(8, 7, 5)"),
        *("0.4, 0.35, rest", "40%, Rest, 1/4", "1 600; 1 400; 1 000", "0.4 x 1, 0.35, 1 × 0.25"),
    ],
)
def test_every_notation_gives_the_same_theta(text):
    assert parse_theta(text) == pytest.approx([0.4, 0.35, 0.25], rel=1e-15)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0.25, 75", "75.25"),
        ("0.33 0.33 0.33", "0.99"),
        ("40% 35%", "0.75"),
        ("0.5, half", "“half”"),
        ("-0.5, 1.5", "-0.5"),
        ("1/0, 1", "“1/0”"),
        ("0 0", "0 for every"),
        ("0.5,,0.5", "empty place"),
        ("1,000:500", "“1,000”"),
        ("1e999, 1", "inf"),
        (" ", "empty"),
        ("52", "“52 equal”"),
        ("0.7, 0.4, rest", "1.1 before “rest”"),
        ("1/52 x 99999", "10,000"),
        ("0 equal", "from 1 to"),
        pytest.param("1 " * 10_001, "10,000", id="too many"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_theta(text)


@pytest.mark.parametrize("text", ["52 equal", "1/52 x 52", "52 × 1/52", "1*52", "1/52 x 51, rest"])
def test_equal_shares_need_not_be_written_out(text):
    assert parse_theta(text) == pytest.approx([1 / 52] * 52)


def test_every_box_reads_the_same_numbers():
    text = "1 200; 300"
    assert parse_theta(text).tolist() == [0.8, 0.2]
    assert parse_rates(text).tolist() == [1200, 300]
    assert parse_outcome(text, Multinomial(1500, [0.5, 0.5])).tolist() == [1200, 300]
    problem = read_problem(text, text, Reading())
    assert (problem.tally.counts.tolist(), problem.theta.tolist()) == ([1200, 300], [0.8, 0.2])
    assert Multinomial("1 200", [1]).n == 1200


def test_a_wrong_sum_comes_with_the_scaled_values():
    with pytest.raises(ThetaSumError) as refusal:
        parse_theta("0.5 0.3 0.2 0.25")
    assert refusal.value.scaled == pytest.approx([0.4, 0.24, 0.16, 0.2])


@given(st.lists(st.floats(1e-30, 1) | st.just(0.0), min_size=1, max_size=8).filter(any))
def test_exact_text_reads_back_bit_for_bit(weights):
    theta = check_theta(np.array(weights) / sum(weights)).tolist()
    assert parse_theta(",".join(map(exact_text, theta))).tolist() == theta


@settings(max_examples=400)
@given(st.text("0123456789.,;:/% e-\n(½x", max_size=14))
def test_any_text_gives_probabilities_or_a_message(text):
    with suppress(InputError):
        theta = parse_theta(text)
        assert theta.min() >= 0
        assert theta.sum() == pytest.approx(1)
