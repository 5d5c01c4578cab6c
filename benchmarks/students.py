"""Simulated students. Each finds the page's main control, and changes it once a second."""

import asyncio
import json
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple
from urllib.parse import urlencode

from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.tab import PageError, Shown, Tab
from multinom_ui.state import links
from multinom_ui.state.course import PAGES

CHARTS = ("live_chart", "plotly_chart")
PANELS = ("model_sliders", "number_sliders")
# In order of preference. Streamlit's own slider is the plain page's.
CONTROLS = (*PANELS, "slider", "text_input", "selectbox")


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


def own_link(page: str, random: Random, **extra: object) -> str:
    """The page's example with a θ and a seed that nobody else has, so that no cache can help."""
    example = PAGES[page].example
    weights = [share * random.uniform(0.7, 1.3) for share in example.distribution.theta]
    model = example.with_theta([weight / sum(weights) for weight in weights])
    query = {**links.to_query(model), "seed": random.randrange(100_000), **extra}
    return f"{PAGES[page].path}?{urlencode(query)}"


def edit(panel: Shown, **parts: Any) -> WidgetState:
    """The event that web/slider_panel.js sends."""
    return WidgetState(
        id=f"$$STREAMLIT_INTERNAL_KEY_{panel.proto.id}__events",
        json_trigger_value=json.dumps([{"event": "edit", "value": parts}], separators=(",", ":")),
    )


class Student:
    """One open page. `releases` is the share of slider moves after which the hand lets go."""

    def __init__(self, tab: Tab, random: Random, releases: float) -> None:
        self.tab, self.random, self.releases = tab, random, releases
        usable = (kind for kind in CONTROLS if self._controls(kind))
        if not (kind := next(usable, None)):
            raise PageError(f"{tab.page} has no slider, text box or select box.")
        self.kind, self.first = kind, self._controls(kind)[0].proto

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
            final = self.random.random() < self.releases
            late = min(time.monotonic(), lesson.end) - due
            count = max(1, math.ceil(late))
            await self.change(final)
            for _ in range(count):
                note(Wait(self.tab.page, due, time.monotonic() - due))
                due += 1

    async def change(self, final: bool) -> None:
        """Make one change and wait for it. A slider must bring a chart that differs."""
        control, before = self._controls(self.kind)[0], self._charts()
        await self.tab.run(*self._states(control, final), fragment=control.fragment)
        if self.kind in (*PANELS, "slider") and not self._charts() - before:
            messages = [alert.proto.body for alert in self.tab.find("alert")]
            raise PageError(f"{self.tab.page}?{self.tab.query} showed no new chart. {messages}")

    def _controls(self, kind: str) -> list[Shown]:
        return [
            each
            for each in self.tab.find(kind)
            if not getattr(each.proto, "disabled", False)
            and (kind != "selectbox" or len(each.proto.options) > 1)
        ]

    def _charts(self) -> set[str]:
        return {chart.digest for chart in self.tab.find(*CHARTS)}

    def _states(self, control: Shown, final: bool) -> list[WidgetState]:
        widget, random = control.proto, self.random
        if self.kind in PANELS:
            move = self._move(json.loads(widget.json))
            return [edit(control, **move, final=final, id=f"{random.getrandbits(44):x}")]
        state, now = WidgetState(id=widget.id), self.tab.values[widget.id]
        if self.kind == "slider":
            state.double_array_value.data.append(self._share(now.double_array_value.data[0]))
        elif self.kind == "selectbox":
            state.string_value = random.choice([o for o in widget.options if o != now.string_value])
        else:
            state.string_value = f"{random.random():.4f}"
        submit = [
            WidgetState(id=button.proto.id, trigger_value=True)
            for button in self.tab.find("button")
            if button.proto.is_form_submitter and button.proto.form_id == widget.form_id
        ]
        return [state, *submit[:1]]

    def _move(self, panel: dict[str, Any]) -> dict[str, Any]:
        if self.kind == "model_sliders":
            return {"action": "theta", "category": 0, "value": self._share(panel["theta"][0])}
        row = self.random.randrange(len(panel["sliders"]))
        # Around the example's value, because a slider's range grows when it nears its end.
        first, now = json.loads(self.first.json)["sliders"][row], panel["sliders"][row]["value"]
        reach = max((first["high"] - first["low"]) / 4, 2 * first["step"])
        low = max(first["low"] + first["step"], first["value"] - reach)
        high = min(first["high"], first["value"] + reach)
        value = self._position(low, high, first["step"], now)
        return {"action": "move", "category": row, "value": value}

    def _share(self, now: float) -> float:
        return self._position(0.05, 0.9, 0.01, now)

    def _position(self, low: float, high: float, step: float, now: float) -> float:
        """A stop of the slider other than the one that it is at."""
        while True:
            value = round(round(self.random.uniform(low, high) / step) * step, 10)
            if abs(value - now) > step / 2:
                return int(value) if value == int(value) else value
