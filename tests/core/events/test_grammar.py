from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from multinom_core import InputError, Multinomial, probability
from multinom_core.events.grammar import parse_question
from multinom_core.events.wording import restate
from tests import random_events as events
from tests.helpers import CHESS

PIECES = [
    *"A B draw y2 y9 max min distinct n and or not given".split(),  # noqa: SIM905
    *"is between exactly P( ( ) | , + - * / = != < >= ≤".split(),  # noqa: SIM905
    *["no", "one", "of", "each", "sum", "or more", "no more than", "at least"],
    *["highest", "50%", "2+", "more", "than", "all", "a"],
    *["0", "3", "0.5", "1e99", "(7,2,3)", '"', "'B'", "%", " ", "²", "٣"],
]


def understood(text, labels=CHESS.labels):
    model = Multinomial(12, CHESS.theta, labels)
    return restate(parse_question(text, model), model.labels, in_words=False)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("P(a == 7 | DRAW = 3)", "A = 7 given Draw = 3"),
        ("P(A = 7, B = 2)", "A = 7 and B = 2"),
        ("3 ≤ y₁ < 5", "A >= 3 and A < 5"),
        ("2A − 0.5Draw ≠ n/3", "2*A - 0.5*Draw != 1/3*n"),
        ("(A - B)/n > .03", "A/n - B/n > 0.03"),
        ("A>1 or B>1 AND not not not max=4", "A > 1 or (B > 1 and not (max = 4))"),
        ("((A + B) * 2 > 3)", "2*A + 2*B > 3"),
        ("A is 7 if Draw is not 3?", "A = 7 given Draw != 3"),
        ("at least 3 Draw and B is fewer than A", "Draw >= 3 and B < A"),
        ("A is between 3 and 5 and B equals 2", "(A >= 3 and A <= 5) and B = 2"),
        ("A is at least one and B < two*Draw", "A >= 1 and B < 2*Draw"),
        ("no Draw", "Draw = 0"),
        ('No "A" and not no B given no Draws', "A = 0 and not (B = 0) given Draw = 0"),
        ("at least one Draw", "Draw >= 1"),
        ("exactly two draws or no more than 1 A", "Draw = 2 or A <= 1"),
        ("A is no more than 1 and B is not less than 2", "A <= 1 and B >= 2"),
        ("A is 3 or more or B = 2 or fewer", "A >= 3 or B <= 2"),
        ("3 or more Draws and one or less A", "Draw >= 3 and A <= 1"),
        ("A is greater than or equal to B", "A >= B"),
        ("A less than or equal to 2 and B is not equal to 1", "A <= 2 and B != 1"),
        ("A > 0 and < 3", "A > 0 and A < 3"),
        ("A + B is more than 9 or less than 2Draw", "A + B > 9 or A + B < 2*Draw"),
        ("A > 1 and at least one B and < 3", "A > 1 and B >= 1 and B < 3"),
        ("each >= 1", "min >= 1"),
        ("at least one of each", "min >= 1"),
        ("2 < each <= 5", "min > 2 and max <= 5"),
        ("each is 4", "min >= 4 and max <= 4"),
        ("A >= each", "max <= A"),
        ("A > 50% and at least 10% draws", "A > 0.5*n and Draw >= 0.1*n"),
        ("A/n between 45% and 50%", "A/n >= 0.45 and A/n <= 0.5"),
        ("7+ draws", "Draw >= 7"),
        ("between 2 and 4 draws", "Draw >= 2 and Draw <= 4"),
        ("more draws than B or fewer A than B", "Draw > B or A < B"),
        ("all draws", "Draw = n"),
        ("What is the chance of sum is 15 or higher given that A > 1?", "sum >= 15 given A > 1"),
        ("sum/n > 2", "sum/n > 2"),
        ("[7; 2; 3]", "(7, 2, 3)"),
        ("(7,2,3) or (6, 3, 3)", "(7, 2, 3) or (6, 3, 3)"),
    ],
)
def test_ways_of_writing(text, meaning):
    assert understood(text) == meaning


