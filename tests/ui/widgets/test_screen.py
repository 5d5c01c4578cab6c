"""What the frame does on every page, in Streamlit but with no browser."""

import re
from random import Random

import pytest

from multinom_ui.course import page_at
from multinom_ui.state.page import parsed
from multinom_ui.state.presets import PRESETS
from tests.editing import PATHS, Visitor, press
from tests.helpers import ROOT, shown
from tests.ui.extreme_links import LINKS_A_PAGE, random_query

PROMPTS = [(path, prompt) for path in PATHS for prompt in page_at(path).prompts]


@pytest.mark.parametrize(("path", "prompt"), PROMPTS, ids=[each.name for _, each in PROMPTS])
def test_a_prompt_waits_for_a_guess_and_then_sets_the_controls(open_page, path, prompt):
    app = open_page(path, n="7").menu_button("prompts").click(prompt.name).run()
    assert app.button("look").disabled
    assert not app.tabs
    wrong = next(option for option in prompt.options if option != prompt.answer)
    press(app.pills[0].select(wrong).run(), "Look")
    assert app.markdown[0].value.startswith(f"**You said “{wrong}”. It is {prompt.answer}.**")
    assert not app.warning
    assert not app.error
    assert Visitor(path, **press(app, "Close").query_params).link == (
        Visitor(path, **parsed(prompt.link)).link
    )


@pytest.mark.parametrize("path", PATHS)
def test_every_view_opens_from_its_link(open_page, path):
    for view in page_at(path).views:
        app = open_page(path, tab=view)
        assert not [*app.exception, *app.warning, *app.error], view
        assert app.query_params == {"tab": view}


@pytest.mark.parametrize("path", PATHS)
def test_a_random_link_gives_an_answer_or_a_message(open_page, path):
    chance = Random(f"{path} in Streamlit {LINKS_A_PAGE}")
    tabs = [*page_at(path).views]
    for _ in range(LINKS_A_PAGE):
        query = random_query(path, chance) | {"tab": chance.choice(tabs or [""])}
        app = open_page(path, **query)
        assert not app.exception, query
        assert "nan" in query.values() or not re.search(r"(?i)\b(nan|inf)\b", shown(app)), query


def test_a_links_bad_parameter_is_named_and_the_rest_of_it_is_used(open_page):
    app = open_page("Simulation", draws="many", theta="1:1")
    assert ["draws = “many”" in each.value for each in app.warning] == [True]
    assert "0.5, 0.5" in shown(app)


def test_an_example_is_chosen_from_the_menu(open_page):
    app = open_page("Distribution", tab="Marginals").menu_button("example").click("Poll").run()
    visitor = Visitor("Distribution", **app.query_params)
    assert visitor.link.model.distribution == PRESETS["Poll"].distribution
    assert visitor.link.tab == "Marginals"


def test_a_link_that_needs_the_server_says_so(open_page):
    visitor = Visitor("Trials", tab="Words").use("text", "word " * 9000)
    assert "too much for an address" in open_page("Trials", **visitor.query).info[0].value


def test_the_links_of_the_lesson_plan_open_with_no_message(open_page):
    plan = (ROOT / "docs" / "lesson.md").read_text(encoding="utf-8")
    links = re.findall(r"\(http://localhost:8501/(\w+)\??(\S*)\)", plan)
    assert len(links) > 10
    for path, address in links:
        app = open_page(path, **parsed(address))
        assert not [*app.warning, *app.error, *app.exception], address
