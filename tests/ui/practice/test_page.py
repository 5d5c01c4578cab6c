from multinom_core.exercises import practice_set
from multinom_core.exercises.sets import TOPICS
from multinom_ui.practice.link import TOPIC_NAMES
from tests.editing import plain, press


def question(app):
    bodies = (each.proto.body for each in app.get("html"))
    return plain(next(body for body in bodies if 'class="exercise-question"' in body))


def box(app):
    return next(each for each in app.text_input if each.label == "Your answer")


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
    app.switch_page("pages/Practice.py").query_params["seed"] = "5"
    assert box(app.run()).value == ""
    app.query_params.clear()
    assert (box(app.run()).value, len(app.success)) == ("9/625", 1)