@pytest.mark.parametrize(
    ("labels", "text", "meaning"),
    [
        (["Y", "N", "?"], "Y > N", 'Y > "N"'),
        (["Y", "N", "?"], "y > n/2", "Y > 0.5*n(y)"),
        (["max", "y1", "c"], '"max" > "y1" + y3 - max(y)', '"max" > "y1" + c - max(y)'),
        (["sum", "each", "c"], "sum > each + sum(y)", '"sum" > "each" + sum(y)'),
        (["Sum", "Each", "c"], "each > sum", '"Each" > "Sum"'),
        (["Yes", "No", "more"], "No more than Yes or more > 1", "No > Yes or more > 1"),
        (["Yes", "No", "no idea"], "no No and no idea > 1", 'No = 0 and "no idea" > 1'),
        (["One", "Two", "Six"], "at least one six and two or more Sixes", "Six >= 1 and Six >= 2"),
        (["1", "2", "3 or more"], "3 or more > 1", '"3 or more" > 1'),
        (["1", "2", "6"], "no 1s and at least two 6s", '"1" = 0 and "6" >= 2'),
        (["Heads", "Legendary", "c"], "no head or legendaries > 1", "Heads = 0 or Legendary > 1"),
        (["Higher", "Lower", "c"], "c > 1 or Higher > 1", "c > 1 or Higher > 1"),
        (["AA", "Aa", "aa"], "Aa > aa", "Aa > aa"),
        (["IS", "IF", "island"], "IS > if + island", '"IS" > "IF" + island'),
        (["18-24", "Don't know", "50+"], "18 – 24 > don’t know + 50+", None),
        (["1", "2", "6"], "“6” >= 2", '"6" >= 2'),
        (["no or little", "non-smoker", "A+"], "No or little > non-smoker + A+", None),
        (["18-24", "Don't know", 'a "b"'], '18-24 > don\'t know + "a ""b"""', None),
    ],
)
def test_labels_win(labels, text, meaning):
    quoted = ['"' + label.replace('"', '""') + '"' for label in labels]
    assert understood(text, labels) == (meaning or "{} > {} + {}".format(*quoted))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A > 1 and Drow > 3", "and ▸Drow > 3”: “Drow” is not a category. Did you mean “Draw”"),
        ("A > B given Draw > 12", "condition cannot happen"),
        ("6 >= 2", "compares no count"),
        ("A + B", "a number, not an event"),
        ("three of a kind", "Three alike is max >= 3"),
        ("A > 0.5", "For a share of the trials, write 50%"),
        ("0.03 < A - B", "write 3%"),
        ("A = 4-6", "between 4 and 6"),
        ("A = 2, 3 or 4", "Give each part its own comparison"),
        ("highest >= 1", "true of every value"),
        ("highest > A", "stand alone"),
        ("A > 1 but < 3", "“but” is not a category"),
        ("total > 3", "a total of the trials’ values is sum"),
        ("at least 3", "does not say what is counted"),
        ("A > 3 or more", "write “is” in place of “>”"),
        ("3 or more", "a count or a number is missing"),
        ("A between 3", "“and” with a second bound is missing"),
        ("each + 1 > 2", "stand alone"),
        ("no Drow", "“Drow” is not a category"),
        ("A >", "A >▸”: a count or a number is missing"),
        ("(A > 3", "closing bracket is missing"),
        ("A > 3)", "3▸\\)”: this bracket was never opened"),
        ("A * B > 3", "multiplied by a number"),
        ("2 A > 3", "put \\* or \\+ between"),
        ("abs(A - B) < 2", "no functions"),
        ("|A - B| < 2", "no functions"),
        ("A / 0 > 3", "divides by zero"),
        ("50%*A > 1", "percentage stands alone"),
        ("A > 1,000", "such as 1000"),
        ("(A > 1 given B > 1) or B > 3", "applies to the whole question"),
        ("(7, 2, 2)", "add up to 11, not 12"),
        ("(1.5, 2, 3)", "whole number"),
        ("(" * 51 + "A > 1" + ")" * 51, "limit is 50"),
        ("A > 1" + " " * 10_000, "limit is 10,000"),
        ("A * " + "1e30 * " * 900 + "1 > 1", "more than 40 digits"),
        ("", "must be some text"),
    ],
    ids=lambda value: value[:25],
)
def test_a_mistake_is_named_at_its_place(text, message):
    with pytest.raises(InputError, match=message):
        probability(CHESS, text)


@pytest.mark.parametrize(
    "text",
    ["not " * 2000 + "A > B", "-" * 5000 + "A > B", "not (A < 0 or " * 50 + "A > B" + ")" * 50],
    ids=len,
)
def test_the_longest_and_deepest_events_are_answered(text):
    assert probability(CHESS, text).value == pytest.approx(0.5150053119638984)


@settings(max_examples=600)
@given(st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join))
def test_any_text_gives_an_answer_or_an_input_error(text):
    with suppress(InputError):
        assert 0 <= probability(CHESS, text).value <= 1


@given(events.logic(events.comparisons(events.counts(3) + events.EXTREMES, 3)))
def test_the_restated_text_asks_the_same(event):
    text = understood(event[0])
    assert probability(CHESS, text).value == pytest.approx(probability(CHESS, event[0]).value)
