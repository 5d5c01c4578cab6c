"""A short run of the app, an embedded figure and an export in Firefox and in Safari's engine."""

import pytest

from multinom_ui.standalone import export
from tests.other_browsers.drivers import ENTER, firefox, webkit
from tests.ui.standalone.lesson import COINS, LESSON

ANSWER, N = ".headline b", "[data-name=n] [type=range]"
IS_DRAWN = "$('.main-svg .trace')"


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as driver:
        yield driver


def test_the_app_an_embedded_figure_and_an_export_all_work(driver, server, tmp_path):
    """One test, so that parallel workers do not each start both browsers."""
    driver.open(f"{server}Distribution?{COINS}&event=(2,0)")
    driver.expect(ANSWER, "0.25")
    driver.until(IS_DRAWN)
    driver.press("[data-name=theta1] [type=range]", 0.5, 0.7, 0.999)
    driver.until("location.search.includes('theta=1,0')")
    driver.press("[data-name=theta1] .slider-value")
    driver.type("a", with_control=True)
    driver.type("0.3" + ENTER)
    driver.expect(ANSWER, "0.09")

    driver.press(".live-tools button", text="Copy link")
    driver.expect(".live-tools", "Copied")
    driver.press("[data-name=theta1] .slider-value")
    driver.type("av", with_control=True)
    driver.until("$('[data-name=theta1] .slider-value').value === location.href")
    driver.type("a", with_control=True)
    driver.type("0.3" + ENTER)

    driver.press("nav a", text="Simulation")
    driver.until("location.pathname === '/Simulation' && location.search.includes('theta=0.3')")
    driver.press(".player button", text="Step")
    driver.until("$('.player [type=range]').value === '0'")
    assert not driver.value("faults")

    driver.open(f"{server}embed/Distribution?{COINS}")
    driver.expect(ANSWER, "0.5")
    driver.until(IS_DRAWN)
    driver.press(N, 0.3, 0.001)
    driver.until("$('footer a').search.startsWith('?n=0&')")
    assert driver.value("$('.chart-panels').offsetHeight > 0.5 * innerHeight")
    assert not driver.value("faults")

    (source := tmp_path / "lesson.md").write_text(LESSON, encoding="utf-8")
    chapters = export.read_lesson([source], lambda *_: None)
    export.write(export.site(chapters, "Coins", list), tmp_path)
    driver.open((tmp_path / "chapter-1.html").as_uri())
    driver.expect(ANSWER, "0.25")
    driver.until(IS_DRAWN)
    driver.press("[data-name=theta1] [type=range]", 0.5, 0.7, 0.999)
    driver.until(f"$('{ANSWER}').textContent === '1'")
    driver.press(".player button", text="Step")
    driver.until("$('.player:not([hidden]) [type=range]').value === '0'")
    driver.press("lesson-question input")
    driver.type("1/2" + ENTER)
    driver.expect("[role=status] p:not([hidden])", "Right.")
    assert not driver.value("faults")
