"""A drag on each page's opening example in Chromium, beside the first release."""

import asyncio
import io
import subprocess
import tarfile
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.measure import header, row
from benchmarks.pages import running
from tests.helpers import ROOT
from tests.live import CHROMIUM_FLAGS, find_chromium, free_port

RELEASE = "5ef2b96"
SECONDS = 4
PATHS = (
    *("Trials", "Distribution", "What_if", "Simulation", "Poisson", "Test_counts"),
    "Regression?tab=Sandbox",
)

# The hand sweeps to and fro, a step for each frame. A redraw is a frame whose chart has new data.
DRAG = """(seconds) => new Promise((done) => {
  const handle = document.querySelectorAll('.sliders [type=range]')[1];
  const plots = [...document.querySelectorAll('.js-plotly-plot')];
  const end = performance.now() + 1000 * seconds;
  let [moves, redraws, shown] = [0, 0, plots.map((plot) => plot.data)];
  handle.dispatchEvent(new PointerEvent('pointerdown', { pointerType: 'mouse' }));
  const hand = setInterval(() => {
    (moves++ + 7) % 30 < 15 ? handle.stepUp() : handle.stepDown();
    handle.dispatchEvent(new Event('input'));
  }, 16);
  const look = () => {
    redraws += plots.some((plot, i) => plot.data !== shown[i]);
    shown = plots.map((plot) => plot.data);
    if (performance.now() < end) return requestAnimationFrame(look);
    clearInterval(hand);
    done(redraws);
  };
  look();
})"""


@dataclass
class Wire:
    """A stretch of network between the browser and the server, which counts what comes back."""

    address: str = ""
    delay: float = 0
    received: int = 0


@contextmanager
def wired(server: str) -> Iterator[Wire]:
    """Another address for the server, through which each round trip takes `delay` longer."""
    port, loop = free_port(), asyncio.new_event_loop()
    wire = Wire(f"http://localhost:{port}/")

    async def carry(source: asyncio.StreamReader, end: asyncio.StreamWriter, counts: bool) -> None:
        with suppress(ConnectionError):
            while data := await source.read(2**20):
                wire.received += len(data) if counts else 0
                loop.call_later(wire.delay / 2, end.write, data)
        loop.call_later(wire.delay, end.close)

    async def connect(asking: asyncio.StreamReader, browser: asyncio.StreamWriter) -> None:
        answering, app = await asyncio.open_connection("localhost", urlsplit(server).port)
        await asyncio.gather(carry(asking, app, False), carry(answering, browser, True))

    # Playwright keeps an event loop in this thread, so the wire's has one of its own.
    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(connect, "localhost", port)
    listener = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield wire
    finally:
        loop.call_soon_threadsafe(listener.close)


@contextmanager
def released() -> Iterator[Path]:
    """The first release's main script, in a folder of its own."""
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        yield Path(folder, "app.py")


@dataclass(frozen=True)
class Drag:
    """Redraws a second, and the kilobytes and the server's milliseconds for each."""

    rate: float
    kilobytes: float
    cpu: float
    rate_with_latency: float


def drag(page: Page, wire: Wire, server: psutil.Process, path: str) -> Drag:
    wire.delay = 0
    page.goto(wire.address + path)
    page.wait_for_selector(".main-svg")
    page.wait_for_timeout(1000)
    page.evaluate(DRAG, 1)  # the first moves load and compile code
    time.sleep(0.3)
    received, cpu = wire.received, sum(server.cpu_times()[:2])
    redraws = page.evaluate(DRAG, SECONDS)
    received, cpu = wire.received - received, sum(server.cpu_times()[:2]) - cpu
    wire.delay = 0.1
    slowed = page.evaluate(DRAG, SECONDS)
    return Drag(redraws / SECONDS, received / redraws / 1e3, 1e3 * cpu / redraws, slowed / SECONDS)


def main(paths: tuple[str, ...] = PATHS) -> None:
    with (
        released() as first,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS) as browser,
        running(browser, ROOT / "app.py") as (page, address, server),
        running(browser, first) as (old_page, old_address, old_server),
    ):
        header("Page", "Redraws a second", "kB each", "Server ms each", "Redraws at 100 ms")
        with wired(address) as wire, wired(old_address) as old_wire:
            for path in paths:
                now, old = (
                    drag(page, wire, server, path),
                    drag(old_page, old_wire, old_server, path),
                )
                pairs = zip(vars(now).values(), vars(old).values(), strict=True)
                row(path, *(f"{new:.3g} / {was:.3g} ({new / was:.2g}×)" for new, was in pairs))
