from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from multinom_ui.state.course import PAGES

PATHS = ["", *(page.path for page in PAGES.values())]
MARKUP = "<b>x</b> ![i](http://127.0.0.1:9/i) $5 *a* :smile: -> www.b"


@pytest.mark.parametrize("path", PATHS)
def test_a_page_opens_on_a_cold_server_with_its_chart_on_the_first_screen(visit, cold_server, path):
    page = visit(path, at=cold_server)
    main = {"": ".st-key-path", "Practice": "input"}.get(path, ".chart-panels")
    expect(page.locator(main).first).to_be_in_viewport(ratio=1)
    expect(page.get_by_test_id("stException")).to_have_count(0)


@pytest.mark.parametrize("path", PATHS)
def test_nothing_spills_sideways_on_a_phone_in_the_dark(visit, path):
    page = visit(path, size=(375, 700), color_scheme="dark")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 375
    papers = page.locator(".js-plotly-plot").evaluate_all(
        "all => all.map(p => p.layout.paper_bgcolor)"
    )
    assert set(papers) == (set() if path in ("", "Practice") else {"#14161f"})


def test_users_text_stays_text(visit):
    page = visit("Distribution?" + urlencode({"labels": "<b>x</b>,%{x},=1+1", "seed": MARKUP}))
    alert = page.get_by_role("alert")
    assert MARKUP in alert.inner_text().replace("\u2060", "")
    expect(alert.locator("a, img, b, em, .katex")).to_have_count(0)
    expect(page.locator(".chart").first).to_contain_text("<b>x</b> = 12")
    expect(page.locator(".chart").first).to_contain_text("%{x} = 12")


def test_a_chart_downloads_as_a_table_and_a_picture(visit):
    page = visit("Distribution")
    with page.expect_download() as table:
        page.get_by_label("Download as CSV").first.click()
    lines = table.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert (lines[0], len(lines)) == ("A,B,Draw,probability", 92)
    chances = dict(line.rsplit(",", 1) for line in lines)
    assert float(chances["7,2,3"]) == pytest.approx(0.02483712)
    with page.expect_download() as picture:
        page.get_by_label("Download as PNG").first.click()
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")
