"""One browser's model, kept in step with its address."""

from dataclasses import dataclass, field
from typing import NoReturn

import streamlit as st

from multinom_core import InputError
from multinom_ui import links
from multinom_ui.model import Model


@dataclass(frozen=True)
class Draft:
    """What the user typed in a box. It stays there until that part of the model moves on."""

    text: str
    stands_for: str
    error: InputError | None = None


@dataclass
class Session:
    """`model` follows a slider while it is dragged; `settled` is the model that the address has."""

    model: Model = field(default_factory=Model)
    settled: Model = field(default_factory=Model)
    address: dict[str, str] = field(default_factory=dict)
    address_is_behind: bool = False
    link_problems: list[str] = field(default_factory=list)
    drafts: dict[str, Draft] = field(default_factory=dict)

    def settle(self, model: Model) -> NoReturn:
        """Finish a change, from a widget's callback.

        The whole page reruns, and not only a fragment, because the navigation carries the model.
        """
        self.model = self.settled = model
        self.address_is_behind = True
        self.link_problems = []
        st.rerun()

    def follow_address(self) -> None:
        """Write a settled change to the address, or else read an address that the user changed."""
        address = {
            name: st.query_params[name] for name in links.PARAMETERS if name in st.query_params
        }
        if self.address_is_behind:
            self.address, self.address_is_behind = links.to_query(self.settled), False
            if self.address != address:
                st.query_params.from_dict(self.address)
        elif address != self.address:
            self.address = address
            self.settled, self.link_problems = links.from_query(address)
            self.model = self.settled


def current() -> Session:
    """This browser's session."""
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    session: Session = st.session_state["session"]
    return session
