import gzip
import json
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from multinom_ui.server import assets
from tests.browsing import expect_query, go_to, headline, type_over
from tests.helpers import ROOT
from tests.live import serve


def request(address, body=None, **headers):
    """The status, headers and body of a GET, or of a POST if there is a body."""
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc, timeout=60)
    content = body if isinstance(body, bytes | None) else json.dumps(body).encode()
    connection.request("GET" if body is None else "POST", parts.path, content, headers)
    response = connection.getresponse()
    return response.status, response.headers, response.read()


def test_an_edit_gives_the_new_address_and_its_picture(server):
    edit = {"address": "n=2&theta=1:1&event=(2,0)", "control": "theta1", "value": "0.9"}
    reply = json.loads(request(server + "picture/Distribution", edit)[2])
    assert "theta=0.9,0.1" in reply["about"]["address"]
    assert "<b>0.81</b>" in reply["picture"]["head"]


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"{", b"\xff", b"[" * 100_000, [], "text", 3),
        {"unknown": 1},
        {"address": None},
        {"control": "n", "value": 5},
        {"control": "theta1", "action": "rename", "value": "\ud800"},
        {"remedies": [[]]},
        {"remedies": 3},
        {"action": "click"},
        {"action": "click", "point": {"a": 1}},
        {"action": "click", "point": [0, 0, "x", 1]},
        {"action": "click", "point": [0.5, 0, 1, 1]},
        {"action": "click", "point": [0, 0, float("nan"), 1]},
    ],
    ids=lambda body: ascii(body)[:50],
)
def test_a_malformed_request_is_refused(server, body):
    assert request(server + "picture/Distribution", body)[0] == 400


@pytest.mark.parametrize("action", ["__class__", "label", "remove"])
def test_an_action_that_a_control_lacks_is_refused(server, action):
    reply = request(server + "picture/Distribution", {"control": "n", "action": action})[2]
    assert list(json.loads(reply)) == ["refusal"]


def test_an_unknown_page_or_asset_and_an_overlong_text_are_refused(server):
    assert request(server + "picture/Nowhere", {})[0] == 404
    assert request(server + "assets/1/routes.py")[0] == 404
    assert request(server + "picture/Trials", {"value": "x" * 8_000_000})[0] == 413


def test_an_asset_is_compressed_and_kept_by_the_browser(server):
    address = server + assets.address("app.js").removeprefix("./")
    _, headers, packed = request(address, **{"Accept-Encoding": "gzip"})
    assert "immutable" in headers["Cache-Control"]
    assert gzip.decompress(packed) == request(address)[2] == assets.content("app.js")


def test_each_browser_is_named_once_by_a_cookie_that_scripts_cannot_read(server):
    first, second = (request(server, Accept="text/html")[1]["Set-Cookie"] for _ in range(2))
    assert first != second
    assert "HttpOnly" in first
    assert "Set-Cookie" not in request(server, Accept="text/html", Cookie=first.split(";")[0])[1]


def test_a_link_opens_and_works_on_a_cold_server_under_a_sub_path(visit):
    command = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.baseUrlPath", "a/lab"]
    with serve(command, ROOT) as (address, _):
        page = visit("Distribution?n=2&theta=1:1&event=(2,0)", at=address + "a/lab/")
        type_over(page, "theta1", "0.9")
        expect(headline(page)).to_have_text("0.81")
        go_to(page, "What if")
        expect_query(page, theta="0.9,0.1")
        assert page.url.startswith(address + "a/lab/What_if?")
        page.close()
