"""Sliders, boxes and buttons under a mouse, a keyboard and a finger."""

import re

from playwright.sync_api import expect

from tests.browsing import (
    PHONE,
    PLOT,
    box,
    control,
    drag,
    dragging,
    expect_query,
    handle,
    headline,
    open_link,
    query,
    settled,
    touching,
    type_over,
)

CHESS_ANSWER = "0.02483712"
DOT_SIZES = f"JSON.stringify({PLOT}.data[2].marker.size)"
WATCH = f"""() => {{
  const [slider, plot] = [document.querySelector('[aria-label="Probability of A"]'), {PLOT}];
  window.seen = [];
  const look = () => {{
    seen.push([slider.valueAsNumber, plot.isConnected && plot.querySelectorAll('.point').length]);
    requestAnimationFrame(look);
  }};
  look();
}}"""
COUNTS = "[history.length, runsAsked]"


def test_the_whole_picture_follows_a_drag_which_is_one_step_back_and_costs_no_run(visit):
    page = visit("Distribution")
    before, (history, runs) = page.evaluate(DOT_SIZES), page.evaluate(COUNTS)
    page.evaluate(WATCH)
    with dragging(page, "theta1", 0.41, 0.6, 0.78):
        page.wait_for_function(f"before => {DOT_SIZES} !== before", arg=before)
        expect(headline(page)).not_to_have_text(CHESS_ANSWER)
        expect(page.locator(".lead")).not_to_contain_text("0.35")
        assert query(page) == {}
    page.wait_for_url("**theta=0.8*")
    settled(page)
    positions, points = zip(*page.evaluate("seen"), strict=True)
    assert list(positions) == sorted(positions)
    assert min(points) >= 91
    assert page.evaluate(COUNTS) == [history + 1, runs]

    # Streamlit has not heard of the drag, so this is a return to the address that it knows.
    dragged = headline(page).inner_text()
    page.go_back()
    expect(headline(page)).to_have_text(CHESS_ANSWER)
    expect(handle(page, "theta1")).to_have_value("0.4")
    page.go_forward()
    expect(headline(page)).to_have_text(dragged)

    drag(page, "theta1", 0.78, 0.5)
    page.wait_for_url("**theta=0.5*")
    page.get_by_role("tab", name="Marginals").click()
    expect_query(page, tab="Marginals")
    assert query(page)["theta"].startswith("0.5")


def test_the_keyboard_moves_sliders_and_the_end_and_back_loses_no_proportion(visit):
    page = visit("Distribution")
    handle(page, "theta1").press("End")
    expect_query(page, theta="1,0,0")
    handle(page, "theta1").fill("0.52")
    expect_query(page, theta="0.52,0.28,0.2")
    for _ in range(12):
        handle(page, "n").press("ArrowRight")
    expect_query(page, n="24", event="(14,4,6)")
    expect(box(page, "outcome")).to_have_value("(14, 4, 6)")
    expect(box(page, "n")).to_have_value("24")
    expect(handle(page, "n")).to_be_focused()


def test_a_refused_value_stays_until_it_is_mended_escaped_or_reset(visit):
    page = visit("Distribution")
    alert = page.get_by_role("alert")
    type_over(page, "theta1", "1/6")
    page.wait_for_url(re.compile("theta=1/6,"))
    type_over(page, "n", "lots")
    expect(alert).to_contain_text("“lots”")
    expect(box(page, "n")).to_have_value("lots")
    box(page, "n").press("Escape")
    expect(box(page, "n")).to_have_value("12")

    type_over(page, "theta", "0.5, 0.5, 0.25")
    expect(alert).to_contain_text("adds up to 1.25")
    alert.get_by_role("button", name="Scale θ").click()
    expect_query(page, theta="0.4,0.4,0.2")
    expect(box(page, "theta")).to_have_value("0.4, 0.4, 0.2")

    type_over(page, "outcome", "(7, 2, 2)")
    expect(alert).to_contain_text("add up to 11")
    page.get_by_role("button", name="Reset page").click()
    expect(alert).to_have_count(0)
    expect(headline(page)).to_have_text(CHESS_ANSWER)
    expect(box(page, "outcome")).to_have_value("(7, 2, 3)")


def test_categories_are_added_and_named_and_a_double_click_removes_only_one(visit):
    page = visit("Distribution")
    control(page, "add").click()
    page.get_by_label("Name of y4").fill("Forfeit")
    page.get_by_label("Remove B").dblclick()
    expect_query(page, labels="A,Draw,Forfeit")
    page.get_by_label("Name of A").fill("Draw")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Two categories are named “Draw”")
    assert query(page)["labels"] == "A,Draw,Forfeit"


def test_on_a_phone_a_finger_drags_a_slider_but_a_swipe_only_scrolls_them(visit):
    page = visit("Distribution", size=PHONE, has_touch=True)
    page.locator(".js-plotly-plot").first.evaluate("plot => plot.scrollIntoView()")

    def along(name, share, up=0):
        area = handle(page, name).bounding_box()
        return area["x"] + share * area["width"], area["y"] + area["height"] / 2 - up

    before = page.evaluate(DOT_SIZES)
    with touching(page, *(along("theta1", share) for share in (0.41, 0.6, 0.77))):
        page.wait_for_function(f"before => {DOT_SIZES} !== before", arg=before)
        expect(page.locator(".js-plotly-plot").first).to_be_in_viewport(ratio=0.95)
        assert query(page) == {}
    page.wait_for_url("**theta=0.8*")

    open_link(page, "Distribution?theta=1:1:1:1:1:1:1:1")
    expect(box(page, "theta8")).to_have_value("0.125")
    position = handle(page, "theta3").input_value()
    with touching(page, *(along("theta3", 0.8, up) for up in range(0, 100, 10))):
        page.wait_for_function("document.querySelector('.live-side .sliders').scrollTop > 0")
    expect(handle(page, "theta3")).to_have_value(position)
    type_over(page, "n", "5")
    expect_query(page, n="5", theta=",".join(["0.125"] * 8))


def test_an_edit_made_offline_is_kept_and_sent_when_the_app_is_back(visit):
    page = visit("Distribution", may_fail=True)
    page.context.set_offline(True)
    page.evaluate("socket.close()")
    type_over(page, "theta", "1:1:1")
    expect(page.locator(".picture.is-offline")).to_be_visible()
    page.context.set_offline(False)
    expect(headline(page)).to_have_text("0.01490288")  # 7920 / 3¹²
    page.get_by_role("tab", name="Marginals").click()
    expect_query(page, tab="Marginals", theta="1/3,1/3,1/3")
