"""The app on every interface, for a classroom or a public host. It is reached by loopback alone."""

import os
import re
import shlex
import sys
from string import Template

import numpy as np
import pytest
import requests
import segno
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.helpers import ROOT
from tests.live import free_port, listening

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they use all of 127.0.0.0/8")

# The command on made-up networks. In place of Streamlit's look-ups, a line is printed.
MOCKED = """
import socket, sys, psutil
from types import SimpleNamespace as Record
from streamlit import net_util
sys.stdout = open(sys.argv.pop(1), "w", buffering=1, encoding="utf-8")
net_util.get_external_ip = net_util.get_internal_ip = lambda: print("LOOKED UP")
networks = {"lo": "127.0.0.1", "wifi": "192.0.2.7", "unplugged": "192.0.2.8", "lost": "169.254.3.4"}
psutil.net_if_stats = lambda: {name: Record(isup=name != "unplugged") for name in networks}
psutil.net_if_addrs = lambda: {
    name: [Record(family=socket.AF_INET, address=at), Record(family=socket.AF_INET6, address="::1")]
    for name, at in networks.items()
}
from multinom_ui.cli import main
main()
"""


def get(address):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(address)


def is_accepted(port, origin, base="", host="127.0.0.1"):
    try:
        with connect(f"ws://{host}:{port}/{base}_stcore/stream", origin=origin, proxy=None):
            return True
    except InvalidStatus:
        return False


@pytest.fixture(scope="module")
def classroom(tmp_path_factory):
    port, printed = free_port(), tmp_path_factory.mktemp("classroom") / "printed"
    options = f"--server.port {port} --classroom --server.headless true --server.baseUrlPath lab"
    options += " --server.corsAllowedOrigins https://friend.example"
    with listening([sys.executable, "-c", MOCKED, printed, *options.split()], port, cwd=ROOT):
        assert get(f"http://localhost:{port}/lab/_stcore/health").ok
        yield port, lambda: printed.read_text(encoding="utf-8")


def test_the_classroom_is_given_the_address_on_each_working_network_and_its_code(classroom):
    port, printed = classroom
    address = f"http://192.0.2.7:{port}/lab"
    assert re.findall(r"Students on (\w+) open (\S+)", printed()) == [("wifi", address)]
    is_dark = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}
    lines = re.findall("█[█▀▄ ]+█", printed())
    squares = np.array(
        [[is_dark[each][half] for each in line] for line in lines for half in (0, 1)]
    )
    assert squares[4:, 4:-4][:-3].tolist() == list(map(list, segno.make_qr(address).matrix))


@pytest.mark.parametrize("host", ["localhost", "127.0.0.2"])
def test_the_classroom_and_the_lecturer_both_get_in(classroom, host):
    port, _ = classroom
    assert is_accepted(port, f"http://{host}:{port}", "lab/", host)


@pytest.mark.parametrize(
    ("origin", "is_welcome"),
    [
        ("https://elsewhere.example", False),
        ("http://localhost.elsewhere.example", False),
        ("null", False),
        ("http://[", False),
        ("https://friend.example", True),
        ("http://localhost:3000", True),
        (None, True),
    ],
)
def test_a_foreign_page_is_refused_and_nothing_is_looked_up(classroom, origin, is_welcome):
    port, printed = classroom
    assert is_accepted(port, origin, "lab/") == is_welcome
    assert "LOOKED UP" not in printed()


def test_the_public_hosts_start_command_passes_its_health_check(tmp_path):
    blueprint = dict(re.findall(r"(\w+): (.+)", (ROOT / "hosting" / "render.yaml").read_text()))
    port, printed = free_port(), tmp_path / "printed"
    given = {"PORT": str(port), "RENDER_EXTERNAL_HOSTNAME": "lab.example"}
    program, *options = shlex.split(Template(blueprint["startCommand"]).substitute(given))
    assert program == "multinom"
    command = [sys.executable, "-c", MOCKED, printed, *options]
    with listening(command, port, cwd=ROOT, env=os.environ | given):
        assert get(f"http://127.0.0.2:{port}{blueprint['healthCheckPath']}").text == "ok"
        assert is_accepted(port, "https://lab.example")  # whatever Host its proxy passes on
    assert "LOOKED UP" not in printed.read_text(encoding="utf-8")
