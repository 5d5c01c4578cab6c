"""A browser's tab without the drawing: Streamlit's side of the websocket, and uploads."""

import asyncio
import json
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState, ContextInfo
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

PATIENCE = 300  # seconds for one answer


class PageError(RuntimeError):
    """The server did not show what was asked for."""


class Shown(NamedTuple):
    """An element on the page."""

    kind: str
    proto: Any
    digest: str


class Tab:
    """What the server has shown, and the state that a browser sends back with each change."""

    def __init__(self, socket: ClientConnection, address: str, path: str) -> None:
        self.socket, self.address = socket, address
        self.page, _, self.query = path.partition("?")
        self.shown: dict[tuple[int, ...], Shown] = {}
        self.values: dict[str, WidgetState] = {}
        self.page_hash = self.session_id = ""

    def find(self, *kinds: str) -> list[Shown]:
        """The elements of these kinds, in the page's order."""
        return [each for _, each in sorted(self.shown.items()) if each.kind in kinds]

    def place(self, name: str) -> dict[str, Any]:
        """What the run sent for one of our component's places."""
        sent = (json.loads(each.proto.bytes) for each in self.find("bidi_component"))
        return next((each["data"] for each in sent if each["place"] == name), {})

    def has_a_chart(self) -> bool:
        """Whether the run sent one."""
        return bool((self.place("picture").get("picture") or {}).get("chart"))

    def request(self, *changes: WidgetState) -> ClientState:
        """The message that asks for a run. A click or an edit is sent once; a value stays."""
        for change in changes:
            if "trigger" not in change.WhichOneof("value"):
                self.values[change.id] = change
        widgets = {**self.values, **{change.id: change for change in changes}}
        return ClientState(
            query_string=self.query,
            widget_states={"widgets": widgets.values()},
            page_script_hash=self.page_hash,
            page_name="" if self.page_hash else self.page,
            context_info=ContextInfo(
                timezone="UTC",
                timezone_offset=0,
                locale="en-US",
                url=self.address + self.page,
                is_embedded=False,
                color_scheme="light",
            ),
        )

    async def run(self, *changes: WidgetState) -> None:
        """Ask for a run, and take in all that it shows."""
        request = self.request(*changes)
        await self.socket.send(BackMsg(rerun_script=request).SerializeToString())
        fresh: dict[tuple[int, ...], Shown] = {}
        async with asyncio.timeout(PATIENCE):
            while True:
                message = ForwardMsg.FromString(await self.socket.recv())
                match message.WhichOneof("type"):
                    case "delta":
                        self._show(message, fresh)
                    case "new_session":
                        self.session_id = message.new_session.initialize.session_id
                    case "navigation":
                        self.page_hash = message.navigation.page_script_hash
                    case "page_info_changed":
                        self.query = message.page_info_changed.query_string
                    case "page_not_found":
                        raise PageError(f"There is no page {self.page}.")
                    case "script_finished":
                        if message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                            return self._finish(fresh)

    def _show(self, message: ForwardMsg, fresh: dict[tuple[int, ...], Shown]) -> None:
        delta = message.delta
        if not (kind := delta.new_element.WhichOneof("type")):
            return
        proto = getattr(delta.new_element, kind)
        if kind == "exception":
            raise PageError(f"{self.page}?{self.query} raised {proto.type}: {proto.message}")
        if kind in _VALUES and (proto.set_value or proto.id not in self.values):
            self.values[proto.id] = WidgetState(id=proto.id, **_VALUES[kind](proto))
        fresh[tuple(message.metadata.delta_path)] = Shown(kind, proto, message.hash)

    def _finish(self, fresh: dict[tuple[int, ...], Shown]) -> None:
        """Drop what the run did not show again."""
        self.shown = fresh
        ids = {getattr(each.proto, "id", None) for each in self.shown.values()}
        self.values = {key: value for key, value in self.values.items() if key in ids}

    async def upload(self, name: str, content: bytes) -> None:
        """Give a file to the page's uploader, and accept the proposed response."""
        ask = {"request_id": str(uuid.uuid4()), "file_names": [name], "session_id": self.session_id}
        await self.socket.send(BackMsg(file_urls_request=ask).SerializeToString())
        while not (reply := ForwardMsg.FromString(await self.socket.recv())).HasField(
            "file_urls_response"
        ):
            pass
        urls = reply.file_urls_response.file_urls[0]
        await asyncio.to_thread(self._put, urls.upload_url.lstrip("/"), name, content)
        file = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        uploader = self.find("file_uploader")[0]
        state = WidgetState(id=uploader.proto.id)
        state.file_uploader_state_value.uploaded_file_info.add(**file)
        await self.run(state)
        accept = next(each for each in self.find("button") if each.proto.id.endswith("-explain"))
        await self.run(WidgetState(id=accept.proto.id, trigger_value=True))

    def _put(self, path: str, name: str, content: bytes) -> None:
        with requests.Session() as http:
            http.trust_env = False
            token = http.get(self.address + "_stcore/health").cookies["_streamlit_xsrf"]
            headers = {"X-Xsrftoken": token, "Cookie": f"_streamlit_xsrf={token}"}
            if cookie := self.socket.response.headers.get("Set-Cookie"):  # nginx's, for the replica
                headers["Cookie"] += "; " + cookie.partition(";")[0]
            files = {name: (name, content)}
            http.put(self.address + path, files=files, headers=headers).raise_for_status()


@asynccontextmanager
async def open_tab(address: str, path: str) -> AsyncIterator[Tab]:
    """A new visitor's tab, once its page has been shown."""
    async with connect(
        address.replace("http", "ws", 1) + "_stcore/stream",
        origin=f"http://{urlsplit(address).netloc}",
        subprotocols=["streamlit"],
        proxy=None,
        max_size=None,
        max_queue=None,
        ping_interval=None,
        open_timeout=PATIENCE,
    ) as socket:
        tab = Tab(socket, address, path)
        await tab.run()
        yield tab


def _value(widget: Any) -> Any:
    return widget.value if widget.set_value else widget.default


def _option(widget: Any) -> dict[str, Any]:
    if widget.set_value or not (widget.HasField("default") and widget.options):
        return {"string_value": widget.raw_value if widget.HasField("raw_value") else None}
    return {"string_value": widget.options[widget.default]}


def _options(widget: Any) -> dict[str, Any]:
    defaults = [widget.options[index] for index in widget.default]
    texts = [getattr(option, "content", option) for option in defaults]
    return {"string_array_value": {"data": widget.raw_values if widget.set_value else texts}}


# How a browser writes each kind of widget's value, given the widget.
_VALUES = {
    "text_input": lambda widget: {"string_value": _value(widget)},
    "text_area": lambda widget: {"string_value": _value(widget)},
    "checkbox": lambda widget: {"bool_value": _value(widget)},
    "slider": lambda widget: {"double_array_value": {"data": _value(widget)}},
    "selectbox": _option,
    "radio": _option,
    "multiselect": _options,
    "button_group": _options,
}
