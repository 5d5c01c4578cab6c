"""Clicking, turning, pinning and merging the pmf."""

import math

import pytest
from playwright.sync_api import expect

from tests.browsing import (
    PLOT,
    box,
    control,
    expect_query,
    expect_tab,
    go_to,
    handle,
    headline,
    open_link,
    open_tab,
    settled,
)

EYE = f"{PLOT}._fullLayout.scene.camera.eye"
TO_SCREEN = f"""([x, y]) => {{
  const {{ xaxis, yaxis }} = {PLOT}._fullLayout, {{ left, top }} = {PLOT}.getBoundingClientRect();
  return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)];
}}"""
# (2, 6, 4) lies 6/12 along the base and 4/12 up the left side.
TWO_SIX_FOUR = [6 / 12 + 4 / 24, 4 / 12 * math.sqrt(3) / 2]


def outcome(page):
    return page.locator(".headline span").first


def point_and_click(page, x, y, hint):
    page.mouse.move(x, y)
    expect(page.locator(".hoverlayer").first).to_contain_text(hint)
    page.mouse.click(x, y)


def test_a_tap_marks_an_outcome_and_leaves_the_question_from_what_if_alone(visit):
    page = visit("Distribution?event=A>=9", has_touch=True)
    page.touchscreen.tap(*page.evaluate(TO_SCREEN, TWO_SIX_FOUR))
    expect(outcome(page)).to_have_text("P(2, 6, 4)")
    go_to(page, "What if")
    expect(box(page, "event")).to_have_value("A>=9")


def test_a_click_on_a_dot_a_bar_or_a_heat_map_selects_its_outcome(visit):
    page = visit("Distribution")
    page.mouse.click(*page.evaluate(TO_SCREEN, TWO_SIX_FOUR))
    expect(outcome(page)).to_have_text("P(2, 6, 4)")
    expect(page.locator(".lead")).to_contain_text("13860")  # 12!/(2! 6! 4!)
    for heading in ("P(A = 2)", "P(B = 6)", "P(Draw = 4)"):
        expect(page.locator(".chart")).to_contain_text(heading)

    open_link(page, "Distribution?n=10&theta=1:1")
    expect(page.locator(".chart")).to_contain_text("P(y1 = 5)")
    tick = page.locator(".textpoint").get_by_text("4", exact=True).bounding_box()
    point_and_click(page, tick["x"], tick["y"] - 20, "y1 = 4")
    expect(outcome(page)).to_have_text("P(4, 6)")

    open_link(page, "Distribution?n=50")
    expect(page.locator(".chart")).to_contain_text("P(A = 20)")
    point_and_click(page, *page.evaluate(TO_SCREEN, [25, 15]), "25")
    expect(outcome(page)).to_have_text("P(25, 15, 10)")


def test_the_camera_stays_where_it_was_put_when_theta_changes(visit):
    page = visit("Distribution?relief=1", size=(900, 600))
    page.wait_for_function(f"{PLOT}._fullLayout.scene?._scene?.glplot")
    start, area = page.evaluate(EYE), page.locator(".js-plotly-plot").first.bounding_box()
    for _ in range(20):  # a scene that is still being set up misses a drag
        page.mouse.move(area["x"] + 100, area["y"] + 100)
        page.mouse.down()
        page.mouse.move(area["x"] + 190, area["y"] + 120, steps=3)
        page.mouse.up()
        if abs(page.evaluate(EYE)["x"] - start["x"]) > 0.05:
            break
    else:
        pytest.fail("The camera does not turn.")
    turned, heights = page.evaluate(EYE), page.evaluate(f"{PLOT}.data[0].z.bdata")
    handle(page, "theta1").fill("0.6")
    page.wait_for_function(f"old => {PLOT}.data[0].z.bdata !== old", arg=heights)
    expect_query(page, theta="0.6,0.2333,0.1667")
    assert page.evaluate(EYE) == turned
    expect(outcome(page)).to_have_text("P(7, 2, 3)")


def test_a_pin_outlasts_a_move_but_not_its_category(visit):
    page = visit("Distribution?n=10&theta=1:1")
    ticks, chart = f"{PLOT}.data.at(-2)", page.locator(".chart")
    before = page.evaluate(ticks)
    control(page, "pin").click()
    expect(chart).to_contain_text("pinned")
    handle(page, "theta1").fill("0.8")
    expect(chart).to_contain_text("P(y1 = 8) = 0.302")
    assert page.evaluate(ticks) == before
    page.wait_for_function(f"{PLOT}.data[1].customdata")  # hovering returns with the release
    assert page.evaluate(f"{PLOT}.data[1].customdata[5][2]") == pytest.approx(252 / 1024, rel=1e-4)
    page.get_by_label("Remove y1").click()
    expect_query(page, labels="y2", pin=None)
    expect(chart).not_to_contain_text("pinned")


def test_a_merger_keeps_its_categories_and_back_undoes_its_adoption_in_one_step(visit):
    page = visit("Distribution?theta=1:2:3:4&labels=A,B,C,D&tab=Merge&fix=3&first=2&second=4")
    chosen = page.locator("[data-tag]")
    handle(page, "theta1").fill("0.4")
    page.wait_for_url("**theta=0.4*")
    page.get_by_label("Remove A").click()
    expect_query(page, labels="B,C,D", fix="2", first=None, second="3")
    expect(chosen).to_have_text(["C", "D"])
    merged = headline(page).inner_text()

    control(page, "adopt").click()
    expect_query(page, labels="B,C + D", tab=None)
    expect_tab(page, "Joint pmf")
    page.go_back()
    expect_query(page, labels="B,C,D", tab="Merge")
    expect(chosen).to_have_text(["C", "D"])
    expect(headline(page)).to_have_text(merged)
    settled(page)
    page.get_by_role("radio", name="Fix a count").click()
    expect(page.get_by_role("combobox", name="The count to fix")).to_have_value("C")
    open_tab(page, "Joint pmf")
    expect_query(page, labels="B,C,D", tab=None, fix="2")
