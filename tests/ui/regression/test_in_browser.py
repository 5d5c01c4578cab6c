import re

from playwright.sync_api import expect

from tests.browsing import (
    PHONE,
    choose,
    control,
    download,
    drag,
    expect_page,
    expect_query,
    go_to,
    headline,
    open_link,
    open_tab,
    query,
    settled,
    slow_network,
)
from tests.helpers import DATA, ROOT

MARKUP = "<b>car</b> ![x](./x.png)"
UNCLEAR = "x;tea;coffee;milk\n1,500;10;5;3\n2,500;4;8;2\n"
FILES = ROOT / "tests" / "files"


def upload(page, name, content):
    content = content if isinstance(content, bytes) else content.encode()
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(file)


def legend(page):
    return page.locator(".chart .legend").first


def accept_the_response(page):
    page.locator(".st-key-explain button").click()


def test_an_upload_stays_in_its_own_browser(visit):
    page = visit("Regression")
    page.locator("input[type=file]").set_input_files(DATA / "penguins.csv")
    accept_the_response(page)
    expect(legend(page)).to_contain_text("Gentoo")
    reasons = page.get_by_role("status").filter(has_text="Not proposed")
    assert reasons.bounding_box()["height"] < 110  # or it crowds out the chart
    go_to(page, "Simulation")
    go_to(page, "Regression")
    expect(legend(page)).to_contain_text("Gentoo")
    another = visit("Regression?data=Your data")
    expect(legend(another)).to_contain_text("very important")
    expect(another.get_by_role("status")).to_contain_text("no table from this browser")


def test_an_upload_its_answers_and_its_model_outlive_a_reload_and_a_session(visit):
    page = visit("Regression", may_fail=True)
    upload(page, "unclear.csv", UNCLEAR)
    accept_the_response(page)
    page.get_by_role("button", name="The comma is decimal").click()
    page.get_by_text("Ordered response").click()
    expect(page.locator(".lead")).to_contain_text("AIC")
    before = page.locator(".picture-notes").inner_text()
    page.reload()
    expect(page.locator(".picture-notes")).to_have_text(before, use_inner_text=True)
    page.evaluate("(window.lost = socket).close()")
    page.wait_for_function("socket !== lost && socket.readyState === WebSocket.OPEN")
    settled(page)
    open_tab(page, "Check")
    expect(page.locator(".fitted")).to_contain_text("Fitted 32 cases")
    expect(page.get_by_role("switch", name="Ordered response")).to_be_checked()
    assert query(page) == {"data": "Your data", "tab": "Tests"}
    page.context.clear_cookies()
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("drops its cookie")


def test_streamlit_keeps_no_file_once_it_is_taken(visit, server):
    page = visit("Regression")
    for name in ("first.csv", "second.csv"):
        upload(page, name, UNCLEAR)
        expect(page.locator(".st-key-asking")).to_contain_text(name)
    metrics = page.request.get(f"{server}_stcore/metrics").text()
    assert "cache_memory_bytes" in metrics
    assert not re.search(r'cache_type="UploadedFileManager".* [1-9]', metrics)


def test_a_click_made_before_a_new_table_is_shown_leaves_its_model(visit):
    page = visit("Regression")
    for name, label in ("penguins.csv", "Gentoo"), ("alligators.csv", "Reptile"):
        upload(page, name, (DATA / name).read_bytes())
        accept_the_response(page)
        expect(legend(page)).to_contain_text(label)
    settled(page)
    with slow_network(page):
        choose(page, "Examples", "Your previous data")
        page.get_by_role("radio", name="Odds ratios").click()
    expect(page.locator(".headline")).to_contain_text("Odds ratio")
    expect(page.locator(".fitted")).to_contain_text(re.compile("“species”.*explained by “"))


def test_presenting_an_upload_never_shows_the_example(visit):
    page = visit("Regression")
    upload(page, "penguins.csv", (DATA / "penguins.csv").read_bytes())
    accept_the_response(page)
    expect(legend(page)).to_contain_text("Gentoo")
    with page.expect_response("**/picture/Regression") as reply:
        control(page, "present").click()
    assert reply.value.json()["picture"] is None
    expect(page.get_by_text("Equations and coefficients")).to_be_visible()
    expect(legend(page)).to_contain_text("Gentoo")


