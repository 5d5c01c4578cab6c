from playwright.sync_api import expect

from tests.browsing import control, download, expect_page, go_to, query, settled, type_over


def answer_box(page):
    """The last exercise's box lingers for a moment after the next one's arrives."""
    return page.get_by_label("Your answer").first


def card(page):
    return page.locator(".st-key-results-column")


def test_an_answer_is_kept_however_the_student_leaves_its_box(visit):
    page = visit("Practice")
    answer_box(page).fill("0.0144")
    page.get_by_role("button", name="Next").click()
    expect(card(page)).to_contain_text("How many different sequences")
    expect(card(page)).to_contain_text("1 of 7 right")
    expect(page.get_by_label("Your answer")).to_have_count(1)
    expect(answer_box(page)).to_have_value("")
    answer_box(page).fill("280")
    page.get_by_role("link", name="Open it in Distribution").click()
    expect_page(page, "Distribution")
    go_to(page, "Practice")
    expect(answer_box(page)).to_have_value("280")
    page.get_by_role("radio", name="1 ✓").click()
    expect(answer_box(page)).to_have_value("0.0144")


def test_answers_outlast_a_dropped_session_and_a_reload_in_that_browser_alone(visit):
    page = visit("Practice", may_fail=True)
    answer_box(page).fill("0.0144")
    answer_box(page).press("Enter")
    expect(card(page)).to_contain_text("1 of 7 right")

    page.evaluate("(window.dropped = socket).close()")
    page.wait_for_function("socket !== dropped")  # a run is asked for, with no click
    settled(page)
    page.get_by_role("button", name="Next").click()
    expect(card(page)).to_contain_text("How many different sequences")
    expect(card(page)).to_contain_text("1 of 7 right")
    page.reload()
    expect(card(page)).to_contain_text("1 of 7 right")
    assert query(page) == {"exercise": "2"}
    expect(card(visit("Practice?exercise=2"))).to_contain_text("0 of 7 right")


def test_a_seed_typed_without_enter_is_that_of_the_link_and_of_the_papers(visit, tmp_path):
    page = visit("Practice", permissions=["clipboard-read"])
    question = page.locator(".exercise-question").inner_text()
    type_over(page, "seed", "2027", key=None)
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith("/Practice?seed=2027")

    type_over(page, "seed", "999", key=None)
    for paper in "sheet", "key":
        name, content = download(page, control(page, paper))
        assert name == f"practice-all-999-{paper}.html"
        (tmp_path / name).write_bytes(content)
        opened = page.context.new_page()
        opened.goto((tmp_path / name).as_uri())
        expect(opened.locator("ol > li")).to_have_count(7)
        expect(opened.locator("ol > li").first).to_contain_text(question)
        assert ("0.0144" in opened.inner_text("body")) == (paper == "key")

    # A seed that is refused gives no paper and no link of the old one.
    saved = []
    page.on("download", lambda file: saved.append(file))
    type_over(page, "seed", "twelve", key=None)
    control(page, "sheet").click()
    expect(page.get_by_role("alert")).to_contain_text("“twelve”")
    type_over(page, "seed", "12", key=None)
    download(page, control(page, "sheet"))
    assert [each.suggested_filename for each in saved] == ["practice-all-12-sheet.html"]
