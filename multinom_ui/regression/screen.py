"""The Regression page in Streamlit. Its widgets change an example and the user's table alike."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from multinom_ui.regression.link import YOURS, RegressionLink
from multinom_ui.regression.page import PAGE
from multinom_ui.regression.upload import OwnData, Upload, Workings
from multinom_ui.widgets import live
from multinom_ui.widgets.binding import bound, private, progress_bar
from multinom_ui.widgets.screen import Screen

Change = Callable[[RegressionLink], RegressionLink]


class DataScreen(Screen[RegressionLink]):
    """While the user's table is open it has `workings`, and the link has it once it has a model."""

    def __init__(self) -> None:
        super().__init__(PAGE)
        self.workings: Workings | None = None
        self._is_private = self.link.is_private
        self.is_gone = self._is_private and not self.mine.upload
        if self.is_gone:
            self.link = self.link.changed(data=None)
        elif self._is_private:
            with st.container(key="reading-messages"), st.spinner("Reading the table…"):
                self.workings = self.mine.workings()
                self.link = self.mine.link(self.link) or self.link
        self._serial = (self.workings or self.link.dataset).serial

    @property
    def mine(self) -> OwnData:
        """What this browser has brought. Each use weighs it again."""
        return private(OwnData)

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

    def key(self, name: str) -> str:
        """A widget's key. A late report from the last table's widget must reach no callback."""
        return f"{name} {self._serial}"

    def picker(
        self,
        widget: Callable[..., object],
        label: str,
        name: str,
        value: Any,
        take: Callable[[Any], object],
        **looks: Any,
    ) -> None:
        """A widget that belongs to this table."""
        if widget is st.multiselect:
            value, looks = list(value), {"select_all": False, "wrap": True, **looks}
        bound(widget, label, self.key(name), value, take, **looks)

    def widget(
        self, widget: Callable[..., object], label: str, name: str, key: str = "", **looks: Any
    ) -> None:
        """Any widget, for the parameter of this name."""

        def take(new: object) -> None:
            self.set(**{name: tuple(new) if isinstance(new, list) else new})

        self.picker(widget, label, key or name, getattr(self.link, name), take, **looks)

    def picture(self) -> None:
        """The open view's picture. That of the user's table enters no cache that others share."""
        if not self._is_private:
            super().picture()
            return
        with progress_bar():
            picture = PAGE.picture(self.link)
        if picture:
            live.show(picture, PAGE.file_name(self.link))
