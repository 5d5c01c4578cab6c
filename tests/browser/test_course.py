import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from multinom_ui.state.course import PAGES
from tests.browsing import settled
from tests.helpers import ROOT

LESSON = (ROOT / "docs" / "lesson.md").read_text(encoding="utf-8")
CHART_PAGES = [page.path for page in PAGES.values() if page.name != "Practice"]


def test_the_lessons_links_open_on_a_cold_server(visit, cold_server):
    links = re.findall(r"\(http://localhost:8501/(\S+)\)", LESSON)
    assert len(links) > 10
    page = visit(links[0], at=cold_server, size=(1280, 720))
    for link in links:
        page.goto(cold_server + link)
        settled(page)
        expect(page.get_by_test_id("stAlert"), link).to_have_count(0)
        expect(page.get_by_test_id("stException"), link).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, server, scheme):
    page, found = visit("", color_scheme=scheme), []
    for path in ["", *(page.path for page in PAGES.values()), "What_if?predict=1"]:
        page.goto(server + path)
        settled(page)
        violations = Axe().run(page).response["violations"]
        found += [(path, v["id"]) for v in violations if v["impact"] in ("serious", "critical")]
    assert found == []


@pytest.mark.parametrize("path", CHART_PAGES)
def test_a_presented_chart_is_large_and_on_the_screen(visit, path):
    page = visit(f"{path}?present=1", size=(1280, 720))
    expect(page.locator(".chart-panels")).to_be_in_viewport(ratio=1)
    expect(page.locator(".chart figcaption")).to_be_hidden()
    assert page.evaluate("document.querySelector('.js-plotly-plot').layout.font.size") >= 18
    assert page.locator(".chart-panels").get_attribute("aria-label")


def test_a_copied_link_restores_the_view_in_a_fresh_browser(visit, server):
    page = visit("Poisson", permissions=["clipboard-read"])
    page.get_by_role("button", name="Double every λ").click()
    expect(page).to_have_url(re.compile("rates"))
    page.get_by_role("tab", name="Sums").click()
    expect(page).to_have_url(re.compile("Sums"))
    page.get_by_role("button", name="Copy link").click()
    fresh = visit(page.evaluate("navigator.clipboard.readText()").removeprefix(server))
    expect(fresh.get_by_role("tab", name="Sums")).to_have_attribute("aria-selected", "true")
    expect(fresh.get_by_role("textbox", name="λ")).to_have_value("9.6, 8.4, 6")


def test_a_page_keeps_its_settings_over_a_visit_to_another(visit):
    page = visit("Simulation?tab=The+error")
    page.get_by_role("link", name="What if").click()
    expect(page.get_by_test_id("stMetricValue").first).to_have_text("0.5150053")
    page.get_by_role("link", name="Simulation").click()
    expect(page.get_by_role("tab", name="The error")).to_have_attribute("aria-selected", "true")


def test_a_question_is_asked_by_keyboard_alone(visit):
    page = visit("What_if")

    def tab_to(name):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.ariaLabel") == name:
                return
        pytest.fail(f"Tab never reaches {name}")

    tab_to("Trials n")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_test_id("stMetricValue").first).to_have_text("0.4")
    expect(page).to_have_url(re.compile("n=1&"))
    tab_to("What is the chance that…")
    page.keyboard.type("Draw = 1\n")
    expect(page.get_by_test_id("stMetricValue").first).to_have_text("0.25")


def test_the_simulation_opens_finished_and_then_resets_steps_plays_and_pauses(visit):
    page = visit("Simulation")
    points = "document.querySelector('.js-plotly-plot').data.at(-1).x.length"
    caption = page.locator(".player-caption")
    expect(caption).to_contain_text("of 10,000 draws")
    page.get_by_role("button", name="Reset", exact=True).click()
    page.wait_for_function(f"{points} === 1")
    page.get_by_role("button", name="Step").click()
    page.wait_for_function(f"{points} > 1 && {points} < 6")
    page.get_by_role("button", name="Play").click()
    page.wait_for_function(f"{points} > 8")
    page.get_by_role("button", name="Pause").click()
    paused = caption.inner_text()
    page.wait_for_timeout(500)
    assert caption.inner_text() == paused


def test_boxes_and_menus_show_the_model_after_a_change_of_page_or_example(visit):
    page = visit("Trials?n=20&event=A>B")
    page.get_by_role("link", name="Simulation").click()
    expect(page.get_by_role("textbox", name="Event")).to_have_value("A>B")
    expect(page.get_by_role("textbox", name="n", exact=True)).to_have_value("20")
    page.get_by_role("link", name="What if").click()
    expect(page.get_by_role("textbox", name="What is the chance")).to_have_value("A>B")
    page.get_by_role("tab", name="Change one θ").click()
    expect(page.get_by_role("combobox", name="whose θ")).to_have_value("A")
    page.get_by_text("A full set of loot").click()
    expect(page.get_by_role("combobox", name="whose θ")).to_have_value("Common")
