"""What stands in front of Streamlit's own routes."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from multinom_ui.server import assets

STREAMLIT_FILES = Path(st.__file__).with_name("static")
_BUNDLE = re.compile(r"/(static/(?:js|css)/[\w.-]{1,200}\.(?:js|css))\Z", re.ASCII)


def compressing_bundles(app: ASGIApp) -> ASGIApp:
    """Streamlit leaves its 4 MB of scripts for a proxy to compress. Here that is done once."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        found = _BUNDLE.search(scope["path"]) if scope.get("method") == "GET" else None
        if not (found and (STREAMLIT_FILES / found[1]).is_file()):
            return await app(scope, receive, send)
        response = await run_in_threadpool(assets.lasting, Request(scope), found[1], _bundle)
        return await response(scope, receive, send)

    return serve


def _bundle(name: str) -> bytes:
    return (STREAMLIT_FILES / name).read_bytes()


def refusing_foreign_pages(app: ASGIApp) -> ASGIApp:
    """Streamlit refuses them too, but first asks an outside service for this machine's address."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and _is_foreign(Headers(scope=scope)):
            return await send({"type": "websocket.close", "code": 1008})
        return await app(scope, receive, send)

    return serve


def _is_foreign(headers: Headers) -> bool:
    origin = headers.get("Origin")
    if origin is None or not st.get_option("server.enableCORS"):
        return False
    named = [st.get_option("browser.serverAddress"), *st.get_option("server.corsAllowedOrigins")]
    is_own = origin.partition("://")[2] == headers.get("Host")
    return not is_own and _host(origin) not in {"localhost", "127.0.0.1", *map(_host, named)}


def _host(address: str) -> str | None:
    try:
        return urlsplit(address if "://" in address else f"//{address}").hostname
    except ValueError:
        return address
