"""What a user does in a browser. Every wait is for a condition, so a busy machine fails nothing."""

import re
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

LAPTOP, PROJECTOR, PHONE = (1366, 768), (1280, 720), (390, 800)
PATIENCE = 40_000  # ms
PLOT = "document.querySelector('.js-plotly-plot')"

# Counts the edits that await a reply, and the runs that the browser has asked Streamlit for.
WATCH_REQUESTS = """{
  Object.assign(window, { editsDue: 0, runsAsked: 0 });
  const [plainFetch, plainSend] = [fetch, WebSocket.prototype.send];
  window.fetch = async (...request) => {
    if (!String(request[0]).includes("/picture/")) return plainFetch(...request);
    editsDue++;
    try {
      const response = await plainFetch(...request);
      await response.clone().arrayBuffer();
      return response;
    } finally {
      setTimeout(() => editsDue--);
    }
  };
  WebSocket.prototype.send = function (message) {
    Object.assign(window, { socket: this, runsAsked: runsAsked + 1 });
    plainSend.call(this, message);
  };
}"""
_IS_SETTLED = """() => {
  const has = (selector) => document.querySelector(selector);
  return !window.editsDue && has("[data-test-script-state=notRunning] .st-key-navigation")
    ?.checkVisibility({ visibilityProperty: true }) && !has(`[data-testid=stSkeleton],
    [data-testid=stBidiComponentRegular]:not(.live, :has(.live)), .is-waiting,
    .chart-panels:empty, .chart-panels > div:not(:has(.main-svg))`);
}"""


def settled(page):
    """Wait until no script is running, no edit is on its way, and any chart is drawn.

    A run that was asked for may not have begun, so first `expect` something that it brings.
    """
    page.wait_for_function(_IS_SETTLED)


def control(page, name):
    """The slider's row, box or button that has this name in Python."""
    return page.locator(f'[data-name="{name}"]')


def box(page, name):
    """The text of a box, or the value beside a slider."""
    return control(page, name).locator("input:not([type=range], .slider-name), textarea")


def handle(page, name):
    return control(page, name).locator("[type=range]")


def headline(page, place=0):
    return page.locator(".headline b").nth(place)


def type_over(page, name, text, key="Enter"):
    """Replace a box's text. With `key=None` the text is left unsent."""
    if control(page, name).evaluate("each => each.open === false"):
        control(page, name).locator("summary").click()
    box(page, name).fill(text)
    if key:
        box(page, name).press(key)


@contextmanager
def dragging(page, name, *places):
    """Hold a slider at the last of these shares of its track, and let go after the block."""
    handle(page, name).scroll_into_view_if_needed()
    area = handle(page, name).bounding_box()
    height = area["y"] + area["height"] / 2
    page.mouse.move(area["x"] + places[0] * area["width"], height)
    page.mouse.down()
    for place in places[1:]:
        page.mouse.move(area["x"] + place * area["width"], height, steps=6)
    yield
    page.mouse.up()


def drag(page, name, *places):
    with dragging(page, name, *places):
        pass


@contextmanager
def touching(page, *points):
    """Move a finger through these points, and lift it after the block."""
    finger = page.context.new_cdp_session(page)
    for count, (x, y) in enumerate(points):
        touch = {"type": "touchMove" if count else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        finger.send("Input.dispatchTouchEvent", touch)
    yield
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@contextmanager
def slow_network(page):
    """Hold back this block's requests for runs, so that each is made in ignorance of the last."""
    page.evaluate("window.held = [], socket.send = (message) => held.push(message), 0")
    yield
    page.evaluate("""async () => {
      delete socket.send;
      // A message that ends in protobuf's field 6 with the value 0 is ForwardMsg.script_finished.
      const isEnd = (data) => String(new Uint8Array(data).slice(-2)) === "48,0";
      for (const message of held) {
        await new Promise((done) => {
          socket.addEventListener("message", ({ data }) => isEnd(data) && done());
          socket.send(message);
        });
      }
    }""")
    settled(page)


def query(page):
    """The parameters in the address bar."""
    address = urlsplit(page.evaluate("location.href"))
    return dict(parse_qsl(address.query, keep_blank_values=True))


def expect_query(page, **values):
    """Wait until the address has these parameters. One that is None must be absent."""
    has_them = """wanted => Object.entries(wanted).every(
        ([name, value]) => new URLSearchParams(location.search).get(name) === value)"""
    try:
        page.wait_for_function(has_them, arg=values)
    except Exception as error:
        raise AssertionError(f"{query(page)} lacks {values}") from error


def go_to(page, name):
    """Click a page's name in the navigation bar."""
    page.get_by_role("navigation").get_by_role("link", name=name).click()
    expect_page(page, name)


def expect_page(page, name):
    expect(page).to_have_title(re.compile(f"^{name}"))
    expect(page.locator("nav [aria-current]")).to_have_text(name)
    settled(page)


def open_link(page, link):
    """Follow a link to a page of the app, which is much quicker than loading it afresh."""
    click = """href => {
      const link = Object.assign(document.createElement("a"), { href, className: "go" });
      document.body.appendChild(link).click();
      link.remove();
    }"""
    path, _, address = link.partition("?")
    page.evaluate(click, f"./{path}?{address}")
    expect_query(page, **dict(parse_qsl(address)))
    expect_page(page, path.replace("_", " "))


def expect_tab(page, name):
    expect(page.get_by_role("tab", name=name)).to_have_attribute("aria-selected", "true")


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def choose(page, menu, item):
    """Pick from a menu that a button opens, such as Examples."""
    page.get_by_role("button", name=menu).click()
    page.get_by_role("menuitem", name=item).click()


def download(page, button):
    """The name and the bytes of the file that a click on this button saves."""
    with page.expect_download() as saving:
        button.click()
    return saving.value.suggested_filename, saving.value.path().read_bytes()
