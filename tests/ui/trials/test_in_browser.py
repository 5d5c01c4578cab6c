from playwright.sync_api import expect

from tests.browsing import PLOT, choose, control, expect_query, headline, query

LANDED = f"{PLOT}.data[0].y.reduce((a, b) => a + b)"


def test_trials_fall_no_quick_press_is_dropped_and_back_undoes_an_example(visit):
    page = visit("Trials")
    page.evaluate(f"{PLOT}.on('plotly_react', () => (window.seen ??= []).push({LANDED})) && 0")
    control(page, "add10").click()
    page.wait_for_function(f"{LANDED} === 22")
    assert any(12 < landed < 22 for landed in page.evaluate("seen"))
    expect(page.locator(".sequence .chip")).to_have_count(22)

    control(page, "add1").click(click_count=8)
    expect_query(page, drawn="30")
    page.wait_for_function(f"{LANDED} === 30")
    counts = headline(page).inner_text()

    choose(page, "Examples", "Coin")
    expect_query(page, n="10", drawn=None)
    expect(page.locator(".sequence .chip")).to_have_count(10)
    page.go_back()
    expect(headline(page)).to_have_text(counts)
    assert query(page) == {"drawn": "30"}
