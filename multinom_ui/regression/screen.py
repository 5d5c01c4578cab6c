"""The Regression page in Streamlit. Its widgets change an example and the user's table alike."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from multinom_ui import text
from multinom_ui.regression.choices import YOURS
from multinom_ui.regression.edits import with_pair
from multinom_ui.regression.labels import told_apart
from multinom_ui.regression.link import RegressionLink
from multinom_ui.regression.page import PAGE
from multinom_ui.regression.upload import OwnData, Upload, Workings
from multinom_ui.widgets import live
from multinom_ui.widgets.binding import bound, private, progress_bar
from multinom_ui.widgets.screen import Screen

Change = Callable[[RegressionLink], RegressionLink]
Pick = Callable[[RegressionLink, Any], RegressionLink]

_MOST_LETTERS = 34  # of a name in a menu


class DataScreen(Screen[RegressionLink]):
    """While the user's table is open it has `workings`, and the link has it once it has a model."""

    def __init__(self) -> None:
        super().__init__(PAGE)
        self.workings: Workings | None = None
        self._is_private = self.link.is_private
        self.is_gone = self._is_private and not self.mine.upload
        waiting = st.container(key="reading-messages")  # always there, so that nothing is remounted
        if self.is_gone:
            self.link = self.link.changed(data=None)
        elif self._is_private:
            with waiting, st.spinner("Reading the table…"):
                self.workings = self.mine.workings()
                self.link = self.mine.link(self.link) or self.link

    @property
    def mine(self) -> OwnData:
        """What this browser has brought. Each use weighs it again."""
        return private(OwnData)

    @property
    def notes(self) -> list[str]:
        """What was done to the user's table before it was fitted."""
        upload = self.mine.upload
        return self.workings.notes(upload.explained, self.link) if self.workings and upload else []

    def go(self, change: Change) -> None:
        """Change the link. What concerns the user's table is kept with it, out of the address."""

        def apply(public: RegressionLink) -> RegressionLink:
            if public.data != YOURS:
                return change(public)
            if not self.mine.upload:
                return change(public.changed(data=None))
            old = self.mine.link(public) or public
            new = change(old)
            if new.own and new.choices() != old.choices():
                self.revise(lambda upload: replace(upload, choices=new.choices()))
            return new

        super().go(apply)

    def open(self, data: str) -> None:
        """Show an example, or the user's table."""
        super().go(lambda link: link.opening(data))

    def revise(self, change: Callable[[Upload], Upload]) -> None:
        """Change the upload, or what was said about it, from a widget's callback."""
        if upload := self.mine.upload:
            self.mine.upload = change(upload)

    def fold(self, label: str, is_used: object) -> DeltaGenerator:
        """It starts open if the link uses it. After that it is the user's to open and close."""
        key = f"{label} {self.link.dataset.name}"
        return st.expander(label, st.session_state.setdefault(key, bool(is_used)))

    def pick(
        self,
        label: str,
        key: str,
        value: Any,
        options: Any,
        change: Pick | None = None,
        **looks: Any,
    ) -> None:
        """A menu, of several if the value is a tuple. Without `change`, the key is a parameter."""

        def take(new: Any) -> None:
            new = tuple(new) if isinstance(new, list) else new
            self.go(lambda link: change(link, new) if change else link.changed(**{key: new}))

        looks["options"] = list(options)
        if "format_func" not in looks:
            looks["format_func"] = told_apart(looks["options"], _MOST_LETTERS).get
        if isinstance(value, tuple):
            looks = {"select_all": False, "wrap": True, "placeholder": "None", **looks}
            bound(st.multiselect, text.markdown(label), key, list(value), take, **looks)
        else:
            bound(st.selectbox, text.markdown(label), key, value, take, **looks)

    def picture(self) -> None:
        """The open view's picture. That of the user's table enters no cache that others share."""
        if not self._is_private:
            super().picture()
            return
        with progress_bar():
            picture = PAGE.picture(self.link)
        if picture:
            live.show(picture, PAGE.file_name(self.link))


def pair(parameter: str, name: str) -> Pick:
    """The change of one column's value, in a parameter that is a list of such pairs."""
    return lambda link, value: with_pair(link, parameter, name, value)
