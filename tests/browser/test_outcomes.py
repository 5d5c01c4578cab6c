"""Clicking, turning and pinning the pmf, and watching trials fall."""

import math

import pytest
from playwright.sync_api import expect

PLOT = "document.querySelector('.js-plotly-plot')"
EYE = f"{PLOT}._fullLayout.scene._scene.getCamera().eye"
TO_SCREEN = """([panel, x, y]) => {
  const plot = document.querySelectorAll('.js-plotly-plot')[panel];
  const { xaxis, yaxis } = plot._fullLayout, { left, top } = plot.getBoundingClientRect();
  return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)];
}"""


def outcome(page):
    return page.get_by_test_id("stMetricLabel").first


@pytest.mark.parametrize("touch", [False, True])
def test_a_click_selects_the_outcome_and_marks_it_in_each_marginal(visit, touch):
    page = visit("Distribution", has_touch=touch)
    # (2, 6, 4) lies 6/12 along the base and 4/12 up the left side.
    spot = page.evaluate(TO_SCREEN, [0, 6 / 12 + 4 / 24, 4 / 12 * math.sqrt(3) / 2])
    (page.touchscreen.tap if touch else page.mouse.click)(*spot)
    expect(outcome(page)).to_have_text("P(2, 6, 4)")
    expect(page.locator(".st-key-answer")).to_contain_text("13860")  # 12!/(2! 6! 4!)
    for heading in ("P(A = 2)", "P(B = 6)", "P(Draw = 4)"):
        expect(page.locator(".chart")).to_contain_text(heading)


def test_a_click_on_a_binomial_bar_or_a_heat_map_selects_its_outcome(visit):
    page = visit("Distribution?n=10&theta=1:1")
    tick = page.locator(".textpoint").get_by_text("4", exact=True).bounding_box()
    page.mouse.click(tick["x"], tick["y"] - 20)
    expect(outcome(page)).to_have_text("P(4, 6)")
    page = visit("Distribution?n=50")
    page.mouse.click(*page.evaluate(TO_SCREEN, [0, 25, 15]))
    expect(outcome(page)).to_have_text("P(25, 15, 10)")


def test_the_camera_stays_where_it_was_put_when_theta_changes(visit):
    page = visit("Distribution")
    page.get_by_text("3-D").click()
    page.wait_for_function(f"{PLOT}._fullLayout.scene?._scene?.glplot")
    start = page.evaluate(EYE)
    page.mouse.move(600, 450)
    page.mouse.down()
    page.mouse.move(720, 480, steps=8)
    page.mouse.up()
    page.wait_for_timeout(500)
    turned, heights = page.evaluate(EYE), page.evaluate(f"{PLOT}.data[0].z.bdata")
    assert abs(turned["x"] - start["x"]) > 0.2
    page.get_by_label("Probability of A").fill("0.6")
    page.wait_for_function(f"old => {PLOT}.data[0].z.bdata !== old", arg=heights)
    expect(page.locator(".st-key-theta input")).to_have_value("0.6, 0.2333, 0.1667")
    assert page.evaluate(EYE) == pytest.approx(turned, abs=0.02)
    expect(outcome(page)).to_have_text("P(7, 2, 3)")


def test_axes_hold_still_and_a_pinned_distribution_stays(visit):
    page = visit("Distribution?n=10&theta=1:1")
    ranges = f"{PLOT}.data.at(-2)"  # the ticks
    before = page.evaluate(ranges)
    page.get_by_role("button", name="Pin to compare").click()
    expect(page.locator(".chart")).to_contain_text("pinned")
    page.get_by_label("Probability of y1").fill("0.8")
    expect(page.locator(".chart")).to_contain_text("P(y1 = 8) = 0.302")
    assert page.evaluate(ranges) == before
    assert page.evaluate(f"{PLOT}.data[1].customdata[5][2]") == pytest.approx(252 / 1024, rel=1e-4)


def test_trials_fall_and_come_to_rest_in_their_categories(visit):
    page = visit("Trials")
    page.get_by_role("button", name="Draw 10", exact=True).click()
    landed = f"{PLOT}.data[0].y.reduce((a, b) => a + b)"
    page.wait_for_function(f"{landed} > 12 && {landed} < 22")
    page.wait_for_function(f"{landed} === 22")
    expect(page.locator(".sequence .chip")).to_have_count(22)
