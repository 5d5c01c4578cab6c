"""A page in Streamlit: the frame around it, and widgets that change its link."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from multinom_ui import markup, text
from multinom_ui.course import APP_NAME, COURSE, page_name
from multinom_ui.plotting.picture import as_json
from multinom_ui.server import assets
from multinom_ui.server.pictures import picture_json
from multinom_ui.state import store
from multinom_ui.state.controls import Place
from multinom_ui.state.page import L, Page, parsed
from multinom_ui.widgets import live, streamlit_internals
from multinom_ui.widgets.binding import bound, menu, progress_bar
from multinom_ui.widgets.prediction import prediction_card, prediction_menu

_ICON = (assets.WEB / "icon.svg").read_text(encoding="utf-8")


class Screen(Generic[L]):
    """One run of a page. Making it draws the navigation, the heading and any messages."""

    def __init__(self, page: Page[L]) -> None:
        self.page, self.address = page, _address()
        self.link, problems = page.read(self.address)
        self._source = {"page": page.path, "from": self.address}
        title = f"{page_name(page.path)} · {APP_NAME}" if page.path else APP_NAME
        st.set_page_config(title, _ICON, layout="wide")
        streamlit_internals.hide_until_styled()
        streamlit_internals.rerun_on_reconnecting()
        self._navigation()
        if page.path and COURSE[page.path].question:
            self._heading()
        # One container, so that a message coming or going does not remount all that follows it.
        with st.container(key="link-messages"):
            for problem in problems:
                st.warning(text.markdown(problem))
            if any(map(store.is_shortened, parsed(self.address).values())) and not problems:
                st.info(
                    "This is too much for an address, so its link works only while the app runs, "
                    f"and for up to {store.HOURS_KEPT} hours after its last use."
                )
            prediction_card(page, self.link, self.go)

    def _navigation(self) -> None:
        links = [markup.anchor("", APP_NAME)]
        for path in COURSE:
            link = markup.anchor(path, page_name(path))
            is_here = path == self.page.path
            links.append(
                link.replace("class", Markup('aria-current="page" class')) if is_here else link
            )
        with st.container(key="navigation", horizontal=True, vertical_alignment="center", gap=None):
            st.html(Markup('<nav aria-label="Pages">{}</nav>').format(Markup().join(links)))
            run = self._source | {"at": time.monotonic(), "isPresenting": self.link.present}
            live.place("tools", as_json(run | {"about": self.page.described(self.link)}), "content")

    def _heading(self) -> None:
        with st.container(
            key="heading", horizontal=True, vertical_alignment="center", gap="xsmall"
        ):
            st.title(COURSE[self.page.path].question, anchor=False)
            self.menu_place = st.container(key="examples-messages", width="content")
            if self.page.formula:
                formula = st.popover("Formula", key="formula", on_change="rerun")
                if formula.open:  # so that nobody else waits for the typesetter
                    formula.markdown(self.page.formula)
            prediction_menu(self.page, self.go)
            if chapter := self.page.chapter:
                read = markup.anchor("Learn", f"Read chapter {chapter}", {"chapter": str(chapter)})
                st.html(Markup('<p class="live chapter">{}</p>').format(read), width="content")

    def go(self, change: Callable[[L], L]) -> None:
        """Change the link, from a widget's callback. A drag may have moved it since this run."""
        link = self.page.read(_address())[0]
        st.query_params.from_dict(parsed(self.page.address(change(link))))

    def set(self, **values: Any) -> None:
        """Change some of the link's values, from a widget's callback."""
        self.go(lambda link: link.changed(**values))

    def columns(self) -> tuple[DeltaGenerator, ...]:
        """The story, the controls under it, and the results. A phone has the results second."""
        stage = st.container(key="stage")
        story, results, controls = (
            stage.container(key=f"{part}-column", gap="xsmall")
            for part in ("story", "results", "controls")
        )
        return story, controls, results

    def examples(self, names: Iterable[str], choose: Callable[[L, str], L], story: str) -> None:
        """The menu of examples, in the heading, and here the story of the one that is open."""
        with self.menu_place:
            menu(
                "Examples",
                "example",
                list(names),
                lambda name: self.go(lambda link: choose(link, name)),
            )
        self.story(story)

    def story(self, sentence: str) -> None:
        """What the numbers on show are about."""
        st.html(markup.paragraph(sentence, "story"))

    def controls(self, place: Place = "side") -> None:
        """The link's sliders, boxes and buttons that belong in this place."""
        live.place(place)

    def tabs(self) -> None:
        """The strip of tabs. The picture stands outside it, so that it changes in place."""
        tabs = self.page.tabs
        (tab,) = (name for name, views in tabs.items() if self.link.tab in views)
        with st.container(key="tabs", gap="xsmall"):
            bound(st.tabs, list(tabs), "tab", tab, lambda name: self.set(tab=tabs[name][0]))

    def options(self) -> DeltaGenerator:
        """The row above the picture, for the view's widgets. Its `top` controls follow them."""
        row = st.container(key="options", horizontal=True, vertical_alignment="center", gap="small")
        widgets = row.container(
            key="option-widgets", horizontal=True, vertical_alignment="center", width="content"
        )
        with row:
            live.place("top")
        views = next((each for each in self.page.tabs.values() if self.link.tab in each), [])
        if len(views) > 1:
            with widgets:
                self.segments("View", "tab", views, key="view")
        return widgets

    def picture(self) -> None:
        """The open view's picture."""
        with progress_bar():
            picture = picture_json(self.page, self.link)
        live.place("picture", f'{as_json(self._source)[:-1]},"picture":{picture}}}')

    def widget(
        self, widget: Callable[..., object], label: str, name: str, key: str = "", **looks: Any
    ) -> None:
        """Any widget, for the parameter of this name."""
        value = getattr(self.link, name)
        shown = list(value) if widget is st.multiselect else value
        bound(widget, label, key or name, shown, lambda new: self.set(**{name: new}), **looks)

    def select(self, label: str, name: str, options: Iterable[Any], **looks: Any) -> None:
        """A menu."""
        self.widget(st.selectbox, label, name, options=list(options), **looks)

    def segments(self, label: str, name: str, options: Iterable[Any], **looks: Any) -> None:
        """A few options side by side."""
        looks = {"required": True, "label_visibility": "collapsed", **looks}
        self.widget(st.segmented_control, label, name, options=list(options), **looks)

    def toggle(self, label: str, name: str) -> None:
        """A switch."""
        self.widget(st.toggle, label, name)

    def category(
        self, label: str, name: str, labels: Sequence[str], without: int | None = None, **looks: Any
    ) -> None:
        """A menu of names, for a parameter that holds a position among them."""
        places = [j for j in range(len(labels)) if j != without]
        looks = {"label_visibility": "collapsed", "width": 170, **looks}
        self.select(label, name, places, format_func=labels.__getitem__, **looks)


def _address() -> str:
    return urlencode(st.query_params.to_dict(), errors="replace")
