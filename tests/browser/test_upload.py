import re

from playwright.sync_api import expect

from tests.helpers import DATA, ROOT

FILES = ROOT / "tests" / "files"


def upload(page, name, content):
    content = content if isinstance(content, bytes) else content.encode()
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def legend(page):
    return page.locator(".chart .legend").first


def accept_the_response(page):
    page.locator(".st-key-explain button").click()


def test_an_upload_stays_in_its_own_browser(visit):
    page = visit("Regression")
    page.locator("input[type=file]").set_input_files(DATA / "penguins.csv")
    accept_the_response(page)
    expect(legend(page)).to_contain_text("Gentoo")
    page.get_by_role("link", name="Simulation").click()
    expect(page).to_have_title(re.compile("Simulation"))
    page.get_by_role("link", name="Regression").click()
    expect(legend(page)).to_contain_text("Gentoo")
    expect(legend(visit("Regression"))).to_contain_text("very important")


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
        expect(page.locator(".st-key-upload").get_by_text("Upload", exact=True)).to_be_visible()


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
