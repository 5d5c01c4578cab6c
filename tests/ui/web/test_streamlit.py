"""The stage inside Streamlit's page: the address, other pages, unsent text and the theme."""

import re

from playwright.sync_api import expect

from tests.browsing import (
    PLOT,
    box,
    choose,
    control,
    expect_page,
    expect_query,
    expect_tab,
    go_to,
    handle,
    headline,
    open_link,
    open_tab,
    query,
    settled,
    type_over,
)

DARK_PAPER = f"{PLOT}?.layout?.paper_bgcolor === '#14161f'"
DARK_CHIPS = "61, 155, 224|240, 127, 46|34, 189, 144"  # the dark theme's first colours


def test_the_model_follows_the_user_and_back_and_forward_retrace_each_step(visit):
    page = visit("Simulation?tab=The+error")
    go_to(page, "Distribution")
    type_over(page, "theta", "1:1:1")
    expect(headline(page)).to_have_text("0.01490288")  # 7920 / 3¹²
    go_to(page, "Simulation")
    expect_tab(page, "The error")
    open_tab(page, "One run")
    expect(headline(page, 1)).to_have_text("0.01490288")
    expect(box(page, "event")).to_have_value("(7, 2, 3)")
    page.go_back()
    expect_tab(page, "The error")
    page.go_back()
    expect_page(page, "Distribution")
    page.go_back()
    expect(headline(page)).to_have_text("0.02483712")
    page.go_forward()
    expect(headline(page)).to_have_text("0.01490288")


def test_a_question_typed_without_enter_goes_with_a_click_on_a_page_or_a_tab(visit):
    page = visit("What_if")
    for least in 9, 8, 7:
        type_over(page, "event", f"A >= {least}", key=None)
        go_to(page, "Simulation")
        expect(box(page, "event")).to_have_value(f"A >= {least}")
        go_to(page, "What if")
    type_over(page, "event", "Draw = 12", key=None)
    open_tab(page, "Code")
    expect_query(page, event="Draw = 12", tab="Python")
    expect(page.locator(".picture pre").last).to_contain_text("'Draw = 12'")

    # A mistake is not left behind unseen.
    type_over(page, "event", "Drow > 3", key=None)
    page.get_by_role("link", name="Simulation").click()
    expect(page.get_by_role("alert")).to_contain_text("Did you mean “Draw”")
    expect(page.locator(".picture")).to_have_css("opacity", "0.3")
    expect_page(page, "What if")


def test_a_slow_edit_and_a_change_of_tab_undo_neither_the_other(visit):
    page = visit("Practice")
    go_to(page, "Distribution")
    slow = []
    page.route("**/picture/*", lambda request: slow.append(request), times=1)
    control(page, "add").click()
    # By keyboard, since a click would wait for the edit.
    page.get_by_role("tab", name="Joint pmf").press("ArrowRight")
    page.keyboard.press("Enter")
    expect_query(page, tab="Marginals")
    slow[0].continue_()
    expect_query(page, tab="Marginals", labels="A,B,Draw,y4")
    expect_tab(page, "Marginals")

    # But it does not follow the user to another page.
    page.route("**/picture/*", lambda request: slow.append(request), times=1)
    control(page, "add").click()
    page.evaluate("history.go(-3)")
    expect(page.locator("nav [aria-current]")).to_have_text("Practice")
    slow[1].continue_()
    settled(page)
    assert query(page) == {}


def test_a_prompts_explanation_is_in_its_link_and_goes_when_the_numbers_do(visit):
    page = visit("Practice?seed=2027", permissions=["clipboard-read"])
    go_to(page, "Trials")
    choose(page, "Predict, then look", "Do the counts even out?")
    page.get_by_role("radio", name="under 5").click()
    page.get_by_role("button", name="Look", exact=True).click()
    explanation = page.locator(".st-key-explanation")
    expect(explanation).to_contain_text("You said “under 5”")
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")

    handle(page, "theta1").press("ArrowRight")
    expect(explanation).to_have_count(0)
    expect_query(page, seed="13", predict=None, guess=None)
    go_to(page, "Practice")
    expect(box(page, "seed")).to_have_value("2027")
    open_link(page, copied.rsplit("/", 1)[1])
    expect(explanation).to_contain_text("You said “under 5”")


def test_the_dark_theme_is_remembered_on_every_page_and_after_a_reload(visit):
    page = visit("Distribution")
    go_to(page, "Trials")
    page.get_by_test_id("stMainMenuButton").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    page.wait_for_function(DARK_PAPER)
    expect(page.locator(".chip").first).to_have_css("border-bottom-color", re.compile(DARK_CHIPS))
    page.keyboard.press("Escape")
    go_to(page, "What if")
    page.wait_for_function(DARK_PAPER)
    page.reload()
    page.wait_for_function(DARK_PAPER)


def test_presenting_goes_from_page_to_page_and_the_model_through_the_home_page(visit):
    page = visit("?n=20")
    page.get_by_role("link", name="Teaching?").click()
    expect_page(page, "Distribution")
    expect_query(page, n="20", present="1")
    go_to(page, "Trials")
    expect(page.locator(".story")).to_be_hidden()
    page.get_by_role("button", name="Stop presenting").click()
    expect(page.locator(".story")).to_be_visible()
    settled(page)
    assert (query(page)["n"], "present" in query(page)) == ("20", False)
