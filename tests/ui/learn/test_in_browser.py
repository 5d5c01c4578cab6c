import pytest
from playwright.sync_api import expect

from tests.browsing import PHONE, drag, expect_query, headline, query, settled

TOO_WIDE = """[...document
    .querySelectorAll("[data-testid=stMain], .math.block, .lesson :is(table, pre)")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent)"""


@pytest.mark.parametrize("chapter", range(1, 8))
def test_a_chapter_fits_a_phone_and_draws_its_figures(visit, chapter):
    page = visit(f"Learn?chapter={chapter}", size=PHONE)
    expect(page.locator("live-figure").first).to_be_attached()
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    for figure in page.locator("live-figure").all():
        figure.scroll_into_view_if_needed()
        expect(figure.locator(".main-svg").first).to_be_visible()
    assert page.evaluate(TOO_WIDE) == []


def test_a_figure_waits_for_the_reader_and_keeps_its_address_to_itself(visit):
    page = visit("Learn?chapter=3", size=PHONE)
    first, second = page.locator("live-figure").first, page.locator("live-figure").last
    first.scroll_into_view_if_needed()
    expect(headline(page)).to_have_text("0.02483712")
    expect(first.locator(".slider-row")).to_have_count(1)
    visits = page.evaluate("history.length")
    drag(page, "n", 0.3, 0.1)
    expect(headline(page)).not_to_have_text("0.02483712")
    settled(page)
    expect(second).to_be_empty()
    assert (query(page), page.evaluate("history.length")) == ({"chapter": "3"}, visits)
    second.scroll_into_view_if_needed()
    expect(second.locator(".headline b")).to_have_text("0.09622926")  # of 12 games still


def test_a_student_is_marked_and_goes_on_to_the_top_of_the_next_chapter(visit):
    page = visit("", size=PHONE)
    page.get_by_role("link", name="Learning?").click()
    question = page.locator("lesson-question").first
    for typed, told in [
        ("five", "Write one number"),
        ("1/0", "Write one number"),
        ("0.9", "Which colour"),
        ("1.67", "Divide by all 8"),
        ("0.63", "Close."),
        *((right, "Right.") for right in ("5/8", "62.5 %", "0,625", ".625")),
    ]:
        question.get_by_label("Your answer").fill(typed)
        question.get_by_label("Your answer").press("Enter")
        expect(question.locator("[role=status] > p:visible")).to_contain_text(told)
    question = page.locator("lesson-question").last
    question.get_by_role("button", name="Check").click()
    question.get_by_role("button", name="Show the answer").click()
    expect(question.locator("[role=status] > p:visible")).to_contain_text("The answer: 0.054.")
    page.get_by_role("link", name="Counting many trials").click()
    expect(page.get_by_role("heading", name="Counting many trials")).to_be_in_viewport()
    expect_query(page, chapter="2")


def test_a_page_leads_to_its_chapter_where_a_choice_is_marked(visit):
    page = visit("Poisson")
    page.get_by_role("link", name="Read chapter 5").click()
    told = page.locator("lesson-question [role=status] > p:visible")
    page.get_by_role("button", name="Nothing at all").click()
    expect(told).to_contain_text("Not yet.")
    page.get_by_role("button", name="Fewer evenings").click()
    expect(told).to_contain_text("Right.")


def test_back_returns_to_the_link_that_was_followed_and_keeps_the_answers(visit):
    page = visit("Learn?chapter=5", size=PHONE)
    page.get_by_role("button", name="Nothing at all").click()
    page.get_by_label("Your answer").fill("15/128")
    page.get_by_role("button", name="Check").click()
    for name, heading in [("the Poisson page", "Poisson"), ("Next: Groups", "Groups, and")]:
        page.get_by_role("link", name=name).click()
        expect(page.locator("h1", has_text=heading)).to_be_in_viewport()
        page.go_back()
        expect(page.get_by_role("link", name=name)).to_be_in_viewport()
        expect(page.get_by_label("Your answer")).to_have_value("15/128")
        expect(page.locator("lesson-question [role=status] b:visible")).to_have_text(
            ["Not yet.", "Right."]
        )
