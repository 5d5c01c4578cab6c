from collections import defaultdict
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context
from fractions import Fraction
from functools import cache
from hashlib import sha256
from itertools import product

import pytest

from multinom_core import InputError
from multinom_core.exercises import mark, practice_set
from multinom_core.exercises.exercise import shown
from multinom_core.exercises.sets import KINDS, MAX_SIZE, TOPICS
from tests.core.exercises.solvers import solve

SEEDS = [*range(80), 999, 2**64 - 1]

# Links keep these sets. Only a change of wording may change the second digest; none the first.
KEPT_SETS = {
    "all": "1cc7d6c006b1 2c27c0988ab2",
    "trials": "3001cf638007 b1e943b27dc5",
    "pmf": "c98852778e8d 3d9bede5b4b5",
    "shape": "63df7969a80e c9e1cb9dbf1e",
    "simulation": "8b033399cb3d f302efcb9f0a",
    "poisson": "d47401280928 2ea29f4d8ab8",
    "groups": "6241bb554d8d 6010ff84f82a",
    "regression": "4e9ca10d1bd0 4c52bb893ec2",
    "testing": "e7b2d5600d59 d10c7051d0bb",
    "reading": "e0742e9a271b e3ba4cb0fa99",
}


@cache
def solved():
    by_kind = defaultdict(dict)
    for seed, topic in product(SEEDS, list(TOPICS)[1:]):
        for exercise in practice_set(seed, topic, 4):
            answer, slips = solve(exercise)
            by_kind[exercise.kind][exercise.question] = exercise, answer, list(map(float, slips))
    return by_kind


def roundings(value, digits):
    """The value as a student would round it, with a half going either way."""
    ways = (Context(digits, rounding) for rounding in (ROUND_HALF_UP, ROUND_HALF_DOWN))
    return {way.create_decimal(f"{float(value):.11g}").normalize() for way in ways}


@pytest.mark.parametrize("kind", KINDS)
def test_answers_and_slips_agree_with_an_independent_solution_of_the_question(kind):
    assert len(solved()[kind]) >= 12
    tolerance = 6e-4 if kind == "draws_needed" else 1e-10  # it is stated to four digits
    for exercise, answer, slips in solved()[kind].values():
        assert exercise.answer == pytest.approx(float(answer), rel=tolerance), exercise.question
        assert list(exercise.slips.values()) == pytest.approx(slips, rel=tolerance)
        worked = exercise.steps[-1].split()[-1].replace(",", "").replace("−", "-")
        assert float(worked) == pytest.approx(float(answer), rel=max(tolerance, 5e-5))


@pytest.mark.parametrize("kind", KINDS)
def test_a_rounded_answer_passes_and_a_coarse_one_is_asked_for_more_digits(kind):
    for exercise, answer, _ in solved()[kind].values():
        if isinstance(exercise.answer, int):
            assert mark(exercise, f"{answer:,}").verdict == "right"
            assert mark(exercise, str(answer + 1)).verdict != "right"
            continue
        good = roundings(answer, 3) | roundings(answer, 4) | roundings(answer, 8)
        for value in good:
            forms = f"{value:,f}", f"{value:f}".replace(".", ","), f"{value * 100:f}%", f"{value:e}"
            for typed in (*forms, str(Fraction(answer))):
                assert mark(exercise, typed).verdict == "right", (typed, exercise.question)
        for value in (roundings(answer, 1) | roundings(answer, 2)) - good:
            if abs(float(value) - exercise.answer) > 0.0051 * abs(exercise.answer):
                assert "more digits" in mark(exercise, f"{value:f}").message, exercise.question


@pytest.mark.parametrize("kind", KINDS)
def test_a_slip_is_named_as_itself_and_never_passes(kind):
    for exercise, _, slips in solved()[kind].values():
        is_count = isinstance(exercise.answer, int)
        for message, slip in zip(exercise.slips, slips, strict=True):
            for value in roundings(slip, 8) | roundings(slip, 8 if is_count else 3):
                assert mark(exercise, f"{value:f}").message == message, exercise.question
            for value in () if is_count else roundings(slip, 2):
                found = mark(exercise, f"{value:f}")
                assert found.verdict != "right"
                assert found.verdict != "slip" or found.message == message, exercise.question


@pytest.mark.parametrize("topic", sorted({*TOPICS, *KEPT_SETS}))
def test_a_link_gives_the_sets_that_it_always_gave(topic):
    every = [each for seed in (0, 1, 2, 999) for each in practice_set(seed, topic, MAX_SIZE)]
    answers = [f"{each.kind} {shown(each.answer)}" for each in every]
    texts = answers, [each.question for each in every]
    digests = [sha256("".join(text).encode()).hexdigest()[:12] for text in texts]
    assert " ".join(digests) == KEPT_SETS[topic]


def test_a_set_does_not_depend_on_the_names_of_functions(monkeypatch):
    before = [(each.kind, each.question) for each in practice_set(7, "all", MAX_SIZE)]
    for kind, function in KINDS.items():
        monkeypatch.setattr(function, "__name__", f"renamed_{kind}")
    assert [(each.kind, each.question) for each in practice_set(7, "all", MAX_SIZE)] == before


@pytest.mark.parametrize("topic", TOPICS)
def test_a_larger_set_begins_with_the_smaller_and_repeats_nothing(topic):
    small, large = ([each.question for each in practice_set(5, topic, size)] for size in (4, 21))
    assert large[:4] == small
    assert len(set(large)) == 21


def test_the_usual_set_has_an_exercise_on_each_of_the_seven_points():
    for exercise, kinds in zip(practice_set(999), TOPICS["all"], strict=True):
        assert exercise.kind in kinds


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((-1,), "The seed"), ((1, "algebra"), "“algebra” is not a topic"), ((1, "all", 22), "to 21")],
)
def test_a_bad_set_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        practice_set(*arguments)
