"""HTML pages that show figures without Streamlit, in the app's colours."""

import base64
import tomllib
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from multinom_ui.course import APP_NAME
from multinom_ui.server import assets

_TEMPLATES = Environment(
    loader=PackageLoader("multinom_ui.standalone"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)


def render(template: str, **values: Any) -> str:
    """A page, from its file in templates/."""
    shared = {
        "app_name": APP_NAME,
        "themes": themes(),
        "served": assets.address,
        "inline": _inline,
    }
    return _TEMPLATES.get_template(template).render(shared | values)


@cache
def themes() -> dict[str, Any]:
    """The app's colours, under "light" and "dark"."""
    settings = assets.APP_FOLDER / ".streamlit" / "config.toml"
    return tomllib.loads(settings.read_text(encoding="utf-8"))["theme"]


@cache
def _inline(name: str) -> Markup:
    """One of our scripts or style sheets, with the font inside it."""
    font = "data:font/woff2;base64," + base64.b64encode(assets.content("math.woff2")).decode()
    return Markup(assets.content(name).decode().replace("math.woff2", font))
