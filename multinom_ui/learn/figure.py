"""A live figure: one link's picture by itself, with the sliders that its `slider` names."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from markupsafe import Markup

from multinom_core import InputError
from multinom_core.errors import quote, quote_all
from multinom_ui.course import COURSE, page_at
from multinom_ui.state import model_query
from multinom_ui.state.controls import Slider
from multinom_ui.state.link import ModelLink, one_of
from multinom_ui.state.page import Page, parsed, written


@dataclass(frozen=True)
class LiveFigure:
    """`address` is the page's own, without `slider`."""

    page: Page[Any]
    address: str
    sliders: tuple[str, ...]

    def html(self) -> Markup:
        """The element that live_figure.js brings to life."""
        element = Markup('<live-figure page="{}" address="{}" sliders="{}"></live-figure>')
        return element.format(self.page.path, self.address, ",".join(self.sliders))

    def try_out(self) -> None:
        """Raise the InputError that would stand in place of the picture."""
        link = self.page.read(self.address)[0]
        if view := self.page.views[link.tab]:
            view(link)


def checked_link(path: str, address: str) -> tuple[Page[Any], Any]:
    """The page and its link, if every parameter is one of the page's and can be used."""
    page = page_at(path and one_of(path, COURSE))
    known = [
        *(name.rstrip("_") for name in page.link.parameters()),
        *(model_query.PARAMETERS if issubclass(page.link, ModelLink) else ()),
    ]
    link, problems = page.read(address)
    if problems:
        raise InputError(problems[0])
    for name in parsed(address):
        if name not in known:
            raise InputError(f"{quote(name)} is not a parameter. There are {quote_all(known)}.")
    return page, link


def live_figure(url: str, unasked: int = 0) -> LiveFigure:
    """The figure at an address such as /Distribution?n=5&slider=theta1, on whatever host.

    If it names no slider, it has the page's first `unasked`.
    """
    parts = urlsplit(url)
    query = parsed(parts.query)
    wanted = [name.strip() for name in query.pop("slider", "").split(",") if name.strip()]
    page, link = checked_link(parts.path.rpartition("/")[2], written(query))
    if not page.has_figure(link):
        raise InputError("This link has no picture to show.")
    names = [each.name for each in page.controls(link) if isinstance(each, Slider)]
    for name in wanted:
        if name not in names:
            raise InputError(
                f"{quote(name)} is not a slider. There are {quote_all(names) if names else 'none'}."
            )
    return LiveFigure(page, page.address(link), tuple(wanted or names[:unasked]))
