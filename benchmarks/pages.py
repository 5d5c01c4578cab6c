"""The pages in Chromium: from a key press to the paint, and from a cold start to a chart."""

import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measure import duration, header, row
from benchmarks.surveys import survey
from tests.helpers import ROOT
from tests.live import CHROMIUM_FLAGS, find_chromium, serve

PRESSES = 40
# A small, a usual and a ten-times size for each page.
SIZES = [
    *(f"Trials?n={n}" for n in (3, 40, 400)),
    *(f"Distribution?n={n}" for n in (3, 300, 1_000_000)),
    *(f"What_if?n={n}&event=A>B" for n in (7, 700, 7000)),
    *(f"Simulation?draws={draws}" for draws in (1000, 10_000, 100_000)),
    *(f"Poisson?n={n}" for n in (5, 50, 500)),
    *(f"Test_counts?counts={7 * k},{9 * k},{4 * k},{11 * k}" for k in (1, 4, 40)),
    "Regression?tab=Sandbox",
]

# Resolves once every plot has new data and the frame that shows it has been painted. Streamlit's
# own chart may be rebuilt with its old numbers first, so there the numbers themselves are compared.
AWAIT_PAINT = """() => {
  const state = (plot) => plot.closest('.chart') ? plot.data : JSON.stringify(plot.data);
  const plots = () => [...document.querySelectorAll('.js-plotly-plot')]
    .filter((plot) => plot.querySelector('.trace, .hm, canvas'));
  const before = plots().map(state);
  // Our chart draws all its panels in one go, and passes over any that has not changed.
  const isStale = (now) => {
    const same = now.map((plot, i) => state(plot) === before[i]);
    return now[0].closest('.chart') ? !same.includes(false) : same.includes(true);
  };
  window.painted = new Promise((resolve, fail) => addEventListener('keydown', (key) => {
    setTimeout(() => fail(new Error('no redraw')), 10000);
    let wentBlank = false;
    const look = () => {
      const now = plots();
      wentBlank ||= now.length < before.length;
      if (now.length < before.length || isStale(now)) {
        return requestAnimationFrame(look);
      }
      setTimeout(() => resolve([(performance.now() - key.timeStamp) / 1000, wentBlank]));
    };
    look();
  }, { once: true, capture: true }));
}"""


@dataclass(frozen=True)
class Redraws:
    median: float
    p95: float
    cpu: float
    blank: int
    megabytes: float


@contextmanager
def running(browser: Browser, script: Path) -> Iterator[tuple[Page, str, psutil.Process]]:
    flags = ["--server.address", "localhost", "--browser.gatherUsageStats", "false"]
    command = [sys.executable, "-m", "streamlit", "run", script.name, *flags]
    with serve(command, script.parent) as (address, process), browser.new_context() as context:
        page = context.new_page()
        page.set_viewport_size({"width": 1366, "height": 768})
        yield page, address, psutil.Process(process.pid)


def redraws(page: Page, address: str, server: psutil.Process, pause: int = 250) -> Redraws:
    """Press an arrow key on a category's slider, each time `pause` ms after the last paint."""
    page.goto(address)
    page.wait_for_selector(".main-svg")
    page.wait_for_timeout(2000)
    page.get_by_role("slider").nth(min(page.get_by_role("slider").count() - 1, 1)).focus()
    results = []
    for press in range(-3, PRESSES):
        if press == 0:
            results, start = [], sum(server.cpu_times()[:2])
        page.evaluate(AWAIT_PAINT)
        page.keyboard.press("ArrowLeft" if press % 20 >= 10 else "ArrowRight")
        results.append(page.evaluate("painted"))
        page.wait_for_timeout(pause)
    cpu = (sum(server.cpu_times()[:2]) - start) / PRESSES
    times, blanks = zip(*results, strict=True)
    p95, megabytes = statistics.quantiles(times, n=20)[-1], server.memory_info().rss / 1e6
    return Redraws(statistics.median(times), p95, cpu, sum(blanks), megabytes)


def cold_start(browser: Browser, script: Path, path: str) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        with running(browser, script) as (page, address, _):
            page.goto(address + path)
            # Checked on every frame: waiting for a selector would back off to half a second.
            page.wait_for_function("document.querySelector('.main-svg .point')")
            times.append(time.perf_counter() - start)
    return statistics.median(times)


def upload(page: Page, address: str, folder: Path, rows: int) -> float:
    survey(rows, 4, 4).to_csv(path := folder / f"survey-{rows}.csv", index=False)
    page.goto(address + "Regression")
    page.wait_for_selector(".main-svg")
    start = time.perf_counter()
    page.locator("input[type=file]").set_input_files(path)
    page.locator(".st-key-explain button").click(timeout=120_000)
    is_drawn = "document.querySelector('.legend')?.textContent.includes('c3')"
    page.wait_for_function(is_drawn, timeout=120_000)
    return time.perf_counter() - start


def report(name: str, ours: Redraws, plain: Redraws | None = None) -> None:
    paint, cpu = f"{duration(ours.median)} / {duration(ours.p95)}", duration(ours.cpu)
    if plain:
        paint += f" ({plain.median / ours.median:.1f}× faster)"
        cpu += f" ({plain.cpu / ours.cpu:.1f}× less)"
    row(name, paint, cpu, f"{ours.megabytes:.0f}", ours.blank)


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as name:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        # Away from the project, so that the plain page gets none of its settings.
        plain_script = Path(shutil.copy(Path(__file__).with_name("plain_page.py"), name))
        header("Page", "Key to paint, p50 / p95", "Server CPU", "Server MB", "Blank redraws")
        with running(browser, plain_script) as (page, address, server):
            plain = redraws(page, address, server)
        report("Plain page, n = 30", plain)
        with running(browser, ROOT / "app.py") as (page, address, server):
            thirty = address + "Distribution?n=30"
            report("Distribution, n = 30", redraws(page, thirty, server), plain)
            report("The same, pausing after each key", redraws(page, thirty, server, 700), plain)
            for path in SIZES:
                report(f"`{path}`", redraws(page, address + path, server))
            uploads = {
                rows: upload(page, address, Path(name), rows) for rows in (500, 10**5, 10**6)
            }
        header("Job", "Ours", "Plain page")
        ours, theirs = (
            cold_start(browser, ROOT / "app.py", "Distribution?n=30"),
            cold_start(browser, plain_script, ""),
        )
        row(
            "Cold start to the first chart",
            f"{duration(ours)} ({ours / theirs:.2f} of the plain)",
            duration(theirs),
        )
        for rows, time_taken in uploads.items():
            row(f"Upload to the fitted chart, {rows:,} rows", duration(time_taken), "")
