"""A real server and a real browser, for the browser tests and the benchmarks."""

import asyncio
import os
import shutil
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update"]
_BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def find_chromium():
    """The browser that CHROMIUM names, or else the first Chromium or Chrome on this machine."""
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else _BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("localhost", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(command, folder: Path, **options):
    """Start a Streamlit command on a free port, and give its address and its process."""
    port = free_port()
    flags = ["--server.port", str(port), "--server.headless", "true"]
    with listening([*command, *flags], port, cwd=folder, **options) as process:
        yield f"http://localhost:{port}/", process


@contextmanager
def listening(command, port, stdout=subprocess.DEVNULL, **options):
    """Start a server, and give its process once the port answers."""
    process = subprocess.Popen(command, stdout=stdout, **options)
    try:
        deadline = time.monotonic() + 60
        while not _is_listening(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start")
            time.sleep(0.02)
        yield process
    finally:
        process.kill()
        process.wait()


def finish(work):
    """Run a coroutine in a thread, because Playwright keeps an event loop in this one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, work).result()


def _is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("localhost", port)) == 0
