"""A figure's pictures, computed in advance, so that its sliders and animation work with no server.

Each slider is moved by itself from the figure's link. A few of its positions are taken first, and
then twice as many at a time, for as long as the bytes and the time allow. Its two ends are kept
whatever their size.
"""

import base64
import gzip
import math
import time
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Any

from markupsafe import Markup

from multinom_core import InputError
from multinom_ui.learn.figure import LiveFigure
from multinom_ui.plotting.picture import as_json
from multinom_ui.state.controls import Slider, described
from multinom_ui.state.link import Link

_PARTS = [2**power for power in range(9)]  # into how many a slider's track is cut, in each plan


def record(figure: LiveFigure, most_bytes: int, seconds: float = math.inf) -> str:
    """What standalone.js plays: compressed JSON in base 64, with at least the link's picture."""
    deadline, start = time.monotonic() + seconds, figure.page.read(figure.address)[0]
    sliders = {each.name: each for each in _sliders(figure, start)}
    first = _take(figure, start)

    @cache
    def take_at(name: str, stop: float) -> dict[str, Any] | None:
        if stop == sliders[name].value:
            return first
        if time.monotonic() > deadline:
            raise TimeoutError
        try:
            return _take(figure, sliders[name].change(f"{stop:.15g}"))
        except InputError:  # the app would refuse this position too
            return None

    def track(name: str, stops: list[float]) -> list[dict[str, Any]]:
        takes = {stop: take_at(name, stop) for stop in stops}
        return [take | {"stop": stop} for stop, take in takes.items() if take]

    plans = ({name: _stops(each, parts) for name, each in sliders.items()} for parts in _PARTS)
    distinct_plans = (plan for plan, _ in groupby(plans))
    packed = _packed(first, {})
    with suppress(TimeoutError):
        for done, plan in enumerate(distinct_plans):
            finer = _packed(first, {name: track(name, stops) for name, stops in plan.items()})
            if done and len(finer) > most_bytes:
                break
            packed = finer
    return base64.b64encode(packed).decode()


def _sliders(figure: LiveFigure, link: Link) -> list[Slider]:
    controls = figure.page.controls(link)
    return [each for each in controls if isinstance(each, Slider) and each.name in figure.sliders]


def _stops(slider: Slider, parts: int) -> list[float]:
    """Where the handle is, and the positions that cut its track into this many parts, or all."""
    steps = round((slider.high - slider.low) / slider.step)
    last = len(slider.stops) - 1 if slider.stops else steps
    places = {round(last * part / parts) for part in range(parts + 1)}
    stops = (slider.stops[i] if slider.stops else slider.low + i * slider.step for i in places)
    others = (round(stop, 10) for stop in stops if not math.isclose(stop, slider.value))
    return sorted({slider.value, *others})


def _take(figure: LiveFigure, link: Link) -> dict[str, Any]:
    picture = figure.page.picture(link)
    assert picture, "a live figure has a view"
    if chart := picture.chart:
        picture = replace(picture, chart=replace(chart, locate=None), notes=Markup())
    sliders = (replace(each, rename=None, remove=None) for each in _sliders(figure, link))
    return {
        "controls": list(map(described, sliders)),
        "picture": picture.described(figure.page.file_name(link)),
        "frames": chart.frames() if chart else [],
    }


def _packed(first: object, tracks: object) -> bytes:
    """Neighbouring pictures are much alike, so they are compressed together."""
    return gzip.compress(as_json({"first": first, "tracks": tracks}).encode(), 6, mtime=0)
