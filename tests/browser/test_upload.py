import re

from playwright.sync_api import expect

from tests.core.test_tables_fits import CELLS, FILES, GROUPS
from tests.core.test_tables_formats import labelled, workbook
from tests.helpers import DATA


def upload(page, name, content):
    content = content if isinstance(content, bytes) else content.encode()
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def legend(page):
    return page.locator(".chart .legend").first


def choose(page, option, choice):
    page.locator(f".st-key-settle_{option} input").click()
    page.get_by_role("option", name=choice).click()


def test_an_upload_stays_in_its_own_browser(visit):
    page = visit("Regression")
    page.locator("input[type=file]").set_input_files(DATA / "penguins.csv")
    expect(legend(page)).to_contain_text("Gentoo")
    page.get_by_role("link", name="Simulation").click()
    expect(page).to_have_title(re.compile("Simulation"))
    page.get_by_role("link", name="Regression").click()
    expect(legend(page)).to_contain_text("Gentoo")
    expect(legend(visit("Regression"))).to_contain_text("very important")


def test_files_of_each_kind_are_fitted_one_after_another(visit, tmp_path):
    page = visit("Regression")
    rows = [["Survey"], [], *(line.split(",") for line in GROUPS.replace("car", "tram").split())]
    for name, content, label in [
        ("windows.csv", FILES["Windows"][0], "métro"),
        ("titles.xlsx", workbook({"Trips": rows}), "tram"),
        ("labelled.sav", labelled("sav", tmp_path), "walkbus7"),
        ("text.xls", CELLS.replace(",", "\t").encode("utf-16"), "car"),
        ("markup.csv", CELLS.replace("car", "![x](x.png) <b>"), "![x](x.png) <b>"),
    ]:
        upload(page, name, content)
        expect(legend(page)).to_contain_text(label)
        expect(page.locator(".st-key-upload").get_by_text("Upload", exact=True)).to_be_visible()


def test_a_refusal_keeps_the_chart_and_one_control_settles_it(visit):
    page = visit("Regression")
    upload(page, "unclear.csv", "x;tea;coffee\n1,500;10;5\n2,500;4;8\n")
    expect(page.locator(".st-key-upload-messages")).to_contain_text("“1,500”")
    expect(legend(page)).to_contain_text("very important")
    choose(page, "decimal", "comma")
    expect(legend(page)).to_contain_text("coffee")


def test_a_table_can_be_pasted_or_typed(visit):
    page = visit("Regression")
    page.get_by_role("button", name="Paste").click()
    page.locator(".st-key-pasted textarea").fill("Tea Coffee\nYoung men 10 5\nOld men 4 8")
    page.get_by_role("button", name="Use this table").click()
    expect(legend(page)).to_contain_text("Coffee")
    page.get_by_role("button", name="Type").click()
    for row, cells in enumerate([["cats", "dogs"], ["12", "30"]]):
        for column, cell in enumerate(cells):
            type_in_cell(page, row, column, cell)
    page.get_by_role("button", name="Use this table").click()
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
    page.get_by_role("button", name="Correct the table").click()
    start_typing(page, 1, 0, "0.234")
    press_just_after_enter(page, "Use this table")
    expect(page.get_by_role("cell", name="1.3863", exact=True)).to_be_visible()  # ln 4


def test_closing_the_grid_keeps_its_last_edit(visit):
    page = visit("Regression")
    page.get_by_role("button", name="Type").click()
    start_typing(page, 0, 0, "cats")
    press_just_after_enter(page, "Close")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_role("button", name="Type").click()
    expect(page.locator(".st-key-grid table")).to_contain_text("cats")
