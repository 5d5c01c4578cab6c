import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from multinom_ui.standalone import export
from tests.browsing import (
    PATIENCE,
    PHONE,
    PLOT,
    box,
    control,
    download,
    drag,
    handle,
    headline,
    type_over,
)
from tests.editing import PATHS, Visitor
from tests.ui.standalone.lesson import COINS, HOSTILE, LESSON

TWO_HEADS = f"Distribution?{COINS}&event=(2,0)"
HOSTILE_LINK = "Distribution?" + urlencode({"theta": "0.5,0.5", "labels": f"{HOSTILE},T"})
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


@pytest.fixture
def alone(browser, server):
    """Open a page without Streamlit. A file is opened offline. Any error fails the test."""

    def alone(address, size=(760, 560)):
        is_file = not isinstance(address, str)
        context.set_offline(is_file)
        page = context.new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("requestfailed", lambda request: faults.append(request.url))
        page.goto(address.as_uri() if is_file else server + address)
        return page

    faults = []
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE)
        yield alone
        assert not faults


def saved(page, folder):
    name, content = download(page, page.get_by_role("button", name="Download as HTML"))
    (folder / name).write_bytes(content)
    return folder / name


def drawn(page):
    expect(page.locator(".main-svg .trace").first).to_be_attached()


@pytest.mark.parametrize("size", [(760, 560), PHONE])
def test_an_embedded_figure_fills_its_frame_and_its_link_follows_the_sliders(alone, server, size):
    page = alone("embed/Distribution", size)
    drawn(page)
    for part in headline(page), page.locator(".chart-panels"), handle(page, "theta3"):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.locator(".chart-panels").bounding_box()["height"] > 0.55 * size[1]
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == list(size)
    type_over(page, "n", "0")
    expect(headline(page)).to_have_text("1")
    link = page.get_by_role("link", name="Open in")
    expect(link).to_be_in_viewport()
    assert link.evaluate("link => link.href").startswith(server + "Distribution?n=0&")


def test_plotly_sets_up_only_the_kinds_of_trace_that_are_drawn(visit):
    kinds = f"{PLOT}._fullData.map(trace => trace.type)"
    page = visit("Distribution")
    assert page.evaluate("Plotly.unregistered.length") > 40
    type_over(page, "n", "100")
    page.wait_for_function(f"{kinds}.includes('heatmap')")
    type_over(page, "n", "3")
    page.get_by_text("3-D", exact=True).click()
    page.wait_for_function(f"{kinds}.includes('mesh3d') && {PLOT}._fullLayout.scene._scene")


@pytest.mark.parametrize("path", PATHS)
def test_each_page_is_embedded_or_says_that_it_has_no_picture(alone, path):
    page, visitor = alone(f"embed/{path}"), Visitor(path)
    if visitor.page.has_figure(visitor.link):
        drawn(page)
    else:
        expect(page.get_by_role("alert")).to_contain_text("no picture")


def test_an_embedded_link_keeps_its_good_parameters_and_its_text_stays_text(alone):
    page = alone(f"embed/{HOSTILE_LINK}&slider=theta1&" + urlencode({"n": HOSTILE}))
    drawn(page)
    expect(page.get_by_role("alert")).to_contain_text("</script><img")
    expect(page.locator(".slider-name")).to_have_value(HOSTILE)
    expect(page.locator("img")).to_have_count(0)


def test_the_copied_frame_shows_the_figure_in_another_sites_page(visit, server):
    page = visit(TWO_HEADS, **CLIPBOARD)
    type_over(page, "theta1", "0.3", key=None)
    control(page, "embed").click()
    expect(control(page, "embed")).to_have_text("Copied")
    code = page.evaluate("navigator.clipboard.readText()")
    course = page.context.new_page()
    course.goto(server.replace("localhost", "127.0.0.1") + "_stcore/health")
    course.evaluate("code => (document.body.innerHTML = code)", code)
    assert course.locator("iframe").bounding_box()["height"] == 560
    frame = course.frame_locator("iframe")
    expect(headline(frame)).to_have_text("0.09")
    type_over(frame, "theta1", "0.2")
    expect(headline(frame)).to_have_text("0.04")


