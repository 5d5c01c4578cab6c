from playwright.sync_api import expect

from tests.browsing import (
    box,
    choose,
    control,
    dragging,
    expect_page,
    expect_query,
    go_to,
    handle,
    headline,
    open_tab,
    query,
    settled,
    type_over,
)

SEND = "Control+Enter"


def test_the_headline_follows_a_drag_and_back_and_a_reload_restore_the_counts(visit):
    page = visit("Test_counts?counts=H:+9,+T:+1")
    expect(headline(page)).to_have_text("0.0215")  # 22/1024
    with dragging(page, "count2", 0.12, 0):
        expect(headline(page)).to_have_text("0.00391")  # 2/512
        expect(box(page, "counts")).to_have_value("H: 9, T: 0")
    expect_query(page, counts="H: 9, T: 0")
    page.reload()
    expect(headline(page)).to_have_text("0.00391")
    page.go_back()
    expect(box(page, "counts")).to_have_value("H: 9, T: 1")
    expect(handle(page, "count2")).to_have_value("1")


def test_a_tab_that_is_clicked_while_the_page_loads_keeps_the_counts(visit, server):
    page = visit("")
    # Counts that nobody has tested yet, and that take a while, so the tabs come before the picture.
    counts = "61, 58, 104, 98, 121, 158, 77, 83"
    page.goto(
        f"{server}Test_counts?counts={counts}&ratios=7:8:13:12:15:19:10:11", wait_until="commit"
    )
    page.get_by_role("tab", name="Table").dispatch_event("click")
    expect_query(page, tab="Table", counts=counts, ratios="7:8:13:12:15:19:10:11")
    expect(page.locator(".text-table")).to_contain_text("158")
    expect(box(page, "counts")).to_have_value(counts)


def test_counts_typed_without_enter_are_taken_before_a_click_on_a_tab(visit):
    page = visit("Test_counts")
    type_over(page, "counts", "H T H H H H H H H H", key=None)
    open_tab(page, "Table")
    expect_query(page, tab="Table", counts="H: 9, T: 1")
    expect(headline(page)).to_have_text("0.0215")
    expect(box(page, "counts")).to_have_value("H T H H H H H H H H")


def test_pasted_text_outlasts_a_visit_to_another_page_and_stays_out_of_the_address(visit):
    page, private = visit("Test_counts"), "Patient\tDiagnosis\nAnn\tflu\nBo\tcold"
    type_over(page, "counts", private, SEND)
    expect(control(page, "counts").get_by_role("alert")).to_contain_text("None of these columns")
    go_to(page, "Distribution")
    go_to(page, "Test counts")
    expect(box(page, "counts")).to_have_value(private)
    expect(control(page, "counts").get_by_role("alert")).to_be_visible()
    assert "Ann" not in page.url


def test_a_double_click_gives_one_answer_which_can_be_undone(visit):
    page = visit("Test_counts")
    type_over(page, "counts", "1 2 2 1 3 3 1 1", SEND)
    page.get_by_role("button", name="Observations").dblclick(delay=80)
    expect_query(page, counts="1: 4, 2: 2, 3: 2")
    settled(page)
    expect(control(page, "counts").get_by_role("status")).to_contain_text("Taken as: Observations")
    page.get_by_role("button", name="Counts", exact=True).click()
    expect(control(page, "read")).to_contain_text("n = 14")
    assert "read" not in query(page)


def test_pasted_labels_stay_text_and_an_example_replaces_them(visit):
    page = visit("Test_counts")
    type_over(page, "counts", "<b>x</b>\t1,469\n*y*\t138\nTotal\t1,607", SEND)
    expect(page.locator(".chart")).to_contain_text("<b>x</b>")
    expect(page.get_by_text("Read as y = (1469, 138)")).to_be_visible()
    expect(page.get_by_text("Skipped the total")).to_be_visible()
    choose(page, "Examples", "A poll")
    expect(page.locator(".chart figcaption")).to_contain_text("−1.94 to 9.94")
    expect(page.get_by_text("Skipped the total")).to_have_count(0)


def test_a_slider_holds_still_under_the_hand_though_the_remark_above_it_is_outdated(visit):
    page = visit("Test_counts")
    type_over(page, "counts", "H\t9\nT\t1\nTotal\t10", SEND)
    expect(page.get_by_text("Skipped the total")).to_be_visible()
    settled(page)
    before = handle(page, "count2").bounding_box()["y"]
    with dragging(page, "count2", 0.12, 0):
        expect(headline(page)).to_have_text("0.00391")
        assert handle(page, "count2").bounding_box()["y"] == before
    expect(box(page, "counts")).to_have_value("H: 9, T: 0")
    expect(page.get_by_text("Skipped the total")).to_have_count(0)


def test_a_pasted_table_of_groups_goes_on_to_regression(visit):
    page = visit("Test_counts")
    type_over(page, "counts", "\tWell\tIll\n<i>Drug\t3\t1\nDummy\t1\t3", SEND)
    expect(headline(page)).to_have_text("0.486")  # 34/70
    expect(page.locator(".chart-panels")).to_contain_text("<i>Drug")
    page.get_by_role("link", name="Open this table in Regression").click()
    expect_page(page, "Regression")
    expect(headline(page)).to_contain_text("2.09")  # 12 log 1.5 + 4 log 0.5
