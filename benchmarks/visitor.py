"""A visitor without a browser: it speaks Streamlit's protocol over the real WebSocket, and asks
for frames and files over HTTP, as the modules in tabletop_odds/ui/js do."""

import asyncio
import gzip
import json
import time
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect


@dataclass
class Screen:
    """What one redraw sent."""

    seconds: float = 0
    messages: int = 0
    text: str = ""
    charts: list[str] = field(default_factory=list)
    errors: int = 0


def _words(part: Any) -> str:
    return part["problems"] + "".join((part["summary"] or {}).values())


class Visitor:
    def __init__(self, socket: ClientConnection, url: str, page: str, query: str) -> None:
        self._socket, self._url, self._page, self._query = socket, url, page, query
        self.screen = Screen()
        self._ids: dict[str, str] = {}  # of widgets by label, and of components by module
        self._data: dict[str, Any] = {}  # of controls by label, and of other components by module
        self._set: dict[str, Any] = {}  # a browser sends every widget's value, every time
        self._sent, self._framed = 0, ""
        self._cards: list[str] = []

    @classmethod
    async def arrive(cls, url: str, page: str, query: str) -> "Visitor":
        address = url.replace("http", "ws", 1) + "/_stcore/stream"
        socket = await connect(address, subprotocols=["streamlit"], max_size=None, proxy=None)  # type: ignore[list-item]
        visitor = cls(socket, url, page, query)
        await visitor.redraw()
        return visitor

    async def leave(self) -> None:
        await self._socket.close()

    def _move(self, label: str, value: float) -> dict[str, Any]:
        return self._data[label]["move"] | {"value": str(value)}

    async def frame(self, label: str, value: float, dragging: bool = False) -> Screen:
        """With the slider held at this value, and every chart in view."""
        asked = {"moves": [self._move(label, value)], "cards": self._cards}
        body = json.dumps(self._data["summary"]["design"] | asked).encode()
        start = time.perf_counter()
        status, answer = await self._ask("live/frame" + ("?dragging" if dragging else ""), body)
        seconds = time.perf_counter() - start
        if status != 200:
            return Screen(seconds, errors=1)
        frame = json.loads(gzip.decompress(answer))
        charts = [name for name, card in frame["cards"].items() if card]
        self._framed = frame["state"] if len(charts) == len(self._cards) else ""
        return Screen(seconds, 1, _words(frame), charts)

    async def release(self, label: str, value: float) -> Screen:
        self._sent += 1
        move = self._move(label, value) | {"to": "move", "number": self._sent}
        sent = {"line": self._data[label]["line"], "messages": [move | {"framed": self._framed}]}
        return await self.redraw("channel", {"sent": sent})

    async def redraw(self, label: str = "", value: Any = None) -> Screen:
        """After setting the widget with this label, if one is named."""
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.query_string = self._page, self._query
        if label:
            self._set[self._ids[label]] = value
        for key, value in self._set.items():
            widget = state.widget_states.widgets.add(id=key)
            if isinstance(value, bool):
                widget.bool_value = value
            elif isinstance(value, str):
                widget.string_value = value
            elif isinstance(value, dict):
                widget.json_value = json.dumps(value)
            else:
                widget.double_array_value.data.append(value)
        screen, start = Screen(), time.perf_counter()
        await self._socket.send(message.SerializeToString())
        while not _is_last(reply := ForwardMsg.FromString(await self._socket.recv(decode=False))):
            self._read(reply, screen)
        self._cards = screen.charts or self._cards
        screen.seconds, self.screen = time.perf_counter() - start, screen
        return screen

    async def download(self, label: str) -> tuple[int, bytes]:
        """The status, and the file or the reason why there is none."""
        return await self._ask(f"download/{self._data['address']['token']}/{quote(label)}")

    async def _ask(self, path: str, body: bytes = b"") -> tuple[int, bytes]:
        """On a connection of its own, as nginx does."""
        site = urlsplit(self._url)
        reader, writer = await asyncio.open_connection(site.hostname, site.port)
        head = f"{'POST' if body else 'GET'} {site.path}/{path} HTTP/1.0\r\nHost: {site.netloc}\r\n"
        writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        headers, _, content = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        return int(headers.split()[1]), content

    def _read(self, reply: Any, screen: Screen) -> None:
        screen.messages += 1
        if (menu := reply.delta.add_block.popover).label:
            self._ids[menu.label] = menu.id
        kind = reply.delta.new_element.WhichOneof("type")
        element = kind and getattr(reply.delta.new_element, kind)
        if kind == "bidi_component":
            self._read_component(element, screen)
        elif kind == "plotly_chart":
            screen.charts.append(element.id)
        elif hasattr(element, "label") and hasattr(element, "id"):
            self._ids[element.label] = element.id
        screen.text += getattr(element, "body", "")
        screen.errors += kind in ("exception", "alert")

    def _read_component(self, element: Any, screen: Screen) -> None:
        module, data = element.component_name, json.loads(element.bytes or element.json or "null")
        self._ids[module] = element.id
        self._data[data["label"] if module == "control" else module] = data
        if module == "summary":
            screen.text += _words(data)
        if module == "chart":
            screen.charts.append(data["name"])
            screen.text += data["card"].get("html", "")


def _is_last(reply: Any) -> bool:
    return (
        reply.HasField("script_finished")
        and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
    )