def test_the_sandbox_follows_a_slider_and_keeps_it_in_the_address(visit):
    page = visit("Regression?tab=Sandbox&beta=0,0,0,0&x=1")
    expect(headline(page)).to_have_text("(0.333, 0.333, 0.333)")
    drag(page, "beta2", 0.5, 1)
    expect(headline(page)).to_have_text("(0.0177, 0.965, 0.0177)")  # the softmax of (0, 4, 0)
    expect_query(page, beta="0,4,0,0")


def test_a_predicted_theta_opens_in_the_distribution(visit):
    page = visit("Regression?tab=Predict&at=age:over 40")
    expect(headline(page)).to_have_text("θ = 0.638")
    page.get_by_role("link", name="Open this θ in Distribution").click()
    expect_page(page, "Distribution")
    assert query(page)["theta"].split(",")[2].startswith("0.63799")
    expect(page.locator(".chart").first).to_contain_text("very important")


def test_an_uploads_labels_stay_text_in_every_view_and_in_a_download(visit, commuters):
    commuters["mode"] = ["$5-$10 **bus**", MARKUP, "=1+1"] * 2
    page = visit("Regression")
    upload(
        page, "trips.csv", commuters.rename(columns={"distance": "<i>km</i>"}).to_csv(index=False)
    )
    accept_the_response(page)
    expect(page.locator(".equations")).to_contain_text(MARKUP)
    for view in ("Odds ratios", "Predict", "New cases", "Residuals", "Textbook", "Cross-table"):
        open_link(page, f"Regression?data=Your data&tab={view}")
        expect(page.locator(".picture")).to_contain_text("$5-$10 **bus**")
        expect(page.locator(".st-key-stage").locator("img, .katex")).to_have_count(0)
    page.get_by_role("radio", name="Download").click()
    _, fitted = download(page, page.get_by_role("button", name="Data with fitted probabilities"))
    last = fitted.decode("utf-8-sig").splitlines()[-1].split(",")
    assert last[:3] == ["1.5", "'=1+1", "12"]
    assert round(float(last[-1]), 6) == 0.5
    name, report = download(page, page.get_by_role("button", name="Report"))
    assert (name, b"&lt;b&gt;car" in report, b"<b>car" in report) == ("report.html", True, False)
    assert "km" not in page.url


def test_new_cases_typed_without_enter_are_predicted(visit):
    page = visit("Regression?tab=New cases")
    page.get_by_role("textbox", name="New cases").fill("sex\tage\nmen\tover 40")
    expect(page.get_by_role("textbox", name="New cases")).to_have_css("font-family", "monospace")
    page.get_by_role("button", name="Predict", exact=True).click()
    expect(page.get_by_role("cell", name="0.505", exact=True)).to_be_visible()
    _, saved = download(page, page.get_by_role("button", name="Predictions"))
    assert b"P(very important) upper" in saved


def test_a_phone_shows_the_result_first_and_says_that_a_table_scrolls(visit):
    page = visit("Regression")
    hint = "table => getComputedStyle(table, '::before').display"
    assert page.locator(".text-table").evaluate(hint) == "none"
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    expect(page.get_by_text("Predictors", exact=True)).not_to_be_in_viewport()
    expect(headline(page)).to_be_in_viewport()
    expect(page.locator(".chart-panels")).to_be_in_viewport(ratio=0.5)
    expect(page.get_by_role("button", name="Paste")).to_be_in_viewport()
    assert page.locator(".text-table").evaluate(hint) == "block"


def test_a_refused_text_is_corrected_in_the_paste_box(visit):
    page = visit("Regression")
    upload(page, "cut.csv", "x,y,z\n1,5,2\n2,4,3\n3,1")
    page.get_by_role("button", name="Edit the text").click()
    page.locator(".st-key-pasted textarea").press("Control+End")
    page.keyboard.type(",4")
    page.get_by_role("button", name="Use this table").click()
    accept_the_response(page)
    expect(page.locator(".fitted")).to_contain_text("Fitted 19 cases")


