"""A page as pure functions of its link. Streamlit, the routes and the tests all go through it."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Generic, TypeVar
from urllib.parse import parse_qsl, urlencode

from multinom_core import InputError
from multinom_ui import markup, text
from multinom_ui.plotting.picture import Picture
from multinom_ui.state import model_query, store
from multinom_ui.state.controls import Button, Control, File, described
from multinom_ui.state.link import Link, ModelLink, Query, one_of

L = TypeVar("L", bound=Link)

MAX_ADDRESS_LENGTH = 30_000  # servers refuse a much longer request


@dataclass(frozen=True)
class Prompt:
    """A question on which intuition often fails. `link` makes the page show the answer."""

    name: str
    question: str
    options: tuple[str, ...]
    answer: str
    link: str
    explanation: str


def parsed(address: str) -> dict[str, str]:
    """The parameters in the part of an address that follows its "?"."""
    return dict(parse_qsl(address.removeprefix("?"), keep_blank_values=True))


def written(query: Query) -> str:
    """Parameters as an address, with no more escapes than it needs."""
    return urlencode(query, safe=",:/()", errors="replace")


@dataclass(frozen=True)
class Page(Generic[L]):
    """`views` are named as `tab` names them, and `groups` put several of them behind one tab.

    A view that is None is drawn by the page's script. `formula` is the page's general formula,
    and `chapter` is the one of the lesson that explains it.
    """

    path: str
    link: type[L]
    views: Mapping[str, Callable[[L], Picture] | None] = field(default_factory=dict)
    controls: Callable[[L], Sequence[Control]] = lambda _: ()
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)
    opens_on: str = ""
    prompts: Sequence[Prompt] = ()
    formula: str = ""
    chapter: int = 0

    def __hash__(self) -> int:
        return hash(self.path)

    @cached_property
    def tabs(self) -> dict[str, Sequence[str]]:
        """The views behind each tab."""
        group_of = {view: group for group, views in self.groups.items() for view in views}
        return {
            (tab := group_of.get(view, view)): self.groups.get(tab, [view]) for view in self.views
        }

    @property
    def usual_view(self) -> str:
        """The view that the page opens on."""
        return self.opens_on or next(iter(self.views), "")

    def read(self, address: str) -> tuple[L, list[str]]:
        """The link at an address, and a message for each parameter that could not be used."""
        query, problems = {"tab": self.usual_view}, []
        choices = {"tab": self.views or [""], "predict": range(len(self.prompts) + 1)}
        for name, value in parsed(address).items():
            try:
                if name in choices:
                    one_of(value, choices[name])
                query[name] = store.in_full(value)
            except InputError as error:
                problems.append(model_query.problem(name, value, error))
        link, more = self.link.read(query)
        return link, problems + more

    def address(self, link: L) -> str:
        """The address of a link. A prompt's explanation is dropped once the numbers move on."""
        query = link.query()
        if query.get("tab") == self.usual_view:
            del query["tab"]
        if link.guess and not self.is_explained(link):
            query = {name: text for name, text in query.items() if name not in ("predict", "guess")}
        while len(address := written(query)) > MAX_ADDRESS_LENGTH:
            longest = max(query, key=lambda name: len(written({name: query[name]})))
            query[longest] = store.shortened(query[longest])
        return address

    def answered(self, link: L, guess: int) -> L:
        """The link that shows the answer to the open prompt."""
        shown = self.read(self.prompts[link.predict - 1].link)[0]
        return shown.changed(present=link.present, predict=link.predict, guess=guess)

    def is_explained(self, link: L) -> bool:
        """Whether a prompt has been answered, and the page still has its numbers."""

        def numbers(each: L) -> dict[str, str]:
            if isinstance(each, ModelLink):
                each = each.with_model(each.model.with_seed(0))
            return each.changed(tab=None).query()

        is_answered = bool(link.predict and link.guess)
        return is_answered and numbers(link) == numbers(self.answered(link, link.guess))

    def arrived(self, left_at: str, carried: str) -> L:
        """The page as it was left, but with the model and the mode that the user brings."""
        link, brought = self.read(left_at)[0], self.read(carried)[0]
        if isinstance(link, ModelLink) and isinstance(brought, ModelLink):
            link = link.with_model(brought.own)
        return link.changed(present=brought.present, predict=None, guess=None)

    def all_controls(self, link: L) -> list[Control]:
        """The page's controls, and the tools of the navigation bar."""
        mode = "Stop presenting" if link.present else "Present"
        toggle = partial(link.changed, present=not link.present)

        def reset() -> L:
            return self.read("")[0].changed(present=link.present)

        return [
            *self.controls(link),
            Button("present", mode, toggle, "link", "tools"),
            Button("reset", "Reset page", reset, "link", "tools"),
        ]

    def picture(self, link: L) -> Picture | None:
        """The open view's picture, or the reason why it has none."""
        view = self.views.get(link.tab)
        try:
            return view(link) if view else None
        except InputError as error:
            return Picture(notes=markup.paragraph(str(error), "error"))

    def has_figure(self, link: L) -> bool:
        """Whether the open view can stand alone in a frame or a lesson. A chapter cannot."""
        return bool(self.views.get(link.tab)) and self.path != "Learn"

    def file_name(self, link: L) -> str:
        """What the open view's downloads are called."""
        return "-".join(re.findall(r"\w+", f"{self.path} {link.tab}".replace("_", " ").lower()))

    def csv(self, link: L) -> File:
        """The numbers of the open view's chart."""
        picture = self.picture(link)
        if not (picture and picture.chart):
            raise InputError("This view has no chart.")
        return File(f"{self.file_name(link)}.csv", text.csv_text(picture.chart.table()))

    def clicked(self, link: L, point: Sequence[Any]) -> L:
        """The link after a click on the chart, at (panel, trace, x, y)."""
        picture = self.picture(link)
        locate = picture and picture.chart and picture.chart.locate
        with suppress(InputError, IndexError):  # the chart changed under the click
            if locate and isinstance(link, ModelLink) and (counts := locate(*point)):
                return link.with_counts(counts)
        return link

    def described(self, link: L) -> dict[str, Any]:
        """What the browser needs besides the picture. `model` is what goes on to other pages."""
        query = parsed(address := self.address(link))
        model = {name: query[name] for name in model_query.PARAMETERS if name in query}
        return {
            "address": address,
            "model": written(model) if isinstance(link, ModelLink) else None,
            "hasFigure": self.has_figure(link),
            "controls": [described(control) for control in self.all_controls(link)],
        }
