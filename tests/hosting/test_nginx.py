"""The shipped nginx configuration, at the root of an address."""

import psutil
import pytest
import requests
from websockets.sync.client import connect

from multinom_ui.state.page import MAX_ADDRESS_LENGTH
from tests.hosting.course import course


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with course(tmp_path_factory.mktemp("nginx")) as site:
        yield site


@pytest.fixture
def http():
    with requests.Session() as session:
        session.trust_env = False
        yield session


def test_students_who_share_an_ip_address_spread_over_the_replicas(site):
    def arrive():
        with connect(f"ws://localhost:{site.port}/_stcore/stream", proxy=None) as socket:
            cookie = socket.response.headers["Set-Cookie"]
            return int(cookie.removeprefix("multinom=").partition("-")[0])

    assert {arrive() for _ in range(30)} == set(site.replicas)


@pytest.mark.parametrize("page", ["Distribution", "Distribution/"])
def test_the_longest_link_opens(site, http, page):
    reply = http.get(f"{site.address}{page}?{'labels=':x<{MAX_ADDRESS_LENGTH}}")
    assert reply.status_code == 200
    assert len(reply.url) > MAX_ADDRESS_LENGTH


def test_a_stale_cookie_gets_a_replica(site, http):
    stale = {"multinom": f"{site.port}-0"}  # a port that is no replica's
    assert http.get(site.address + "_stcore/health", cookies=stale).text == "ok"
    assert f":{site.port}" not in site.logs()


@pytest.mark.parametrize("has_cookie", [True, False])
def test_a_drag_keeps_its_connections_to_the_replicas(site, http, has_cookie):
    def connections():
        return {
            each.laddr.port
            for each in psutil.Process(site.nginx.pid).net_connections()
            if each.raddr and each.raddr.port in site.replicas
        }

    cookies = {"multinom": f"{min(site.replicas)}-0"} if has_cookie else {}
    used, before = set(), connections()
    for n in range(12):
        edit = {"control": "n", "value": str(n)}
        reply = http.post(site.address + "picture/Distribution", json=edit, cookies=cookies)
        assert reply.json()["about"]["address"].startswith(f"n={n}&")
        used |= connections()
    assert used
    assert len(used - before) <= len(site.replicas)


def test_no_link_is_logged_even_when_a_replica_is_down(site, http):
    down = next(iter(site.replicas))
    site.kill(down)
    link = site.address + "What_if?labels=Private,Names"
    reply = http.get(link, cookies={"multinom": f"{down}-0"}, headers={"Referer": link})
    assert reply.status_code == 200
    edit = {"address": "labels=Private,Names,Here", "control": "n", "value": "3"}
    # Too long for one packet, so that nginx has not read it all when it finds the replica down.
    edit["address"] += "&unused=" + "x" * 500_000
    picture = site.address + "picture/What_if"
    drag = http.post(picture, json=edit, cookies={"multinom": f"{down}-0"}, timeout=30)
    assert drag.json()["about"]["address"].startswith("n=3&")
    http.get(site.address)  # by its answer, the last request has been logged
    site.start(down)
    assert "502" in site.logs()
    assert "Private" not in site.logs()
