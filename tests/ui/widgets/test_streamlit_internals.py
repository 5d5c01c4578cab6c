"""Every browser test needs `load_styles`, and Practice's dropped session the rerun."""

import gc
import os
import sys

import pytest
from playwright.sync_api import expect
from starlette.requests import Request

import multinom_ui.widgets.streamlit_internals  # noqa: F401
from tests.helpers import ROOT
from tests.live import finish, free_port, listening


def test_the_garbage_of_one_run_starts_no_collection():
    gc.collect(0)
    before = gc.get_stats()[0]["collections"]
    garbage = [[] for _ in range(5000)]
    assert (gc.get_stats()[0]["collections"], len(garbage)) == (before, 5000)


def test_a_large_upload_stays_off_the_disk():
    opening = b'--b\r\nContent-Disposition: form-data; name="f"; filename="a.csv"\r\n\r\n'
    headers = [(b"content-type", b"multipart/form-data; boundary=b")]

    async def receive():
        return {"type": "http.request", "body": opening + b"1" * 3_000_000 + b"\r\n--b--\r\n"}

    async def is_on_disk():
        async with Request({"type": "http", "headers": headers}, receive).form() as form:
            return form["f"].file.name is not None

    assert not finish(is_on_disk())


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a real window would open")
def test_started_with_a_window_it_prints_its_address_and_shows_no_promotion(visit, tmp_path):
    (tmp_path / ".claude").mkdir()  # a coding assistant's folder is what brings the promotion
    (tmp_path / "xdg-open").write_text("#!/bin/sh\n")
    (tmp_path / "xdg-open").chmod(0o755)
    settings = {**os.environ, "HOME": str(tmp_path), "PATH": str(tmp_path)}
    port, printed = free_port(), tmp_path / "printed"
    command = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.port", str(port)]
    with (
        printed.open("w") as output,
        listening([*command, "--server.headless", "false"], port, output, cwd=ROOT, env=settings),
    ):
        page = visit("", at=f"http://localhost:{port}/")
        expect(page.get_by_text("skills")).to_have_count(0)
        page.close()
    assert f"http://localhost:{port}" in printed.read_text()
