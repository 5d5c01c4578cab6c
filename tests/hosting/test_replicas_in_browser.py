"""Browsers behind the shipped nginx configuration, under a sub-path."""

import time

import pytest
from playwright.sync_api import expect

from tests.browsing import download, expect_query, headline, type_over
from tests.helpers import DATA
from tests.hosting.course import course


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with course(tmp_path_factory.mktemp("nginx"), "lab/") as site:
        yield site


@pytest.fixture
def join(browser, site):
    """Open a page in a new browser, or in another tab of one. `at` gives it that replica."""

    def join(path, at=None, beside=None):
        contexts.append(context := beside.context if beside else browser.new_context())
        if at:
            context.add_cookies(
                [{"name": "multinom", "value": f"{at}-0", "domain": "localhost", "path": "/"}]
            )
        page = context.new_page()
        page.goto(site.address + path)
        expect(page.locator(".chart .main-svg").first).to_be_visible()
        return page

    contexts = []
    yield join
    for context in contexts:
        context.close()


def replica(page):
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    return int(cookies["multinom"].partition("-")[0])


def upload(page, name, category):
    page.locator("input[type=file]").first.set_input_files(DATA / name)
    page.locator(".st-key-explain button").click()
    expect(page.locator(".chart .legend")).to_contain_text(category)


def test_each_student_sees_and_downloads_only_their_own_upload(site, join):
    first, second = site.replicas
    penguins, elsewhere = join("Regression", at=first), join("Regression", at=second)
    upload(penguins, "penguins.csv", "Gentoo")
    upload(elsewhere, "iris.csv", "setosa")
    # The uploader's own address, on the same replica.
    neighbour = join(penguins.url.removeprefix(site.address), at=first)
    expect(neighbour.locator(".chart .legend")).to_contain_text("very important")
    for page in neighbour, elsewhere:
        assert not any(word in page.content() for word in ("Gentoo", "penguins.csv", "bill_"))
    assert not any(word in penguins.url for word in ("Gentoo", "penguins", "bill_"))
    for page, own in (penguins, "Gentoo"), (elsewhere, "virginica"), (neighbour, "very important"):
        page.goto(page.url + "&tab=Download")
        text = download(page, page.get_by_role("button", name="Data with fitted"))[1].decode()
        assert [own] == [each for each in ("Gentoo", "virginica", "very important") if each in text]


def test_the_largest_upload_arrives_and_nginx_writes_none_of_it(site, join, tmp_path):
    (file := tmp_path / "large.csv").write_bytes(b"\x89PNG\r\n\x1a\n".ljust(100 * 10**6, b"\0"))
    untouched = (site.folder / "spool").stat().st_mtime_ns
    page = join("Regression")
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_test_id("stAlert")).to_contain_text("large")
    assert (site.folder / "spool").stat().st_mtime_ns == untouched
    assert "upload_file" not in site.logs()  # that path would let a reader take over the session


def test_an_embedded_figure_needs_no_replica_of_its_own(site, join):
    page = join("embed/Distribution?n=2&theta=0.5,0.5&event=(2,0)")
    for hundredths in range(1, 13):
        type_over(page, "theta1", f"{hundredths}%")
        expect(headline(page)).to_have_text(f"{hundredths**2 / 10**4:g}")
    address = page.get_by_role("link").evaluate("link => link.href")
    assert address.startswith(site.address + "Distribution?n=2&theta=0.12,")


def test_a_link_too_long_for_an_address_stays_with_its_replica_for_drags_and_slides(site, join):
    page = join("Distribution?n=2", at=max(site.replicas))
    type_over(page, "theta", ":".join(str(10_000 + j) for j in range(3000)))
    page.wait_for_url("**~kept-*")
    for n in range(3, 9):
        type_over(page, "n", str(n))
        expect_query(page, n=str(n))
        assert "~kept-" in page.url
    page.reload()
    _, slide = download(page, page.get_by_role("button", name="Download as HTML"))
    assert b"~kept-" in slide


def test_a_killed_replicas_students_get_their_model_back_and_stay_where_they_land(site, join):
    doomed, other = site.replicas
    page = join("Distribution?n=2&theta=0.5,0.5&labels=H,T&event=(2,0)", at=doomed)
    slider = page.get_by_role("slider", name="Probability of H")
    slider.press("ArrowRight")
    page.wait_for_url("**theta=0.51*")
    second_tab = join("Regression", beside=page)
    assert replica(page) == doomed

    runs = []
    for tab in page, second_tab:
        tab.on("websocket", lambda socket: socket.once("framereceived", lambda _: runs.append(1)))
    site.kill(doomed)
    deadline = time.monotonic() + 20
    while len(runs) < 2 and time.monotonic() < deadline:
        page.wait_for_timeout(50)
    assert len(runs) == 2, "a tab did not ask its new replica for the page"
    site.start(doomed)
    assert replica(page) == other
    expect(headline(page)).to_have_text("0.2601")  # 0.51²
    slider.press("ArrowRight")
    expect(headline(page)).to_have_text("0.2704")  # 0.52²
    page.wait_for_url("**n=2&theta=0.52*")
    upload(second_tab, "iris.csv", "setosa")
