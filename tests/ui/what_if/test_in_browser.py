import pytest
from playwright.sync_api import expect

from tests.browsing import box, control, dragging, expect_query, go_to, handle, headline, open_tab


def test_a_question_is_asked_by_keyboard_alone(visit):
    page = visit("What_if")

    def tab_to(name):
        for _ in range(60):
            page.keyboard.press("Tab")
            if str(page.evaluate("document.activeElement.ariaLabel")).startswith(name):
                return
        pytest.fail(f"Tab never reaches {name}")

    tab_to("What is the chance that…")
    page.keyboard.type("Draw = 1\n")
    tab_to("Trials n")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(headline(page)).to_have_text("0.25")
    expect_query(page, n="1", event="Draw = 1")


def test_an_urn_is_dragged_switched_and_kept_over_a_visit_to_another_page(visit):
    page = visit("What_if")
    page.get_by_text("Two aces").click()
    expect(headline(page)).to_have_text("0.04168437")
    expect(page.locator(".story")).to_contain_text("dealt from a deck of 52")
    expect(handle(page, "theta1")).to_have_accessible_name("Number of Ace")
    control(page, "replace").click()
    expect(headline(page)).to_have_text("0.05058269")
    control(page, "replace").click()
    expect(box(page, "theta1")).to_have_value("4")
    with dragging(page, "n", 0.5, 1):
        expect(headline(page)).to_have_text("1")  # the whole deck holds all four
    expect_query(page, urn="4,48", n="52")
    go_to(page, "Simulation")
    expect(box(page, "theta1")).to_have_value("1/13")
    go_to(page, "What if")
    expect_query(page, urn="4,48", n="52")


def test_an_urn_is_made_by_typing_its_size(visit):
    page = visit("What_if?n=5&theta=4+equal&event=max=5")
    page.get_by_text("Cards or an urn?").click()
    page.get_by_placeholder("From how many?").fill("52")
    page.keyboard.press("Enter")
    expect(headline(page)).to_have_text(f"{4 * 1287 / 2_598_960:.7g}")  # a flush
    expect_query(page, urn="13,13,13,13")


def test_the_builder_takes_any_number_and_its_menus_follow_the_model(visit):
    page = visit("What_if")
    page.get_by_text("Build a question").click()
    for number in "520", "150":
        page.get_by_role("textbox", name="The number").fill(number)
        page.get_by_role("button", name="Ask", exact=True).click()
        expect(box(page, "event")).to_have_value(f"A >= {number}")

    what = page.get_by_role("combobox", name="What", exact=True)
    page.get_by_label("Remove A").click()
    expect(what).to_have_value("The count of B")
    what.click()
    expect(page.get_by_role("option", name="The count of")).to_have_text(
        ["The count of B", "The count of Draw"]
    )
    page.keyboard.press("Escape")

    open_tab(page, "Change one θ")
    expect(page.get_by_role("combobox", name="whose θ")).to_have_value("B")
    page.get_by_text("A full set of loot").click()
    expect(page.get_by_role("combobox", name="whose θ")).to_have_value("Common")
    expect(box(page, "event")).to_have_value("min >= 1")
