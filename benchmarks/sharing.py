"""What a student fetches and waits for: the app, an embedded figure, and the exported lesson."""

import gzip
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, sync_playwright

from benchmarks.drags import DRAG, wired
from benchmarks.measure import duration, header, row
from tests.helpers import ROOT
from tests.live import CHROMIUM_FLAGS, find_chromium, serve

MULTINOM = [sys.executable, "-c", "from multinom_ui.cli import main; main()"]
ROUNDS = 5
PATHS = "Distribution", "Simulation", "Poisson"

# Notes the milliseconds from the start of a visit to its first chart.
FIRST_CHART = """new MutationObserver(() => {
  if (document.querySelector(".main-svg .trace")) window.firstChart ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""


def first_chart(context: BrowserContext, address: str) -> float:
    with context.new_page() as page:
        page.add_init_script(FIRST_CHART)
        page.goto(address)
        waited = page.wait_for_function("window.firstChart", timeout=120_000).json_value()
        page.wait_for_load_state("networkidle")
        return waited / 1e3


def visits(browser: Browser, server: str) -> None:
    """Every byte from the server is counted, with headers and the websocket."""
    header("Page", "First visit, bytes", "Return, bytes")
    with wired(server) as wire:
        for path in ("Distribution", "Regression", "Learn", "embed/Distribution"):
            with browser.new_context() as context:
                sizes = []
                for _ in range(2):
                    wire.received = 0
                    first_chart(context, wire.address + path)
                    sizes.append(f"{wire.received:,}")
            row(path, *sizes)


def embedding(browser: Browser, server: str) -> None:
    def visit_twice(path: str) -> list[float]:
        with browser.new_context() as context:
            return [first_chart(context, server + path) for _ in range(2)]

    header("To the first chart, embedded / full page", "First visit", "Return")
    for path in PATHS:
        visit_twice(path)  # the server loads the page's code
        rounds = [(visit_twice(f"embed/{path}"), visit_twice(path)) for _ in range(ROUNDS)]
        cells = []
        for visit in range(2):
            pairs = [(embedded[visit], full[visit]) for embedded, full in rounds]
            times = " / ".join(
                duration(statistics.median(each)) for each in zip(*pairs, strict=True)
            )
            cells.append(f"{times} ({statistics.median(a / b for a, b in pairs):.2f}×)")
        row(path, *cells)


def export_sizes(folder: Path) -> None:
    start = time.perf_counter()
    subprocess.run([*MULTINOM, "export", folder], check=True, capture_output=True, cwd=ROOT)
    taken, files = time.perf_counter() - start, list(folder.rglob("*.*"))
    header("Export", "Bytes")
    row(f"The whole lesson, in {duration(taken)}", f"{sum(f.stat().st_size for f in files):,}")
    shared = [file for file in files if re.match("standalone|plotly|math.woff2", file.name)]
    for page in sorted(folder.glob("chapter-*")):
        first = re.findall(r'"([^"]*figure-\w+\.js)', page.read_text(encoding="utf-8"))[0]
        size = sum(len(gzip.compress(f.read_bytes(), 6)) for f in (page, folder / first, *shared))
        row(f"To the first figure of {page.stem}, compressed", f"{size:,}")


def exported_drags(browser: Browser, server: str, folder: Path) -> None:
    def redraws(address: str, seconds: int = 2) -> float:
        with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
            page.goto(address)
            page.wait_for_selector(".main-svg")
            page.evaluate(DRAG, 1)
            return page.evaluate(DRAG, seconds) / seconds

    header("Redraws a second", "Exported / app")
    for path, slider in zip(PATHS, ("theta1", "theta1", "rate1"), strict=True):
        (lesson := folder / "lesson.md").write_text(f"# A drag\n\n![](/{path}?slider=n,{slider})")
        command = [*MULTINOM, "export", folder, lesson]
        subprocess.run(command, check=True, capture_output=True, cwd=ROOT)
        exported = (folder / "chapter-1.html").as_uri()
        pairs = [(redraws(exported), redraws(server + path)) for _ in range(3)]
        rates = " / ".join(f"{statistics.median(each):.0f}" for each in zip(*pairs, strict=True))
        row(path, f"{rates} ({statistics.median(a / b for a, b in pairs):.2f}×)")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(MULTINOM, ROOT) as (server, _),
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS) as browser,
    ):
        visits(browser, server)
        embedding(browser, server)
        export_sizes(Path(folder))
        exported_drags(browser, server, Path(folder))
