import re

import pytest

from multinom_core.exercises import practice_set
from multinom_core.exercises.sets import TOPICS
from multinom_ui.practice.elsewhere import exercise_links
from tests.editing import Visitor
from tests.ui.test_kept_links import numbers_in

EXERCISES = {each.kind: each for topic in TOPICS for each in practice_set(7, topic, 4)}
# Here the answer is a point of the chart, and elsewhere it is in the words.
COLUMNS = {
    "standard_error": "typical error",
    "poisson_sum": "Poisson",
    "odds_ratio_interval": "low",
}
# As shares of the answer, where the page shows few digits or the question has rounded numbers.
TOLERANCES = {
    "odds_ratio": 0.015,
    "logit_probability": 0.005,
    "pearson_residual": 0.005,
    "odds_ratio_interval": 0.002,
}


def numbers_at(link, kind):
    visitor = Visitor(link.page, **link.query)
    assert not visitor.problems
    if kind in COLUMNS:
        table = visitor.picture.chart.table()
        return next(list(values) for name, values in table if COLUMNS[kind] in name)
    if kind == "odds_ratio":  # three log-odds, and then three odds
        return list(numbers_in(visitor.picture.chart.summary))[3:6]
    if kind == "saturated_likelihood":
        return list(numbers_in(visitor.answer))
    picture = visitor.picture
    return list(numbers_in(re.sub("<[^<>]*>", " ", picture.notes + picture.lead) + visitor.words))


@pytest.mark.parametrize("kind", EXERCISES)
def test_an_exercises_link_opens_cleanly_and_shows_its_answer(kind):
    exercise = EXERCISES[kind]
    pages = [numbers_at(link, kind) for link in exercise_links(exercise)]
    found, expected = pages[0], [exercise.answer]
    if kind == "saturated_likelihood":
        found = [pages[0][0] * pages[1][0]]
    elif kind == "odds_ratio":
        base = int("Subtract the slopes" in " ".join(exercise.slips))
        before, after = (odds[2] / odds[base] for odds in pages)
        found = [after / before]
    elif kind == "fitted_probability":  # the page has the coefficients that it is worked out from
        expected = list(numbers_in(exercise.question))[-4:]
    for number in expected:
        assert pytest.approx(number, rel=TOLERANCES.get(kind, 0.001)) in found
