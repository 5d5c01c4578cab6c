from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from multinom_core import InputError
from multinom_core.exercises import Exercise, mark

CHESS = 0.02483712


def marked(answer, typed):
    return mark(Exercise("", answer, "", [], {"No coefficient.": 3.136e-6}), typed)


@pytest.mark.parametrize(
    ("answer", "forms"),
    [
        (CHESS, "0.0248|.0248|0,0248| = 0.02484 |2.48%|2,48 %|31/1250|31 / 1250|1/40.26"),
        (CHESS, "2.48e-2|2,48E-02|2.48 × 10^-2|2.48*10**(-2)|2.48x10⁻²|2.48 · 10^−2|≈0.02483712"),
        (0.25, "0.25|1/4|25%|0.250"),
        (0.2004, "0.2|20%"),
        (-1.68, "-1.68|−1.68|- 1,68|-42/25"),
        (1260, "1260|1,260|1.260|1 260|1'260|1.26e3|1260.0|1.26 × 10³"),
        (1.26, "1,260|1.260|126%"),
        (60330.0, "60,330|60 331|60300|60,329.6|60.329,6|6.03e4"),
    ],
)
def test_an_answer_passes_in_any_usual_form(answer, forms):
    for typed in forms.split("|"):
        assert marked(answer, typed).verdict == "right", typed


@pytest.mark.parametrize(
    ("answer", "forms", "message"),
    [
        (CHESS, "0.025|0.02|2.5%|2%|2.5e-2", "Give more digits"),
        (0.1008, "0.1|0.10|10%", "Give more digits"),
        (60330.0, "60,000|6e4", "Give more digits"),
        (CHESS, "0.0247|0.0249|0.0251|1/40", "Keep more digits"),
        (0.22917, "0.23|23%", "Give more digits"),
        (0.22917, "0.230|23.0%|0.2300|23/100|0.228", "check the rounding"),
        (CHESS, "2.48", "add the % sign"),
        (1260, "1259|1260.4", "exact count"),
        (CHESS, "3.136e-6|0.00000314|3.13e-6|3.1e-6", "No coefficient."),
        (CHESS, "0|0.03|-0.0248|0.248|248%|1e300|0e999", "Not yet"),
        (12, "10|13", "Not yet"),
    ],
)
def test_an_answer_that_falls_short_is_told_how(answer, forms, message):
    for typed in forms.split("|"):
        found = marked(answer, typed)
        assert found.verdict != "right", typed
        assert message in found.message, typed


@pytest.mark.parametrize(
    "typed",
    ["", "half", "1/0", "1 1/2", "0.1, 0.2", "nan", "inf", "1e999", "2*3", "0." + "1" * 999],
)
def test_what_is_not_one_number_is_refused(typed):
    with pytest.raises(InputError, match="is not one number"):
        marked(5.5, typed)


@given(st.integers(10_000, 99_999), st.integers(-2, 2))
def test_only_the_nearest_three_digits_are_right_however_they_are_written(answer, step):
    digits = round(answer / 100) + step
    assume(answer % 100 != 50 and 100 <= digits <= 999)
    for typed in (f"0.{digits}".rstrip("0"), f"0.{digits}", f"0.{digits}00", f"{digits}/1000"):
        assert (marked(answer / 100_000, typed).verdict == "right") == (step == 0), typed


@settings(max_examples=400)
@given(st.text("0123456789.,/%eE-+ ×^()²'", max_size=9) | st.text())
def test_any_text_gets_a_mark_or_a_refusal(typed):
    with suppress(InputError):
        assert marked(CHESS, typed).message
