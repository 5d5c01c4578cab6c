"""Firefox and WebKit, as Debian ships them. Playwright drives only its own builds of these.

WebKit takes WebDriver's commands over HTTP, and Firefox takes the same ones over its own socket.
"""

import base64
import json
import os
import shutil
import signal
import socket
import time
from contextlib import contextmanager

import pytest
import requests

from tests.browsing import LAPTOP, PATIENCE
from tests.live import free_port, listening

# WebDriver's path for each command that is used, and Firefox's name for it.
_COMMANDS = {
    "url": "Navigate",
    "execute/sync": "ExecuteScript",
    "actions": "PerformActions",
    "window/rect": "SetWindowRect",
    "screenshot": "TakeScreenshot",
}
_CONTROL = "\ue009"
ENTER = "\ue007"


class Driver:
    def __init__(self, send):
        self.send = send
        send("window/rect", {"width": LAPTOP[0], "height": LAPTOP[1] + 100})

    def open(self, address):
        self.send("url", {"url": address})
        self.value("window.faults = [], onerror = (message) => void faults.push(message), 0")

    def value(self, expression):
        script = f"const $ = (each) => document.querySelector(each); return ({expression});"
        return self.send("execute/sync", {"script": script, "args": []})

    def until(self, expression):
        deadline = time.monotonic() + PATIENCE / 1000
        while not (found := self.value(expression)):
            assert time.monotonic() < deadline, (expression, self.value("document.body.innerText"))
            time.sleep(0.05)
        return found

    def expect(self, selector, text):
        self.until(f"$({json.dumps(selector)})?.textContent.includes({json.dumps(text)})")

    def press(self, selector, *places, text=""):
        """Press at a share of an element's width, move through any others, and let go."""
        area = self.until(f"""[...document.querySelectorAll({json.dumps(selector)})]
            .filter((each) => each.offsetWidth && each.textContent.includes({json.dumps(text)}))
            .slice(0, 1).map((each) => (each.scrollIntoView({{block: "center"}}),
                each.getBoundingClientRect().toJSON()))[0]""")
        y = round(area["y"] + area["height"] / 2)
        first, *rest = (
            {"type": "pointerMove", "x": round(area["x"] + place * area["width"]), "y": y}
            for place in places or [0.5]
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [first, down, *rest, up])

    def type(self, text, with_control=False):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        if with_control:
            keys = [{"type": "keyDown", "value": _CONTROL}, *keys]
            keys.append({"type": "keyUp", "value": _CONTROL})
        self._act("key", keys)

    def screenshot(self):
        return base64.b64decode(self.send("screenshot", None))

    def _act(self, kind, actions):
        self.send("actions", {"actions": [{"type": kind, "id": kind, "actions": actions}]})


@contextmanager
def _running(command, port, folder):
    """A browser with a home of its own. All its processes end with the block."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}
    with (
        (folder / "errors.log").open("w") as log,
        listening(command, port, env=environment, stderr=log, start_new_session=True) as process,
    ):
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _need(program):
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed.")
    return program


@contextmanager
def firefox(folder):
    port = free_port()
    # With no names to look up and no proxy, its own services reach nothing outside.
    settings = {"marionette.port": port, "network.dns.disabled": True, "network.proxy.type": 0}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
    (folder / "user.js").write_text("".join(lines))
    command = [_need("firefox-esr"), "--headless", "--marionette", "--profile", folder]
    with (
        _running(command, port, folder),
        socket.create_connection(("localhost", port), PATIENCE / 1000) as connection,
        connection.makefile("rb") as replies,
    ):

        def receive():
            return json.loads(replies.read(int(b"".join(iter(lambda: replies.read(1), b":")))))

        def send(path, values):
            name = _COMMANDS.get(path, "NewSession")
            message = json.dumps([0, 1, f"WebDriver:{name}", values or {"full": False}])
            connection.sendall(f"{len(message)}:{message}".encode())
            _, _, error, result = receive()
            assert not error, error
            return (result or {}).get("value")

        receive()  # its greeting
        send("session", {"acceptInsecureCerts": False})
        yield Driver(send)


@contextmanager
def webkit(folder):
    port = free_port()
    screen = [_need("xvfb-run"), "-a", "-s", "-screen 0 1400x1000x24"]
    command = [*screen, _need("WebKitWebDriver"), f"--port={port}"]
    with _running(command, port, folder), requests.Session() as http:
        http.trust_env = False

        def call(path, values):
            method, address = "POST" if values else "GET", f"http://127.0.0.1:{port}/{path}"
            reply = http.request(method, address, json=values, timeout=PATIENCE / 1000)
            assert reply.ok, reply.text
            return reply.json()["value"]

        session = call("session", {"capabilities": {}})["sessionId"]
        yield Driver(lambda path, values: call(f"session/{session}/{path}", values))
