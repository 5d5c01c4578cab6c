import pytest
import requests

from multinom_ui.server.middleware import STREAMLIT_FILES
from tests.browsing import settled

FETCHED = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"


@pytest.mark.parametrize("path", ["Distribution", "Regression"])
def test_a_first_visit_is_compressed_and_a_return_fetches_almost_nothing(browser, server, path):
    fetched = []
    with browser.new_context() as context:
        for _ in range(2):
            page = context.new_page()
            page.goto(server + path)
            settled(page)
            fetched.append(page.evaluate(FETCHED))
    assert 1_000_000 < fetched[0] < 3_500_000
    assert fetched[1] < 20_000


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_streamlits_script_arrives_whole_in_the_encoding_asked_for(server, encoding):
    file = max(STREAMLIT_FILES.glob("static/js/index.*.js"), key=lambda each: each.stat().st_size)
    with requests.Session() as http:
        http.trust_env = False
        reply = http.get(f"{server}static/js/{file.name}", headers={"Accept-Encoding": encoding})
    assert reply.content == file.read_bytes()
    assert reply.headers.get("Content-Encoding", "identity") == encoding
