from playwright.sync_api import expect

from tests.browsing import (
    box,
    choose,
    control,
    drag,
    dragging,
    expect_query,
    go_to,
    handle,
    open_link,
    query,
    settled,
    type_over,
)


def test_dragged_rates_redraw_at_once_and_hold_when_the_total_moves(visit):
    page = visit("Poisson?statistics=1")
    with dragging(page, "rate1", 0.25, 0.51):
        expect(page.locator(".player-readings")).not_to_contain_text("P(total = 12) = 0.114")
        assert "rates" not in query(page)
    page.wait_for_url("**rates=10*,4.2,3*")
    page.go_back()
    expect(handle(page, "rate1")).to_have_value("4.8")

    drag(page, "n", 0.3, 0.8)
    page.wait_for_url("**n=*rates=4.8,4.2,3*")
    type_over(page, "n", "50")
    control(page, "fit").click()
    expect_query(page, n="50", rates="20,17.5,12.5")
    expect(box(page, "rate1")).to_have_value("20")


def test_typed_rates_outlast_a_reload_elsewhere_and_untyped_ones_go_with_their_model(visit):
    page = visit("Poisson?tab=Sums")
    type_over(page, "rates", "2, 5, 1", key=None)
    go_to(page, "Trials")
    page.reload()
    settled(page)
    go_to(page, "Poisson")
    expect(box(page, "rates")).to_have_value("2, 5, 1")

    open_link(page, "Poisson?tab=Sums&n=12")
    expect(box(page, "rate1")).to_have_value("4.8")
    type_over(page, "n", "20")
    expect_query(page, rates="4.8,4.2,3")
    go_to(page, "Trials")
    choose(page, "Examples", "Fair die")
    expect(box(page, "theta6")).to_have_value("1/6")
    go_to(page, "Poisson")
    expect(box(page, "rates")).to_have_value("2, 2, 2, 2, 2, 2")
