"""Prompts, Reset, presenter mode, and settings in links."""

from urllib.parse import parse_qsl

import pytest

from multinom_ui.prompts import PROMPTS
from multinom_ui.state.course import PAGES

EVERY_PROMPT = [(page, k) for page, prompts in PROMPTS.items() for k in range(len(prompts))]


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


@pytest.mark.parametrize(("page", "number"), EVERY_PROMPT)
def test_a_prompt_waits_for_a_guess_and_then_sets_the_controls(open_page, page, number):
    prompt = PROMPTS[page][number]
    app = open_page(PAGES[page].path, n="7").menu_button("prompts").click(prompt.name).run()
    assert app.button("look").disabled
    wrong = next(option for option in prompt.options if option != prompt.answer)
    press(app.pills[0].select(wrong).run(), "Look")
    assert app.markdown[0].value.startswith(f"**You said “{wrong}”. It is: {prompt.answer}.**")
    assert not app.warning
    assert not app.error
    assert {*dict(parse_qsl(prompt.link))} <= {*app.query_params}


def test_reset_returns_to_the_pages_example_and_keeps_presenting(open_page):
    app = press(
        open_page("What_if", n="30", event="A = B", tab="Python", present="1"), "Reset page"
    )
    assert (app.query_params, app.text_input("event").value) == ({"present": "1"}, "A > B")


def test_reset_leaves_the_model_alone_on_a_page_that_does_not_show_it(open_page):
    app = press(open_page("Test_counts", n="30", counts="1,2,3"), "Reset page")
    assert (app.query_params["n"], "counts" in app.query_params) == ("30", False)


def test_presenting_follows_the_links(open_page):
    app = press(open_page("Distribution"), "Present")
    assert all("present=1" in link.proto.query_string for link in app.get("page_link"))
    assert not press(app, "Stop presenting").query_params


def test_a_links_bad_setting_is_named(open_page):
    assert "draws = “many”" in open_page("Simulation", draws="many").warning[0].value


def test_a_setting_that_the_user_makes_void_goes_quietly(open_page):
    app = open_page("Distribution", theta="1:1:1:1", tab="Fix a count", fix="4")
    app.text_input("theta").input("1:1:2").run()
    assert not app.warning
    assert "fix" not in app.query_params


def test_a_text_too_long_for_an_address_leaves_the_model_in_it(open_page):
    app = open_page("Trials", n="5", tab="Words").text_area("text").input("word " * 9000).run()
    assert (app.query_params["n"], "text" in app.query_params) == ("5", False)
    assert "too much for an address" in app.info[0].value
    assert len(app.text_area("text").value) == 45_000
