import json
import os
import sys
from collections import defaultdict

import pandas as pd
import pytest
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright
from streamlit.testing.v1 import AppTest

from tests.browsing import LAPTOP, PATIENCE, WATCH_REQUESTS, settled
from tests.helpers import ROOT
from tests.live import CHROMIUM_FLAGS, find_chromium, serve

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def commuters():
    """Made-up cells. Against bus, the log-odds of car rise by ln 4 and those of walk by ln 6."""
    return pd.DataFrame(
        {
            "distance": [0.5] * 3 + [1.5] * 3,
            "mode": ["bus", "car", "walk"] * 2,
            "count": [10, 5, 5, 4, 8, 12],
        }
    )


@pytest.fixture
def open_page():
    """Run a page's script with no browser. A traceback in its last run fails the test."""

    def open_page(name=None, **query):
        app = AppTest.from_file(ROOT / "home.py", default_timeout=60)
        if name:
            app.switch_page(f"pages/{name}.py")
        app.query_params.update(query)
        opened.append(app.run())
        return app

    opened = []
    yield open_page
    assert not [problem.message for app in opened for problem in app.exception]


def _running_app():
    """A session is dropped with its connection, and not two minutes later."""
    command = [sys.executable, "-m", "streamlit", "run", "app.py"]
    with serve([*command, "--server.disconnectedSessionTTL", "0"], ROOT) as (address, _):
        yield address


server = pytest.fixture(scope="session")(_running_app)
cold_server = pytest.fixture(_running_app)


@pytest.fixture(scope="session")
def browser():
    if not (program := find_chromium()):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No Chromium or Chrome was found. Install one, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="session")
def spare_contexts():
    """Browser contexts by their options. They keep their cache of scripts, and nothing else."""
    return defaultdict(list)


@pytest.fixture
def visit(browser, server, spare_contexts):
    """Open a page as another user. A script error or an outside request fails the test.

    With `may_fail`, requests may be refused or cut off.
    """

    def visit(path, at=server, size=LAPTOP, color_scheme="light", may_fail=False, **options):
        spares = spare_contexts[json.dumps(options, sort_keys=True)]
        context = spares.pop() if spares else _new_context(browser, options)
        borrowed.append((context, spares, at))
        page = context.new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(color_scheme=color_scheme)

        def note_outside(request):
            if not request.url.startswith((_origin(at) + "/", "blob:", "data:")):
                faults.append(request.url)

        def note_error(message):
            # On a deep link, Streamlit first looks for its server under the page's own path.
            if message.type == "error" and "_stcore/" not in message.location["url"]:
                faults.append(message.text)

        page.on("request", note_outside)
        page.on("pageerror", lambda error: faults.append(error.stack or str(error)))
        if not may_fail:
            page.on("console", note_error)
        page.goto(at + path)
        settled(page)
        return page

    borrowed, faults = [], []
    yield visit
    found = list(faults)
    for context, spares, at in borrowed:
        _wipe(context, _origin(at))
        spares.append(context)
    assert not found


def _origin(address):
    return "/".join(address.split("/")[:3])


def _new_context(browser, options):
    context = browser.new_context(**options)
    context.set_default_timeout(PATIENCE)
    context.add_init_script(WATCH_REQUESTS)
    return context


def _wipe(context, origin):
    for page in context.pages:
        page.close()
    with context.new_page() as blank:
        stores = {"origin": origin, "storageTypes": "local_storage"}
        context.new_cdp_session(blank).send("Storage.clearDataForOrigin", stores)
    context.clear_cookies()
    context.set_offline(False)
