import base64
import gzip
import json
import re
from itertools import count

import pytest
from scipy.stats import binom

from multinom_ui.learn.figure import live_figure
from multinom_ui.standalone.recording import record
from tests.editing import PATHS, Visitor
from tests.ui.standalone.lesson import COINS

TWO_HEADS = f"/Distribution?{COINS}&event=(2,0)&slider=theta1"


def played(url, *limits):
    return json.loads(gzip.decompress(base64.b64decode(record(live_figure(url, 2), *limits))))


def test_every_position_of_a_slider_has_its_own_answer():
    track = played(TWO_HEADS, 10**6)["tracks"]["theta1"]
    assert [take["stop"] for take in track] == [each / 100 for each in range(101)]
    for take in track:
        answer = re.search("<b>(.*?)</b>", take["picture"]["head"])[1]
        assert float(answer) == pytest.approx(binom.pmf(2, 2, take["stop"]))
        assert not take["picture"]["chart"]["isClickable"]
        assert "Click" not in take["picture"]["chart"]["summary"]


def test_fewer_bytes_give_fewer_positions_over_the_whole_track_and_keep_the_links_own():
    url = TWO_HEADS.replace("0.5,0.5", "1/3,2/3")
    assert len(base64.b64decode(record(live_figure(url), 6000))) <= 6000
    stops = [take["stop"] for take in played(url, 6000)["tracks"]["theta1"]]
    assert 3 < len(stops) < 100
    assert {0, 1 / 3, 0.5, 1} <= set(stops)


@pytest.mark.parametrize(("seconds", "positions"), [(0, 0), (4.5, 5), (15, 9)])
def test_the_work_stops_when_the_time_is_up(monkeypatch, seconds, positions):
    monkeypatch.setattr("time.monotonic", count().__next__)  # each picture takes a second
    recording = played(TWO_HEADS, 10**6, seconds)
    assert len(recording["tracks"].get("theta1", [])) == positions
    assert recording["first"]["picture"]["chart"]


@pytest.mark.parametrize("path", PATHS)
def test_every_view_is_recorded_as_the_route_would_give_it(path, monkeypatch):
    page = Visitor(path).page
    for tab in page.views:
        visitor = Visitor(path, tab=tab)
        if not page.has_figure(visitor.link):
            continue
        monkeypatch.setattr("multinom_ui.standalone.recording._PARTS", [1])
        for name, track in played(f"/{path}?{visitor.address}", 10**7)["tracks"].items():
            visitor = Visitor(path, tab=tab)
            live = visitor.ask(control=name, value=f"{track[-1]['stop']:g}")
            assert track[-1]["picture"]["head"] == live["picture"]["head"]
            assert track[-1]["frames"] == visitor.ask(action="frames")["frames"]
