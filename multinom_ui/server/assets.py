"""Scripts, styles and fonts. Their address changes when they do, so a browser fetches each once."""

import gzip
import hashlib
import re
from collections.abc import Callable
from functools import cache
from importlib.metadata import distribution
from mimetypes import guess_type
from pathlib import Path
from threading import Lock

from starlette.requests import Request
from starlette.responses import Response

_PACKAGE = Path(__file__).parent.parent
WEB = _PACKAGE / "web"
# Where app.py and its settings are: inside the package once that is installed.
APP_FOLDER = _PACKAGE / "app" if (_PACKAGE / "app").exists() else _PACKAGE.parent
_PLOTLY = distribution("plotly")
_compressing = Lock()

# Scripts are joined in this order, and share their names. Only the last knows of Streamlit.
_STAGE = "dom", "downloads", "player", "chart", "picture", "controls", "stage"
FIGURE_SCRIPTS = [WEB / "scripts" / f"{name}.js" for name in (*_STAGE, "live_figure", "question")]
FIGURE_STYLES = [WEB / "figure.css", *sorted(_PACKAGE.glob("*/style.css"))]
_PARTS = {
    "app.js": [*FIGURE_SCRIPTS, WEB / "scripts" / "streamlit.js"],
    "app.css": [*FIGURE_STYLES, WEB / "frame.css", WEB / "streamlit.css"],
    "standalone.js": [*FIGURE_SCRIPTS, WEB / "scripts" / "standalone.js"],
    "standalone.css": [*FIGURE_STYLES, WEB / "standalone.css"],
    "math.woff2": [WEB / "fonts" / "math.woff2"],
    "plotly.js": [Path(str(_PLOTLY.locate_file("plotly/package_data/plotly.min.js")))],
}


def content(name: str) -> bytes:
    """One asset."""
    joined = b"\n".join(part.read_bytes() for part in _PARTS[name])
    return _with_traces_on_demand(joined) if name == "plotly.js" else joined


def _with_traces_on_demand(plotly: bytes) -> bytes:
    """Plotly ends by setting up some fifty kinds of trace, which takes most of a visit's time.

    Here `register([bar(), box(), …])` becomes a list, from which chart.js takes what it needs.
    A bundle that ends otherwise is left as it is, and works.
    """
    ending = rb"\.register\((\[(?:[\w$]+\(\),){30,}[\w$]+\(\)\])\)"
    return re.sub(ending, lambda found: b".unregistered=" + found[1].replace(b"()", b""), plotly)


@cache
def address(name: str) -> str:
    """Where an asset is served, from the app's root."""
    ours = b"".join(content(each) for each in _PARTS if each != "plotly.js")
    version = hashlib.sha256(ours + _PLOTLY.version.encode()).hexdigest()[:12]
    return f"./assets/{version}/{name}"


def serve(request: Request) -> Response:
    """The route."""
    name = request.path_params["name"]
    if name not in _PARTS:
        return Response(status_code=404)
    return lasting(request, name, content)


def lasting(request: Request, name: str, read: Callable[[str], bytes]) -> Response:
    """What `read` gives for this name, compressed, for a browser to keep."""
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    kind = "text/javascript" if name.endswith(".js") else guess_type(name)[0]
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return Response(read(name), 200, headers, kind)
    with _compressing:  # a class that arrives together compresses each file once
        body = _compressed(name, read)
    return Response(body, 200, headers | {"Content-Encoding": "gzip"}, kind)


@cache
def _compressed(name: str, read: Callable[[str], bytes]) -> bytes:
    return gzip.compress(read(name), 6)
