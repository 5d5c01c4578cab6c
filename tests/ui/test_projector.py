"""Every link of the lecturer's plan fits a projector, with nothing to scroll to."""

import re

import pytest
from playwright.sync_api import expect

from tests.browsing import LAPTOP, PROJECTOR, settled
from tests.helpers import ROOT

PLAN = (ROOT / "docs" / "lesson.md").read_text(encoding="utf-8")
LINKS = re.findall(r"localhost:8501/(\S*present=1\S*)\)", PLAN)
FITS = """() => {
  const main = document.querySelector("[data-testid=stMain]");
  return main.scrollHeight <= main.clientHeight + 1 && main.scrollWidth <= main.clientWidth;
}"""


def expect_to_fit(page):
    settled(page)
    page.wait_for_function(FITS, timeout=5000)  # the chart takes its size a moment later


@pytest.mark.parametrize("link", LINKS)
def test_a_link_of_the_plan_fits_before_and_after_look(visit, link):
    page = visit(link, size=PROJECTOR)
    expect_to_fit(page)
    if "predict=" in link:
        page.locator(".st-key-prediction button").first.click()
        page.get_by_role("button", name="Look", exact=True).click()
        expect(page.locator(".st-key-explanation")).to_be_visible()
        expect(page.locator(".main-svg").first).to_be_visible()
        expect_to_fit(page)


@pytest.mark.parametrize(("link", "size"), [("Trials", LAPTOP), ("Trials?present=1", PROJECTOR)])
def test_the_navigation_takes_one_line(visit, link, size):
    page = visit(link, size=size)
    bar, tallest = (
        page.locator(f".st-key-navigation {part}").first.bounding_box()["height"]
        for part in ("", "nav [aria-current]")
    )
    assert bar < 1.6 * tallest
