"""The routes: frames, which keep nothing and trust nothing, and Plotly for drawing them."""

import asyncio
import gzip
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import orjson
import plotly
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

from solvers.core.errors import TooLarge
from solvers.games import GAMES
from tabletop_odds.files.links import LONGEST_LINK, read_query
from tabletop_odds.solved import FACES, Pick, SolvedDesign, faces_of
from tabletop_odds.ui.editor import Editor
from tabletop_odds.ui.live.moves import Move
from tabletop_odds.ui.live.parts import SUMMARY, Parts, as_json
from tabletop_odds.ui.scripts import under_base
from tabletop_odds.variants.cards import charts_of, tables_of
from tabletop_odds.work.queueing import Busy, QueueLimit
from tabletop_odds.work.results import NotQuick, QuickResult

FRAME = "live/frame"
PLOTLY = f"live/plotly-{plotly.__version__}.js"
PLOTLY_FOLDER = Path(plotly.__file__).parent / "package_data"
LONGEST_REQUEST = 2 * LONGEST_LINK
MOST_MOVES = 20
_FRAME_SECONDS = 0.15  # after which a frame starts no further solving
_ZIPPED = {"Content-Encoding": "gzip"}  # Streamlit would zip at a level that takes far longer

_THREAD = ThreadPoolExecutor(1)
_QUEUE = QueueLimit(200)
_DRAGS = asyncio.Lock()


@dataclass(frozen=True)
class _Wanted:
    editor: Editor  # with the moves applied
    cards: list[str]
    theme: str


def _pick(value: Any) -> Pick:
    if isinstance(value, list):
        return tuple(map(str, value))
    return value if isinstance(value, int) else str(value)


def _read(asked: Any) -> _Wanted:
    game = GAMES[asked["game"]]
    opened = read_query(game, asked["query"])
    if opened.problems:
        raise opened.problems[0]
    picks = {name: _pick(value) for name, value in asked["picks"].items()}
    editor = Editor(opened.design, picks, dict(asked.get("cut", {})))
    if len(asked["moves"]) > MOST_MOVES:
        raise TooLarge(f"A frame takes at most {MOST_MOVES} moves.")
    for move in asked["moves"]:
        Move(move["kind"], str(move["name"]), move["value"]).apply(editor)
    if faces_of(picks) not in FACES:
        raise ValueError(f"faces must be one of {FACES}.")
    offered = *charts_of(editor.design), *tables_of(editor.design)
    cards = [name for name in offered if name in asked["cards"]]
    return _Wanted(editor, cards, "dark" if asked["theme"] == "dark" else "light")


def frame(asked: Any) -> Response:
    """Makes the parts that were asked for, but not costly ones, which the page then dims."""
    try:
        wanted = _read(asked)
    except ValueError as error:
        return PlainTextResponse(str(error), 400)
    except (LookupError, TypeError, AttributeError):
        return PlainTextResponse("This is no request for a frame.", 400)
    editor = wanted.editor
    solver = partial(QuickResult, until=time.thread_time() + _FRAME_SECONDS)
    parts = Parts(editor, SolvedDesign(editor.design, editor.picks, solver), wanted.theme)

    def if_quick(name: str) -> orjson.Fragment | None:
        try:
            return parts.for_frame(name)
        except NotQuick:
            return None

    summary = if_quick(SUMMARY)
    cards = {name: if_quick(name) for name in wanted.cards if summary}
    content = as_json(
        {"state": parts.state, "problems": parts.problems(), "summary": summary, "cards": cards}
    )
    return Response(gzip.compress(content, 1), headers=_ZIPPED, media_type="application/json")


async def _in_turn(asked: Any) -> Response:
    return await asyncio.wrap_future(_THREAD.submit(frame, asked))


async def _in_spare_time(asked: Any) -> Response:
    """Serves one frame at a time, resting between them if several visitors are dragging."""
    is_crowded = _DRAGS.locked()
    await _DRAGS.acquire()
    start = time.monotonic()
    try:
        return await _in_turn(asked)
    finally:
        rest = 2 * (time.monotonic() - start) if is_crowded else 0
        asyncio.get_running_loop().call_later(rest, _DRAGS.release)


async def _body(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LONGEST_REQUEST:
            raise TooLarge(f"This request is too long: the limit is {LONGEST_REQUEST:,} bytes.")
    return body


async def _frame_route(request: Request) -> Response:
    try:
        asked = orjson.loads(await _body(request))
        answer = _in_spare_time if "dragging" in request.query_params else _in_turn
        with _QUEUE.joined():
            return await answer(asked)
    except (orjson.JSONDecodeError, ClientDisconnect):
        return PlainTextResponse("This is no request for a frame.", 400)
    except TooLarge as error:
        return PlainTextResponse(str(error), 413)
    except Busy as error:
        return PlainTextResponse(str(error), 503)


@cache
def _zipped_plotly() -> bytes:
    return gzip.compress((PLOTLY_FOLDER / "plotly.min.js").read_bytes(), 4)


def _plotly_route(request: Request) -> Response:
    headers = _ZIPPED | {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_zipped_plotly(), headers=headers, media_type="text/javascript")


def live_routes() -> list[BaseRoute]:
    return [
        Route(under_base(FRAME), _frame_route, methods=["POST"]),
        Route(under_base(PLOTLY), _plotly_route),
    ]
