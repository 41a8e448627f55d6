"""Files that are made at a click, and sent as the answer to that click's own request.

Streamlit's download button stores the file where another visitor's redraw deletes it, and makes
it on a few threads that slow exports can fill.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from urllib.parse import quote
from weakref import WeakValueDictionary

import streamlit as st
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from solvers.core.errors import Refused, labelled
from tabletop_odds.export.names import MEDIA_TYPES, file_stem
from tabletop_odds.ui.connection import connection_of
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.scripts import mount, under_base
from tabletop_odds.work.queueing import Busy, QueueLimit

# Well above what the workers' and the renderer's queues can keep waiting.
_MOST_AT_ONCE = 64
_THREADS, _QUEUE = ThreadPoolExecutor(_MOST_AT_ONCE, "download"), QueueLimit(_MOST_AT_ONCE)
_UNCACHED = {"Cache-Control": "no-store"}


@dataclass(frozen=True)
class Download:
    label: str  # one of a kind on its page
    what: str  # ends the file's name
    format: str
    make: Callable[[], bytes]  # runs at the click, once the editor has all that is on screen
    disabled: bool = False


@dataclass
class _Offered:
    """A page's downloads. Its session alone holds them, so they go when the visitor does."""

    editor: Editor
    by_label: dict[str, Download] = field(default_factory=dict)


_OFFERED: WeakValueDictionary[str, _Offered] = WeakValueDictionary()  # by token


def download_buttons(editor: Editor, *downloads: Download) -> None:
    offered = st.session_state.setdefault(f"{editor.game.slug}.downloads", _Offered(editor))
    _OFFERED[connection_of(editor).token] = offered
    offered.by_label.update({each.label: each for each in downloads})
    buttons = [
        {"label": each.label, "what": each.what, "disabled": each.disabled} for each in downloads
    ]
    mount("downloads", f"{editor.game.slug}.download.{downloads[0].label}", buttons)


async def _send(request: Request) -> Response:
    offered = _OFFERED.get(request.path_params["token"])
    download = offered and offered.by_label.get(request.path_params["label"])
    if not offered or not download:
        return PlainTextResponse("The page has lost its server. Try again.", 404, _UNCACHED)
    name = f"{file_stem(offered.editor.design, download.what)}.{download.format}"
    try:
        with _QUEUE.joined():
            content = await asyncio.wrap_future(_THREADS.submit(download.make))
    except Refused as refusal:
        status = 503 if isinstance(refusal, Busy) else 422
        return PlainTextResponse(labelled(refusal), status, _UNCACHED)
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}"} | _UNCACHED
    return Response(content, headers=headers, media_type=MEDIA_TYPES[download.format])


def download_routes() -> list[BaseRoute]:
    return [Route(under_base("download/{token}/{label:path}"), _send)]
