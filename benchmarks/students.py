"""Simulated students. Each finds the page's main control, and changes it once a second."""

import asyncio
import gzip
import json
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.tab import PageError, Shown, Tab
from multinom_ui.course import page_at
from multinom_ui.state import model_query
from multinom_ui.state.link import ModelLink

# For a page without our sliders, in order of preference. Streamlit's slider is the plain page's.
WIDGETS = ("slider", "text_input", "selectbox")


class Wait(NamedTuple):
    """One change, from when it was due until the end of the run that showed it."""

    page: str
    due: float
    seconds: float


@dataclass
class Lesson:
    """The span in which changes fall due. Its end may be set while it runs."""

    start: float
    end: float = math.inf


def own_link(path: str, random: Random, **extra: object) -> str:
    """The page's example with a θ and a seed that nobody else has, so that no cache can help."""
    example = getattr(page_at(path).link, "example", ModelLink.example)
    weights = [share * random.uniform(0.7, 1.3) for share in example.distribution.theta]
    model = example.with_theta([weight / sum(weights) for weight in weights])
    query = {**model_query.to_query(model), "seed": random.randrange(100_000), **extra}
    return f"{path}?{urlencode(query)}"


async def post(address: str, path: str, edit: dict[str, Any]) -> dict[str, Any]:
    """Ask the route for a picture. A new connection each time costs the server a little more."""
    url, body = urlsplit(address), json.dumps(edit).encode()
    reader, writer = await asyncio.open_connection(url.hostname, url.port)
    head = (
        f"POST {url.path}picture/{path} HTTP/1.0\r\nHost: {url.netloc}\r\n"
        f"Accept-Encoding: gzip\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    writer.write(head.encode() + body)
    headers, _, reply = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    return json.loads(gzip.decompress(reply) if b"gzip" in headers else reply)


class Student:
    """One open page. `moves_on` is the share of releases after which the hand leaves the sliders.

    A change is one step of a slider and its release, which asks for nothing more. Leaving the
    sliders makes Streamlit run the page.
    """

    def __init__(self, tab: Tab, random: Random, moves_on: float) -> None:
        self.tab, self.random, self.moves_on = tab, random, moves_on
        controls = tab.place("tools").get("about", {}).get("controls", [])
        self.sliders = [
            each for each in controls if each["kind"] == "Slider" and "stops" not in each
        ]
        self.positions = {each["name"]: each["value"] for each in self.sliders}
        self.kind = next((kind for kind in WIDGETS if self._widgets(kind)), "")
        if not (self.sliders or self.kind):
            raise PageError(f"{tab.page} has no slider, text box or select box.")

    async def work(self, lesson: Lesson, note: Callable[[Wait], None]) -> None:
        """Make each change that falls due, however late the last answer was.

        As in the browser, one change is in flight at a time. Of those that wait, only the newest
        is sent, and its answer counts for them all.
        """
        due = lesson.start + self.random.random()
        while True:
            await asyncio.sleep(due - time.monotonic())
            if due >= lesson.end:
                return
            late = min(time.monotonic(), lesson.end) - due
            count = max(1, math.ceil(late))
            await self.change()
            for _ in range(count):
                note(Wait(self.tab.page, due, time.monotonic() - due))
                due += 1

    async def change(self) -> None:
        """Make one change and wait for it. A slider must bring a chart."""
        if not self.sliders:
            return await self._change_a_widget()
        reply = await post(self.tab.address, self.tab.page, self.edit())
        if not (reply.get("picture") or {}).get("chart"):
            raise PageError(f"{self.tab.page}?{self.tab.query} showed no new chart. {reply}")
        self.tab.query = reply["about"]["address"]
        if self.random.random() < self.moves_on:
            await self.tab.run()
        return None

    def edit(self) -> dict[str, Any]:
        """A step of a slider, as web/scripts/stage.js sends it. It stays near the example."""
        slider = self.random.choice(self.sliders)
        name, step = slider["name"], slider["step"]
        reach = max((slider["high"] - slider["low"]) / 4, 2 * step)
        low = max(slider["low"] + step, slider["value"] - reach)
        high = min(slider["high"] - step, slider["value"] + reach)
        value = self.positions[name] = self._position(low, high, step, self.positions[name])
        return {
            "address": self.tab.query,
            "control": name,
            "value": str(value),
            "is_dragging": True,
        }

    async def _change_a_widget(self) -> None:
        widget, before = self._widgets(self.kind)[0].proto, self._charts()
        state, now = WidgetState(id=widget.id), self.tab.values[widget.id]
        if self.kind == "slider":
            value = self._position(0.05, 0.9, 0.01, now.double_array_value.data[0])
            state.double_array_value.data.append(value)
        elif self.kind == "selectbox":
            others = [option for option in widget.options if option != now.string_value]
            state.string_value = self.random.choice(others)
        else:
            state.string_value = f"{self.random.random():.4f}"
        await self.tab.run(state)
        if self.kind == "slider" and not self._charts() - before:
            raise PageError("The plain page showed no new chart.")

    def _widgets(self, kind: str) -> list[Shown]:
        return [
            each
            for each in self.tab.find(kind)
            if not each.proto.disabled and (kind != "selectbox" or len(each.proto.options) > 1)
        ]

    def _charts(self) -> set[str]:
        return {chart.digest for chart in self.tab.find("plotly_chart")}

    def _position(self, low: float, high: float, step: float, now: float) -> float:
        """A stop of the slider other than the one that it is at."""
        while True:
            value = round(round(self.random.uniform(low, high) / step) * step, 10)
            if abs(value - now) > step / 2:
                return int(value) if value == int(value) else value
