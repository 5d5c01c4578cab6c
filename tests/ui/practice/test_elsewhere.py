import pytest

from multinom_core.exercises import practice_set
from multinom_core.exercises.sets import TOPICS
from multinom_ui.practice.elsewhere import exercise_links
from tests.editing import PATHS, Visitor
from tests.helpers import shown
from tests.ui.test_kept_links import numbers_in

EXERCISES = {each.kind: each for topic in TOPICS for each in practice_set(7, topic, 4)}
# Here the answer is a point of the chart, and elsewhere it is in the words.
COLUMNS = {"standard_error": "typical error", "poisson_sum": "Poisson"}


def numbers_at(link, kind, open_page):
    app = open_page(link.page, **link.query)
    assert not [each.value for each in (*app.warning, *app.error)]
    visitor = Visitor(link.page, **link.query) if link.page in PATHS else None
    if kind in COLUMNS:
        table = visitor.picture.chart.table()
        return next(list(values) for name, values in table if COLUMNS[kind] in name)
    if kind == "saturated_likelihood":
        return list(numbers_in(visitor.answer))
    if kind == "odds_ratio":  # its summary ends with three odds and three θs
        return list(numbers_in(next(line for line in shown(app).split("\n") if "θ = (" in line)))
    return list(numbers_in(visitor.words if visitor and visitor.picture else shown(app)))


@pytest.mark.parametrize("kind", EXERCISES)
def test_an_exercises_link_opens_cleanly_and_shows_its_answer(open_page, kind):
    exercise = EXERCISES[kind]
    pages = [numbers_at(link, kind, open_page) for link in exercise_links(exercise)]
    found = pages[0]
    if kind == "saturated_likelihood":
        found = [pages[0][0] * pages[1][0]]
    elif kind == "odds_ratio":
        base = int("Subtract the slopes" in " ".join(exercise.slips))
        before, after = (numbers[-4] / numbers[base - 6] for numbers in pages)
        found = [after / before]
    tolerance = {"odds_ratio": 0.015, "logit_probability": 0.005}.get(kind, 0.001)
    assert pytest.approx(exercise.answer, rel=tolerance) in found
