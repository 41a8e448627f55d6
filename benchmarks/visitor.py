"""A visitor without a browser: it speaks Streamlit's protocol over the real WebSocket."""

import time
from dataclasses import dataclass, field
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect


@dataclass
class Screen:
    seconds: float = 0
    text: str = ""
    charts: int = 0
    errors: int = 0
    widgets: dict[str, Any] = field(default_factory=dict)  # by label


class Visitor:
    def __init__(self, socket: ClientConnection, page: str, query: str) -> None:
        self._socket, self._page, self._query = socket, page, query
        self.screen = Screen()
        self._set: dict[str, float | str | bool] = {}  # a browser sends them all, every time

    @classmethod
    async def arrive(cls, url: str, page: str, query: str) -> "Visitor":
        address = url.replace("http", "ws", 1) + "/_stcore/stream"
        socket = await connect(address, subprotocols=["streamlit"], max_size=None, proxy=None)  # type: ignore[list-item]
        visitor = cls(socket, page, query)
        await visitor.redraw()
        return visitor

    async def leave(self) -> None:
        await self._socket.close()

    async def redraw(self, label: str = "", value: float | str | bool = 0) -> Screen:
        """After setting the widget with this label, if one is named."""
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.query_string = self._page, self._query
        if label:
            self._set[self.screen.widgets[label].id] = value
        for key, value in self._set.items():
            widget = state.widget_states.widgets.add(id=key)
            if isinstance(value, bool):
                widget.bool_value = value
            elif isinstance(value, str):
                widget.string_value = value
            else:
                widget.double_array_value.data.append(value)
        screen, start = Screen(), time.perf_counter()
        await self._socket.send(message.SerializeToString())
        while (reply := await self._next()).WhichOneof("type") != "script_finished":
            self._read(reply, screen)
        screen.seconds, self.screen = time.perf_counter() - start, screen
        return screen

    async def download(self, label: str) -> bool:
        """Whether the server made the file."""
        message = BackMsg()
        request = message.backend_operation_request
        request.request_id, request.session_id = "download", self._session
        request.deferred_file.file_id = self.screen.widgets[label].deferred_file_id
        await self._socket.send(message.SerializeToString())
        while (reply := await self._next()).WhichOneof("type") != "backend_operation_response":
            pass
        return not reply.backend_operation_response.error_msg

    async def _next(self) -> Any:
        return ForwardMsg.FromString(await self._socket.recv(decode=False))

    def _read(self, reply: Any, screen: Screen) -> None:
        if reply.HasField("new_session"):
            self._session = reply.new_session.initialize.session_id
        if reply.HasField("page_info_changed"):
            self._query = reply.page_info_changed.query_string
        if (menu := reply.delta.add_block.popover).label:
            screen.widgets[menu.label] = menu
        if kind := reply.delta.new_element.WhichOneof("type"):
            element = getattr(reply.delta.new_element, kind)
            screen.text += getattr(element, "body", "")
            screen.charts += kind == "plotly_chart"
            screen.errors += kind == "exception"
            if hasattr(element, "label") and hasattr(element, "id"):
                screen.widgets[element.label] = element