def test_files_of_each_kind_are_fitted_one_after_another(visit):
    page = visit("Regression")
    for name, label in [
        ("windows-semicolons.csv", "métro"),
        ("title-rows.xlsx", "walk"),
        ("markup-labels.csv", "<b>car</b> ![x]"),
        ("labelled.sav", "walk"),
    ]:
        page.locator("input[type=file]").set_input_files(FILES / "saved" / name)
        accept_the_response(page)
        expect(legend(page)).to_contain_text(label)
        expect(
            page.locator(".st-key-file-upload").get_by_text("Upload", exact=True)
        ).to_be_visible()


def test_one_click_answers_a_question_and_back_returns_to_the_example(visit):
    page = visit("Regression")
    upload(page, "unclear.csv", "x;tea;coffee\n1,500;10;5\n2,500;4;8\n")
    accept_the_response(page)
    expect(page.locator(".st-key-asking")).to_contain_text("“1,500”")
    page.get_by_role("button", name="The comma is decimal").click()
    expect(legend(page)).to_contain_text("coffee")
    page.go_back()
    expect(legend(page)).to_contain_text("very important")


def test_a_table_can_be_pasted_or_typed(visit):
    page = visit("Regression")
    page.get_by_role("button", name="Paste").click()
    page.locator(".st-key-pasted textarea").fill("Tea Coffee\nYoung men 10 5\nOld men 4 8")
    page.get_by_role("button", name="Use this table").click()
    accept_the_response(page)
    expect(legend(page)).to_contain_text("Coffee")
    page.get_by_role("button", name="Type").click()
    for row, cells in enumerate([["cats", "dogs"], ["12", "30"]]):
        for column, cell in enumerate(cells):
            type_in_cell(page, row, column, cell)
    page.get_by_role("button", name="Use this table").click()
    accept_the_response(page)
    expect(page.locator(".chart").first).to_contain_text("dogs")


def start_typing(page, row, column, cell):
    """The grid is a canvas, which mirrors its cells in a hidden table."""
    mirrored = page.get_by_test_id(f"glide-cell-{column + 2}-{row}")
    expect(mirrored).to_be_attached()
    page.locator(".st-key-grid .dvn-scroller").click(
        position={"x": 150 + 110 * column, "y": 52 + 35 * row}
    )
    expect(mirrored).to_have_attribute("aria-selected", "true")
    page.keyboard.press("Enter")
    page.locator("#portal textarea").fill(cell)
    return mirrored


def type_in_cell(page, row, column, cell):
    mirrored = start_typing(page, row, column, cell)
    page.keyboard.press("Enter")
    expect(mirrored).to_have_text(cell)


def press_just_after_enter(page, button):
    """Enter, and a click as soon as the cell's editor has gone: sooner than Playwright can."""
    page.get_by_role("button", name=button).evaluate(
        """button => new MutationObserver((_, observer) => {
            if (document.querySelector("#portal textarea")) return;
            observer.disconnect();
            button.click();
        }).observe(document.body, { childList: true, subtree: true })"""
    )
    page.keyboard.press("Enter")


def test_a_mistyped_number_is_corrected_in_the_page(visit):
    page = visit("Regression")
    upload(page, "typo.csv", "x,tea,coffee\nabout 1,10,5\n1.234,4,8\n")
    accept_the_response(page)
    page.get_by_role("textbox", name="x", exact=True).fill("0.234")
    page.get_by_role("button", name="Correct", exact=True).click()
    expect(page.get_by_role("cell", name="1.3863", exact=True)).to_be_visible()  # ln 4


def test_closing_the_grid_keeps_its_last_edit(visit):
    page = visit("Regression")
    page.get_by_role("button", name="Type").click()
    start_typing(page, 0, 0, "cats")
    press_just_after_enter(page, "Close")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_role("button", name="Type").click()
    expect(page.locator(".st-key-grid table")).to_contain_text("cats")