def test_a_page_with_no_figure_offers_no_frame(visit):
    page = visit("Practice")
    expect(page.get_by_role("button", name="Copy link")).to_be_visible()
    expect(control(page, "embed")).to_be_hidden()


def test_a_slide_works_offline_and_moves_one_slider_at_a_time(visit, alone, tmp_path):
    page = visit(HOSTILE_LINK + "&n=2")
    slide = alone(saved(page, tmp_path))
    drawn(slide)
    expect(headline(slide)).to_have_text("0.5")
    expect(slide.locator(".slider-name").nth(1)).to_have_text(HOSTILE)
    expect(slide.locator("img")).to_have_count(0)
    drag(slide, "theta1", 0.5, 0.999)
    expect(box(slide, "theta2")).to_have_value("0")
    drag(slide, "n", 0.3, 0.001)
    expect(box(slide, "n")).to_have_value("0")
    expect(box(slide, "theta2")).to_have_value("0.5")
    type_over(slide, "theta1", "0.123")
    expect(slide.get_by_role("alert")).to_contain_text("only the values")


def test_a_chart_of_an_upload_is_saved_still_and_is_sent_nowhere(visit, alone, tmp_path):
    table = "dose,Private</script><img src=x>,Other\n1,30,10\n2,20,20\n3,12,30\n"
    (upload := tmp_path / "trial.csv").write_text(table)
    page = visit("Regression")
    page.locator("input[type=file]").first.set_input_files(upload)
    page.locator(".st-key-explain button").click()
    expect(page.locator(".chart-panels")).to_contain_text("Private</")
    expect(control(page, "embed")).to_be_hidden()
    sent = []
    page.on("request", lambda request: sent.append((request.url, request.post_data)))
    file = saved(page, tmp_path)
    assert any(url.endswith("/slide/") for url, _ in sent)
    assert not re.search("Private|dose", str(sent))
    assert b'"csv":' not in file.read_bytes()
    slide = alone(file)
    expect(slide.locator(".chart-panels")).to_contain_text("Private</")
    expect(slide.locator("img, .slider-row")).to_have_count(0)


def test_an_exported_lesson_works_from_its_files(alone, tmp_path):
    (source := tmp_path / "lesson.md").write_text(LESSON, encoding="utf-8")
    chapters = export.read_lesson([source], lambda *_: None)
    export.write(export.site(chapters, HOSTILE, list), tmp_path)
    page = alone(tmp_path / "index.html", PHONE)
    expect(page.get_by_role("heading")).to_have_text(HOSTILE)
    page.get_by_role("link", name="Two coins <b>").click()
    expect(headline(page)).to_have_text("0.25")
    drawn(page)
    handle(page, "theta1").press("ArrowRight")
    expect(headline(page)).to_have_text("0.2601")  # 0.51²

    page.emulate_media(color_scheme="dark")
    page.wait_for_function(f"{PLOT}.layout.paper_bgcolor === '#14161f'")

    (second := page.locator("live-figure").last).scroll_into_view_if_needed()
    handle(second, "n").press("Home")
    expect(box(second, "n")).to_have_value("0")
    second.get_by_role("button", name="Step").click()
    expect(second.locator(".player-caption")).to_contain_text(re.compile(r"in (\d+) of \1 sample"))
    expect(second.locator(".player-caption")).not_to_contain_text("100 samples")

    page.get_by_label("Your answer").fill("50%")
    page.get_by_role("button", name="Check").click()
    expect(page.locator("[role=status] .right")).to_be_visible()
    assert page.evaluate("document.body.scrollWidth") == PHONE[0]
