"""How every page looks on a laptop, a projector and a phone."""

import re
from urllib.parse import urlencode

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from multinom_ui.course import COURSE
from multinom_ui.server.assets import WEB
from tests.browsing import PLOT, PROJECTOR, open_link
from tests.helpers import DATA

NO_CHART = "", "Practice", "Learn"
MARKUP = "<b>x</b> ![i](./i.png) $5 *a* :smile: -> www.b"


def each_page(page, address=""):
    """Go from the home page through all the others."""
    yield ""
    for path in COURSE:
        open_link(page, f"{path}?{address}")
        yield path


def serious_faults(page, **options):
    found = Axe().run(page, options={"resultTypes": ["violations"], **options}).response
    serious = (v for v in found["violations"] if v["impact"] in ("serious", "critical"))
    return [(each["id"], each["nodes"][0]["html"][:150]) for each in serious]


def test_on_a_laptop_the_chart_is_on_the_first_screen_and_axe_finds_nothing_serious(visit):
    page = visit("")
    for path in each_page(page):
        main = {"": ".path", "Practice": "input", "Learn": "h1"}.get(path, ".chart-panels")
        expect(page.locator(main).first, path).to_be_in_viewport(ratio=0.999)
        expect(page.get_by_test_id("stException")).to_have_count(0)
        assert serious_faults(page) == [], path
    open_link(page, "What_if?predict=1")
    assert serious_faults(page) == []


def test_on_a_phone_in_the_dark_nothing_spills_sideways_or_lacks_contrast(visit):
    page = visit("", size=(375, 700), color_scheme="dark")
    papers = "all => all.map(plot => plot.layout.paper_bgcolor)"
    for path in each_page(page):
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 375, path
        if path not in NO_CHART:
            assert {*page.locator(".js-plotly-plot").evaluate_all(papers)} == {"#14161f"}, path
        assert serious_faults(page, runOnly=["color-contrast"]) == [], path


def test_a_presented_chart_is_large_and_fills_the_screen(visit):
    page = visit("?present=1", size=PROJECTOR)
    for path in each_page(page, "present=1"):
        if path not in NO_CHART:
            expect(page.locator(".chart-panels"), path).to_be_in_viewport(ratio=0.999)
            expect(page.locator(".chart figcaption"), path).to_be_hidden()
            assert page.evaluate(f"{PLOT}.layout.font.size") >= 18, path
            assert page.locator(".chart-panels").get_attribute("aria-label")
    open_link(page, "Distribution")
    page.set_viewport_size({"width": 1280, "height": 1000})
    bottom = "document.querySelector('.chart-panels').getBoundingClientRect().bottom"
    page.wait_for_function(f"{bottom} > 940 && {bottom} <= 1000")


def test_users_text_stays_text_in_messages_controls_and_charts(visit):
    page = visit("Distribution?" + urlencode({"labels": "<b>x</b>,%{x},=1+1", "seed": MARKUP}))
    alert = page.get_by_role("alert")
    assert MARKUP in alert.inner_text().replace("\u2060", "")
    expect(alert.locator("a, img, b, em, .katex")).to_have_count(0)
    expect(page.locator(".chart")).to_contain_text("<b>x</b> = 12")
    expect(page.locator(".chart")).to_contain_text("%{x} = 12")
    expect(page.get_by_label("Name of <b>x</b>")).to_have_value("<b>x</b>")


def selectors(sheet):
    """Each selector of each rule. Commas inside brackets part nothing."""
    rules = re.findall(r"([^{}]+)\{[^{}]*\}", re.sub(r"(?s)/\*.*?\*/|::\w+", "", sheet))
    return {each.strip() for rule in rules for each in re.split(r",(?![^()]*\))", rule)}


def test_every_selector_that_leans_on_streamlits_markup_still_matches(visit):
    unmatched = selectors((WEB / "streamlit.css").read_text(encoding="utf-8"))
    assert len(unmatched) > 10
    page = visit("Distribution?tab=Merge&present=1", may_fail=True)

    def look():
        found = "all => all.filter(each => document.querySelector(each))"
        unmatched.difference_update(page.evaluate(found, list(unmatched)))

    look()
    for link in "Distribution?tab=Most likely", "Practice", "Regression?data=Irises":
        open_link(page, link)
        look()
    page.route("**/upload_file/**", lambda _: None)  # so that the file stays on its way
    page.locator("input[type=file]").set_input_files(DATA / "iris.csv")
    expect(page.get_by_test_id("stFileChip")).to_be_attached()
    look()
    page.locator(".st-key-type button").dispatch_event("click")
    expect(page.locator(".st-key-grid canvas").first).to_be_visible()
    page.context.set_offline(True)
    page.evaluate("socket.close()")
    expect(page.get_by_test_id("stStatusWidget")).to_be_attached()
    look()
    assert not unmatched, "\n".join(unmatched)
