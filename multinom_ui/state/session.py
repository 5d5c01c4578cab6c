"""One browser's model, kept in step with its address."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NoReturn

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from multinom_core import InputError
from multinom_ui.state import links
from multinom_ui.state.course import PAGES
from multinom_ui.state.model import Model


@dataclass(frozen=True)
class Draft:
    """What the user typed in a box. It stays there until that part of the model moves on."""

    text: str
    stands_for: str
    error: InputError | None = None


@dataclass
class Session:
    """`model` follows a slider while it is dragged; `settled` is the model that the address has.

    Until the user has a model of their own, each page shows its example and links name none.
    `is_as_linked` holds from the reading of a link to the first change.
    """

    model: Model = field(default_factory=Model)
    settled: Model = field(default_factory=Model)
    has_own_model: bool = False
    is_presenting: bool = False
    is_as_linked: bool = False
    page: str | None = None
    page_settings: dict[str | None, dict[str, str]] = field(default_factory=dict)
    address: dict[str, str] = field(default_factory=dict)
    address_is_behind: bool = False
    link_problems: list[str] = field(default_factory=list)
    slider_panel: tuple[DeltaGenerator, Callable[[], None]] | None = None
    filled_boxes: set[str] = field(default_factory=set)
    drafts: dict[str, Draft] = field(default_factory=dict)

    @property
    def settings(self) -> dict[str, str]:
        """The open page's own settings."""
        return self.page_settings.setdefault(self.page, {})

    @property
    def shows_the_link(self) -> bool:
        """Whether nothing has changed since a link was read, not even during a drag."""
        return self.is_as_linked and self.model is self.settled

    def query_parts(self, page: str | None) -> list[dict[str, str]]:
        """The parameters that open a page as the user has it: the mode, model and settings."""
        return [
            {links.PRESENT: "1"} if self.is_presenting else {},
            links.to_query(self.settled) if self.has_own_model else {},
            self.page_settings.get(page, {}),
        ]

    def query(self, page: str | None) -> dict[str, str]:
        """As many of those parts as an address can hold."""
        return links.fitting(*self.query_parts(page))

    def settle(self, model: Model | None = None) -> NoReturn:
        """Finish a change to the model or to a setting, from a widget's callback.

        The whole page reruns, and not only a fragment, because the navigation carries the model.
        """
        if model:
            self.model = self.settled = model
            self.has_own_model = True
        self.address_is_behind, self.is_as_linked = True, False
        self.link_problems = []
        st.rerun()

    def go_to(self, query: dict[str, str]) -> NoReturn:
        """Show the open page as a link with these parameters would, from a widget's callback."""
        self.drafts.clear()
        kept = self.settled, self.has_own_model
        self._read(self.query_parts(self.page)[0] | query, Model())
        if self.page and not PAGES[self.page].shows_model:
            self.settled, self.has_own_model = kept
        self.model = self.settled
        self.settle()

    def fill_box(self, key: str, text: str) -> None:
        """Put text in a box, unless it is there already and the user may be typing over it."""
        # On another page it is another box, although the key still holds the text.
        if st.session_state.get(key) != text or key not in self.filled_boxes:
            st.session_state[key] = text
            self.filled_boxes.add(key)

    def write_address(self) -> None:
        """Make the address say what the page shows."""
        self.address, self.address_is_behind = self.query(self.page), False
        if self.address != st.query_params.to_dict():
            st.query_params.from_dict(self.address)

    def follow_address(self, page: str | None) -> None:
        """Write a settled change to the address, or else read an address that the user changed."""
        address, example = st.query_params.to_dict(), PAGES[page].example if page else Model()
        if page != self.page:
            self.filled_boxes.clear()
        is_new, self.page = (page, address) != (self.page, self.address), page
        if self.address_is_behind:
            self.write_address()
        elif is_new:
            self.address, self.link_problems = address, []
            if address != self.query(page):
                self._read(address, example)
        if not self.has_own_model:
            self.model = self.settled = example

    def _read(self, address: dict[str, str], example: Model) -> None:
        shared = *links.PARAMETERS, links.PRESENT
        self.page_settings[self.page] = {k: text for k, text in address.items() if k not in shared}
        self.has_own_model = any(name in address for name in links.PARAMETERS)
        self.is_presenting, self.is_as_linked = address.get(links.PRESENT, "0") != "0", True
        self.settled, self.link_problems = links.from_query(address, example)
        self.model = self.settled


def current() -> Session:
    """This browser's session."""
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    session: Session = st.session_state["session"]
    return session
