from playwright.sync_api import expect

from tests.browsing import expect_query, open_link, open_tab, query, slow_network


def test_what_a_widget_showed_before_a_change_does_not_pass_for_a_choice(visit):
    page = visit("Distribution?theta=1:2:3:4&labels=A,B,C,D&first=3&second=2&normal=1")
    with slow_network(page):
        page.get_by_label("Name of C").fill("Sea")
        page.get_by_text("Normal approximation", exact=True).click()
        page.wait_for_function("held.length === 2")
    expect_query(page, labels="A,B,Sea,D", normal=None, first="3")
    with slow_network(page):
        page.get_by_role("button", name="Reset page").click()
        page.wait_for_function("held.length === 1")
        open_tab(page, "Marginals")
        page.wait_for_function("held.length === 2")
    assert query(page) == {"tab": "Marginals"}

    open_link(page, "Practice?exercise=2")
    with slow_network(page):
        page.get_by_label("Your answer").fill("280")
        page.get_by_label("Your answer").blur()
        page.wait_for_function("held.length === 1")
        page.get_by_role("button", name="Check").click()
        page.wait_for_function("held.length === 2")
    expect(page.get_by_role("radio", name="2 ✓")).to_be_checked()
    assert query(page) == {"exercise": "2"}
