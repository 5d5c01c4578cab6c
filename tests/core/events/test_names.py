"""Labels that clash with the grammar."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from multinom_core import InputError, Multinomial, probability
from multinom_core.events.grammar import AmbiguousEventError, parse_question
from multinom_core.events.wording import restate
from tests import random_events as events

FACES = "One,Two,Three,Four,Five,Six"
CLASHING = [
    *"n N max Max min distinct and or OR not given if is between y1 y2 Y3 y_1 one Two".split(),  # noqa: SIM905
    *["A", "B", "A + B", "A - B", "2*A", "1/3", "0.5*A", "A > 1", "not A", "1", "2", "2 or", "p"],
    *["max(y)", "A+", "1-2", "n - 1", "at least", "1e99", 'a "b"', "ｎ"],
]


def model(labels, n=4):
    names = labels.split(",")
    return Multinomial(n, [1 / len(names)] * len(names), names)


def readings(labels, text):
    with pytest.raises(AmbiguousEventError) as caught:
        parse_question(text, model(labels))
    return caught.value.readings


def test_six_is_at_least_one_is_a_question_whose_readings_have_their_own_answers():
    (as_label, first), (as_number, second) = readings(FACES, "Six is at least one")
    assert as_label == "the count of Six is at least the count of One"
    assert as_number == "the count of Six is at least 1"
    # Of the 6⁴ throws, 454 have as many sixes as ones, and half of the others have more.
    assert probability(model(FACES), first).value == pytest.approx((454 + 842 / 2) / 6**4)
    assert probability(model(FACES), second).value == pytest.approx(1 - (5 / 6) ** 4)


@pytest.mark.parametrize(
    ("labels", "text", "meanings"),
    [
        (FACES, "six >= one", ["Six >= One", "Six >= 1"]),
        (FACES, "Six is at least One", ["Six >= One", "Six >= 1"]),
        (FACES, "one < Six", ["One < Six", "Six > 1"]),
        (FACES, "Six > Five + one", ["Six > Five + One", "Six > Five + 1"]),
        (FACES, "Six > two*Five", ["Six > 2*Five"]),
        (FACES, "one <= six <= two", ["One <= Six and Six <= Two", "Six >= 1 and Six <= 2"]),
        (FACES, "Six between One and 3", ["Six >= One and Six <= 3", "Six >= 1 and Six <= 3"]),
        (FACES.lower(), "six >= one", ['"six" >= "one"', '"six" >= 1']),
        ("1,2,6", "6 >= 2", ['"6" >= "2"', '"6" >= 2']),
        ("1,2,6", "6 = max", ['"6" = max(y)', "max(y) = 6", '"6" >= 1']),
        ("1,2,6", "max >= 2", ["max(y) >= 2", '"2" + "6" >= 1']),
        ("1,2,6", "each >= 2", ["min(y) >= 2", '"1" = 0']),
        (FACES, "two sixes", ["Six = 2", "Six >= 2"]),
        ("Ace,King", "an ace and 2 kings", ["Ace = 1 and King = 2", "Ace >= 1 and King >= 2"]),
        ("y,n", "y > n", ['y > "n"', "y > n(y)"]),
        ("Y,N", "y > n", ['Y > "N"', "Y > n(y)"]),
        ("min,max", "max >= 3", ['"max" >= 3', "max(y) >= 3"]),
        ("Anna,Max", "max >= 3", ['"Max" >= 3', "max(y) >= 3"]),
        ("y2,y3", "y2 > 1", ['"y2" > 1', "y3 > 1"]),
        ("A,B,A + B", "A + B > 1", ['"A + B" > 1', "(A) + (B) > 1"]),
        ("sure,not sure", "not sure > 1", ['"not sure" > 1', "not (sure > 1)"]),
        ("A,4/3", "A > 4/3", ['A > "4/3"', "A > (4)/(3)"]),
        ("A,not", "not - A > 1", ['"not" - A > 1', "not (- A > 1)"]),
    ],
)
def test_a_clash_is_a_question_and_its_readings_are_not(labels, text, meanings):
    assert [event for _, event in readings(labels, text)] == meanings
    for event in meanings:
        assert restate(parse_question(event, model(labels)), model(labels).labels, False) == event


@pytest.mark.parametrize(
    ("labels", "text", "by_position"),
    [
        (FACES, "Six > One", "y6 > y1"),
        (FACES, "six is at least 1", "y6 >= 1"),
        (FACES, "3 <= six", "y6 >= 3"),
        (FACES, "one + 2*two > 3", "y1 + 2*y2 > 3"),
        (FACES, 'Six is at least "one"', "y6 >= y1"),
        (FACES, "at least 2 six", "y6 >= 2"),
        ("1,2,6", '"6" >= 2 and min >= 1', "y3 >= 2 and min >= 1"),
        ("Y,N", "Y is more than N", "y1 > y2"),
        ("Y,N", "Y/n > 0.5 or Y < 0.1n", "y1/n > 0.5 or y1 < 0.1*n"),
        ("y,n", "n >= 3", "y2 >= 3"),
        ("y1,y2", "y2 > y1", "y2 > y1"),
        ("max,max(y)", 'max(y) > "max(y)"', "max > y2"),
        ("OR,WA", "OR > WA", "y1 > y2"),
        ("and,B", '"and" > 1 and B > 1', "y1 > 1 and y2 > 1"),
        ("given,B", "B > 1 given B > 0", "y2 > 1 given y2 > 0"),
        ("18-24,Old,50+", "Old > 18-24 and 50+ - Old > 0", "y2 > y1 and y3 - y2 > 0"),
    ],
)
def test_text_with_one_sensible_meaning_is_no_question(labels, text, by_position):
    unnamed = Multinomial(4, model(labels).theta)
    assert parse_question(text, model(labels)) == parse_question(by_position, unnamed)


@pytest.mark.parametrize("relation", ["<", "<=", "=", ">", "≥"])
@pytest.mark.parametrize(("word", "pick"), [("highest", max), ("lowest", min)])
def test_the_highest_and_lowest_values_agree_with_every_throw(word, pick, relation):
    throws = list(itertools.product([5, 1, 3, 9], repeat=3))
    hits = sum(events.RELATIONS[relation](pick(throw), 3) for throw in throws)
    assert probability(model("5,1,3,9", 3), f"{word} {relation} 3").value == pytest.approx(
        hits / 64
    )


def test_a_keyword_that_is_also_a_label_gets_the_advice_to_quote_it():
    with pytest.raises(InputError, match="category “OR”, put its name in quotes"):
        parse_question("WA > 1 or OR > 1", model("OR,WA"))


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(CLASHING), min_size=3, max_size=3, unique=True),
    events.logic(events.comparisons(events.counts(3) + events.EXTREMES + events.DISTINCT, 3)),
)
def test_an_event_written_for_any_labels_reads_back_as_it_was(labels, event):
    plain, renamed = Multinomial(4, [0.2, 0.3, 0.5]), Multinomial(4, [0.2, 0.3, 0.5], labels)
    question = parse_question(event[0], plain)
    again = parse_question(restate(question, renamed.labels, in_words=False), renamed)
    assert restate(again, plain.labels) == restate(question, plain.labels)
