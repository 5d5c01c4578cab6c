import base64
import html
import json
import re

import numpy as np
import pytest
from multinom_ui.practice.controls import TOPIC_NAMES
from multinom_ui.practice.links import exercise_links

from multinom_core.exercises import practice_set
from multinom_core.exercises.sets import TOPICS
from multinom_ui.practice import sheet as practice_sheet
from multinom_ui.state.course import PAGES

SEED = 7
EXERCISES = {each.kind: each for topic in TOPICS for each in practice_set(SEED, topic, 4)}


def question(app):
    (body,) = (each.proto.body for each in app.get("html") if "<p class=" in each.proto.body)
    return html.unescape(re.sub("<.*?>", "", body))


def box(app):
    return next(each for each in app.text_input if each.label == "Your answer")


def press(app, label):
    next(each for each in app.button if each.label.startswith(label)).click().run()


def charts(app):
    return [json.loads(each.proto.bytes) for each in app.get("bidi_component") if each.proto.bytes]


def line(app, name):
    """The heights of the chart's trace of this name."""
    traces = (trace for panel in charts(app)[0]["panels"] for trace in panel["data"])
    y = next(trace["y"] for trace in traces if trace.get("name", "").startswith(name))
    return y if isinstance(y, list) else np.frombuffer(base64.b64decode(y["bdata"])).tolist()


def numbers_on(app):
    shown = [str(each.value) for each in (*app.metric, *app.markdown, *app.text)]
    shown += [each.proto.body for each in app.get("html") if "<table" in each.proto.body]
    shown += [chart["summary"] for chart in charts(app)]
    plain = re.sub(r"(?<=\d),(?=\d{3})", "", " ".join(shown)).replace("−", "-")
    return [float(each) for each in re.findall(r"-?\d+\.?\d*", plain)]


@pytest.mark.parametrize("kind", EXERCISES)
def test_an_exercises_link_opens_cleanly_and_shows_its_answer(open_page, kind):
    exercise, pages = EXERCISES[kind], []
    for link in exercise_links(exercise, SEED):
        app = open_page(PAGES[link.page].path, **link.query)
        assert not [each.value for each in (*app.warning, *app.error)]
        assert app.session_state["session"].model.seed == SEED
        pages.append(numbers_on(app))
    found = pages[0]
    if kind == "saturated_likelihood":
        found = [pages[0][0] * pages[1][0]]
    elif kind in ("standard_error", "poisson_sum"):
        found = line(app, "typical error" if kind == "standard_error" else "Poisson(")
    elif kind == "odds_ratio":  # the summary ends with three odds and three θs
        base = int("Subtract the slopes" in " ".join(exercise.slips))
        before, after = (numbers[-4] / numbers[base - 6] for numbers in pages)
        found = [after / before]
    tolerance = {"odds_ratio": 0.015, "logit_probability": 0.005}.get(kind, 0.001)
    assert pytest.approx(exercise.answer, rel=tolerance) in found


def test_every_topic_has_a_name():
    assert list(TOPIC_NAMES) == list(TOPICS)


def test_a_link_opens_its_set_at_its_exercise(open_page):
    app = open_page("Practice", seed="7", topic="poisson", size="3", exercise="2")
    assert question(app) == practice_set(7, "poisson", 3)[1].question
    press(app, "Next")
    press(app, "Next")
    assert question(app) == practice_set(7, "poisson", 3)[0].question


def test_bad_parameters_are_named_and_the_usual_set_is_shown(open_page):
    app = open_page("Practice", topic="algebra", size="500", exercise="x")
    assert len(app.warning) == 3
    assert question(app) == practice_set(999)[0].question


def test_answers_are_marked_and_stay_out_of_the_address(open_page):
    app = open_page("Practice")
    assert "0.2, 0.6 and 0.2" in question(app)
    box(app).input("0.1728").run()  # 12 orderings of 0.6 × 0.6 × 0.2 × 0.2
    assert "allows any order" in app.warning[0].value
    box(app).input("**x**").run()
    assert r"\*\*x\*\*" in app.error[0].value
    box(app).input("1.44%").run()
    assert app.success
    assert "**1 of 7** right" in [each.value for each in app.markdown]
    assert not app.query_params


def test_answers_outlast_another_page_and_another_seed(open_page):
    app = open_page("Practice")
    box(app).input("9/625").run()
    app.switch_page("pages/Trials.py").run()
    press(app, "New seed")
    query = app.session_state["session"].query("Practice")
    app.switch_page("pages/Practice.py").query_params.update(query)
    assert box(app.run()).value == ""
    press(app, "Back to your answers: seed 999")
    assert (box(app).value, len(app.success)) == ("9/625", 1)


def test_the_sheet_has_the_questions_and_only_the_key_has_the_answers():
    exercises = practice_set(999)
    sheet, key = (
        html.unescape(write(exercises, "a set"))
        for write in (practice_sheet.sheet, practice_sheet.key)
    )
    for exercise in exercises:
        assert exercise.question in sheet
        assert exercise.steps[-1] in key
        assert exercise.steps[-1] not in sheet
    assert "Answer: 0.0144" in key
    assert "0.0144" not in sheet
    assert not re.search(r"src=|href=|url\(|@import|<script", sheet + key)
