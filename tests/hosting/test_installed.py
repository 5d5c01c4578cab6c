import os
import socket
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.helpers import ROOT
from tests.live import serve


def python(*arguments):
    subprocess.run([sys.executable, "-m", *arguments], check=True, capture_output=True)


def test_a_wheel_starts_from_any_folder_with_its_theme_and_examples(visit, tmp_path):
    python("build", "--no-isolation", "--outdir", tmp_path, ROOT)
    site = tmp_path / "site"
    python("pip", "install", "--no-deps", "--target", site, *tmp_path.glob("*.whl"))
    assert (site / "multinom_ui" / "app" / "app.py").exists()
    installed = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
    (tmp_path / "own.md").write_text("# Mine")
    subprocess.run([site / "bin" / "multinom", "export", "out", "own.md"], check=True, **installed)
    assert "#fdfcf9" in (tmp_path / "out" / "chapter-1.html").read_text(encoding="utf-8")
    command = [site / "bin" / "multinom", "--server.baseUrlPath", "lab"]
    with serve(command, tmp_path, env=installed["env"]) as (address, _):
        page = visit("Regression", at=address + "lab/")
        expect(page.locator(".chart .legend")).to_contain_text("very important")
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(253, 252, 249)")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux answers on all of 127.0.0.0/8")
def test_the_server_listens_on_localhost_alone(server):
    port = int(server.rstrip("/").rsplit(":", 1)[1])
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", port))
