"""The routes and middleware that app.py gives to Streamlit's server."""

import json
import re
import secrets
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from multinom_ui.course import COURSE, page_at
from multinom_ui.server import assets, figures, pictures
from multinom_ui.server.middleware import compressing_bundles, refusing_foreign_pages

BROWSER_COOKIE = "multinom_browser_v1"
_MOST_BYTES = 8_000_000  # the longest text that a box takes, in any script
_TEXTS = "address", "action", "control", "value"


def routes(base: str) -> list[Route]:
    """Streamlit does not put its `server.baseUrlPath` before them."""
    root = f"/{base.strip('/')}".rstrip("/")
    return [
        Route(root + "/assets/{version}/{name}", assets.serve),
        Route(root + "/picture/{page:path}", _picture, methods=["POST"]),
        Route(root + "/embed/{page}", figures.embed),
        Route(root + "/slide/{page:path}", figures.slide),
    ]


async def _picture(request: Request) -> Response:
    path, body = request.path_params["page"], b""
    if path and path not in COURSE:
        return Response(status_code=404)
    async for part in request.stream():
        if len(body := body + part) > _MOST_BYTES:
            return Response("That text is too long.", 413)
    if not (edit := _edit(body)):
        return Response("That is not an edit.", 400)
    # In a thread, so that a hard question holds up nobody else.
    reply = await run_in_threadpool(lambda: pictures.reply(page_at(path), edit))
    return Response(reply, media_type="application/json")


def _edit(body: bytes) -> pictures.Edit | None:
    try:
        edit = pictures.Edit(**json.loads(body))
        texts: list[Any] = [*(getattr(edit, name) for name in _TEXTS), *edit.remedies]
        is_point = [type(each) for each in edit.point[:2]] == [int, int] and len(edit.point) == 4
        is_point = is_point and all(abs(each) < 1e18 for each in edit.point)
    except (TypeError, ValueError, KeyError, RecursionError):
        return None
    is_sound = all(
        isinstance(each, str) and not re.search("[\ud800-\udfff]", each) for each in texts
    )
    return edit if is_sound and (is_point or edit.action != "click") else None


class BrowserCookie:
    """Gives each browser a random name, under which its upload and its answers outlive a reload."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                cookie = (
                    f"{BROWSER_COOKIE}={secrets.token_urlsafe()}; Path=/; HttpOnly; SameSite=Lax"
                )
                MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        is_new = False
        if scope["type"] == "http" and scope["method"] == "GET":
            request = Request(scope)
            is_page = "text/html" in request.headers.get("Accept", "")
            is_new = is_page and BROWSER_COOKIE not in request.cookies
        await self.app(scope, receive, with_cookie if is_new else send)


MIDDLEWARE = [
    Middleware(refusing_foreign_pages),
    Middleware(compressing_bundles),
    Middleware(BrowserCookie),
]
