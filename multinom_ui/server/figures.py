"""The routes that give one link's figure as a page: live for a frame, or recorded for a slide."""

from functools import lru_cache

from anyio import CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from multinom_core import InputError
from multinom_ui.course import COURSE, page_at, page_name
from multinom_ui.learn.figure import LiveFigure, live_figure
from multinom_ui.standalone.pages import render
from multinom_ui.standalone.recording import record
from multinom_ui.state.page import parsed, written

MOST_SLIDERS = 12  # unless the link names others
SLIDE_BYTES = 2_000_000
SLIDE_SECONDS = 2.5
# Slides are recorded one at a time, and those that wait hold no thread that a drag needs.
_recorder = CapacityLimiter(1)
_recorded = lru_cache(maxsize=4)(record)  # a class saves the same link


def embed(request: Request) -> Response:
    """As on the full page, a bad parameter is named and the good ones are used."""
    if (path := request.path_params["page"]) not in COURSE:
        return Response(f"The pages are {', '.join(COURSE)}.", 404, media_type="text/plain")
    try:
        figure, problems = _figure(path, request.url.query)
    except InputError as error:
        figure, problems = None, [str(error)]
    values = {"path": path, "title": page_name(path), "address": request.url.query}
    page = render("embed.html", figure=figure, problems=problems, **values)
    return HTMLResponse(page, 200 if figure else 400, {"Cache-Control": "no-cache"})


async def slide(request: Request) -> Response:
    """All of the file but Plotly, which the browser adds. With no page, it adds the picture too."""
    if not (path := request.path_params["page"]):
        return HTMLResponse(render("slide.html", title="Chart", figure=None, packed=""))
    if path not in COURSE:
        return Response(status_code=404)
    return await to_thread.run_sync(_slide, path, request.url.query, limiter=_recorder)


def _slide(path: str, address: str) -> Response:
    try:
        figure = _figure(path, address)[0]
    except InputError as error:
        return Response(str(error), 400, media_type="text/plain")
    packed = _recorded(figure, SLIDE_BYTES, SLIDE_SECONDS)
    page = render("slide.html", title=page_name(path), figure=figure, packed=packed)
    return HTMLResponse(page, headers={"Cache-Control": "no-store"})


def _figure(path: str, address: str) -> tuple[LiveFigure, list[str]]:
    page, sliders = page_at(path), written({"slider": parsed(address).get("slider", "")})
    link, problems = page.read(address)
    return live_figure(f"/{path}?{page.address(link)}&{sliders}", MOST_SLIDERS), problems
