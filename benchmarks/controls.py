"""Every tab, switch and button on each page's own example, from the click to the last paint."""

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.measure import duration, header, row
from benchmarks.pages import running
from multinom_ui.course import COURSE
from tests.helpers import ROOT
from tests.live import CHROMIUM_FLAGS, find_chromium

CONTROLS = """:is([role=tab], [data-testid=stButton] button:enabled, .panel > button:enabled,
  [data-testid=stCheckbox] label, [data-testid=stButtonGroup] button):visible"""
OPEN = ".main-svg, .exercise-question, .chapter"

# The page is done when nothing is added or redrawn for a while. Fading and the pointer's own
# highlights change only classes and styles, and do not count.
AWAIT_QUIET = """() => {
  window.quiet = new Promise((resolve) => addEventListener('click', (click) => {
    let last = click.timeStamp;
    const note = () => requestAnimationFrame(() => (last = performance.now()));
    const watch = new MutationObserver(note);
    watch.observe(document.body, { childList: true, characterData: true, subtree: true });
    const timer = setInterval(() => {
      const isRunning = document.querySelector('[data-test-script-state=running], .is-waiting');
      if (isRunning || performance.now() - last < 400) return;
      clearInterval(timer);
      watch.disconnect();
      resolve((last - click.timeStamp) / 1000);
    }, 50);
  }, { once: true, capture: true }));
}"""


def click(page: Page, address: str, position: int) -> tuple[float, str]:
    page.goto(address)
    page.wait_for_selector(OPEN)
    page.wait_for_timeout(400)
    control: Locator = page.locator(CONTROLS).nth(position)
    name = control.inner_text().split("\n")[-1]
    page.evaluate(AWAIT_QUIET)
    control.click()
    return page.evaluate("quiet"), name


def main() -> None:
    header("Page", "Controls", "Median", "Slowest", "Over 300 ms")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        with running(browser, ROOT / "app.py") as (page, address, _):
            page.emulate_media(reduced_motion="reduce")  # falling trials are no delay
            for path in COURSE:
                click(page, address + path, 0)
                page.goto(address + path)
                page.wait_for_selector(OPEN)
                positions = range(page.locator(CONTROLS).count())
                times = sorted(click(page, address + path, k) for k in positions)
                slow = ", ".join(f"{name} ({duration(t)})" for t, name in times if t > 0.3)
                middle, worst = (duration(times[k][0]) for k in (len(times) // 2, -1))
                row(path, len(times), middle, worst, slow or "none")
