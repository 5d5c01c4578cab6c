"""The one component. Each use is a place that the browser's stage fills, and keeps up to date."""

from typing import Literal

import streamlit as st

from multinom_ui import text
from multinom_ui.plotting.picture import Picture, as_json
from multinom_ui.server import assets

_component = st.components.v2.component(
    "live",
    # Streamlit sends this script again with every run, so it only fetches the real one.
    js=f"""export default async (place) =>
  (await import(new URL("{assets.address("app.js")}", location.href))).mount(place);""",
    isolate_styles=False,
)


def place(name: str, data: str = "{}", width: Literal["stretch", "content"] = "stretch") -> None:
    """A place for controls or a picture. Bytes spare Streamlit three walks through the data."""
    _component(key=f"live-{name}", data=f'{{"place":"{name}","data":{data}}}'.encode(), width=width)


def show(picture: Picture, name: str) -> None:
    """A picture of data that no link holds. Its CSV travels with it, since no route can make it."""
    described = picture.described(name)
    described["isUnlinked"] = True
    if picture.chart:
        described["chart"]["csv"] = text.csv_text(picture.chart.table())
    place("picture", as_json({"picture": described}))
