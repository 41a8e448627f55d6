"""One warm browser that draws for every thread, and is restarted if it dies."""

import asyncio
import base64
import logging
import threading
from collections.abc import Sequence
from typing import Any, TypeVar

from solvers.core.errors import Refused
from tabletop_odds.charts.style import Spec
from tabletop_odds.export.browser import LAST_WORDS, TABS, Browser, Job, NoBrowser, find_browser
from tabletop_odds.work.queueing import DEADLINE, WAITING, Busy, QueueLimit, overdue

T = TypeVar("T")
SCALE = 2
_A4_WIDTH, _A4_HEIGHT, _A4_MARGIN = 8.27, 11.69, 0.3  # inches
_PIXELS_AN_INCH = 96
_NO_ROOM = (
    "The server is near its limit of memory, and has no room for an image or a PDF. "
    "Try again in a moment."
)
_LOG = logging.getLogger(__name__)


class Renderer:
    def __init__(self, deadline: float = DEADLINE) -> None:
        self._queue, self._deadline = QueueLimit(TABS + WAITING), deadline
        self._loop = asyncio.new_event_loop()
        self._browser: Browser | None = None
        threading.Thread(target=self._loop.run_forever, name="renderer", daemon=True).start()

    @property
    def process(self) -> Any:
        return getattr(self._browser, "subprocess", None)

    def images(self, specs: Sequence[Spec], format: str) -> list[bytes]:
        """Each at the width and height of its layout."""

        async def job(browser: Browser) -> list[bytes]:
            options = {"format": format, "scale": SCALE if format == "png" else 1}
            sizes = ({side: f["layout"][side] for side in ("width", "height")} for f in specs)
            each = (browser.calc_fig(f, options | s) for f, s in zip(specs, sizes, strict=True))
            return await asyncio.gather(*each)

        return self._run(job)

    def page(self, html: str, format: str, width: int, a4: bool = False) -> bytes:
        """As a PNG or a PDF: one page as tall as its content, or a PDF on sheets of A4."""

        async def job(browser: Browser) -> bytes:
            tabs = browser.blank_tabs
            tab = tabs.pop() if tabs else await browser.create_tab("about:blank", window=True)
            made = await _print(tab, html, format, width, a4)
            tabs.append(tab)
            return made

        return self._run(job)

    @property
    def is_drawing(self) -> bool:
        browser = self._browser
        return bool(browser and browser.jobs)

    def end_if_idle(self) -> bool:
        """Ends a browser that is not drawing. Returns whether there was one."""

        async def end() -> bool:
            return not self.is_drawing and await self._discard(self._browser)

        return asyncio.run_coroutine_threadsafe(end(), self._loop).result()

    def end_for_memory(self) -> bool:
        """Ends the browser. Returns whether there was one.

        What it was drawing is tried once more, since a new browser holds less, and then refused.
        """
        ending = self._discard(self._browser, Busy(_NO_ROOM))
        return asyncio.run_coroutine_threadsafe(ending, self._loop).result()

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._discard(self._browser), self._loop).result()

    def _run(self, job: Job[T]) -> T:
        find_browser()
        with self._queue.joined():
            return asyncio.run_coroutine_threadsafe(self._with_restart(job), self._loop).result()

    async def _with_restart(self, job: Job[T]) -> T:
        deadline = self._loop.time() + self._deadline
        for is_last_try in (False, True):
            browser = await self._warm()
            try:
                return await browser.do(job, deadline)
            except TimeoutError:
                await self._discard(browser)
                raise overdue(self._deadline) from None
            except Busy:
                if is_last_try:
                    raise
            except Exception as error:
                said = "\n".join(list(LAST_WORDS.lines))
                _LOG.exception("The browser failed to render an export. It said:\n%s", said)
                if isinstance(error, NoBrowser):
                    await self._discard(browser)
                    raise
        await self._discard(browser)
        raise Refused("The browser on the server could not draw this; the log has the cause.")

    async def _warm(self) -> Browser:
        if self._browser and not self._browser.is_sound:
            await self._discard(self._browser)
        self._browser = self._browser or Browser()
        return self._browser

    async def _discard(self, browser: Browser | None, why: Exception | None = None) -> bool:
        if not browser or browser is not self._browser:
            return False
        self._browser = None
        await browser.stop(why or ConnectionError("It was closed."))
        return True


async def _print(tab: Any, html: str, format: str, width: int, a4: bool) -> bytes:
    async def send(command: str, **parameters: Any) -> Any:
        reply = await tab.send_command(command, parameters)
        if "error" in reply:
            raise RuntimeError(f"{command}: {reply['error']}")
        return reply["result"]

    await send(
        "Emulation.setDeviceMetricsOverride",
        width=width,
        height=100,
        deviceScaleFactor=SCALE,
        mobile=False,
    )
    await send("Emulation.setScrollbarsHidden", hidden=True)
    frame = (await send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
    await send("Page.setDocumentContent", frameId=frame, html=html)
    height = (await send("Page.getLayoutMetrics"))["cssContentSize"]["height"]
    if format == "png":
        whole = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}
        made = await send("Page.captureScreenshot", clip=whole, captureBeyondViewport=True)
    else:
        paper = _a4(width) if a4 else _one_page(width, height)
        made = await send("Page.printToPDF", printBackground=True, generateTaggedPDF=True, **paper)
    return base64.b64decode(made["data"])


def _a4(width: int) -> dict[str, float]:
    """The whole width fits between the margins, so the page is laid out as its picture is."""
    scale = (_A4_WIDTH - 2 * _A4_MARGIN) * _PIXELS_AN_INCH / width
    return _paper(_A4_WIDTH, _A4_HEIGHT, _A4_MARGIN) | {"scale": scale}


def _one_page(width: int, height: float) -> dict[str, float]:
    return _paper(width / _PIXELS_AN_INCH, (height + 8) / _PIXELS_AN_INCH, 0)


def _paper(width: float, height: float, margin: float) -> dict[str, float]:
    margins = {f"margin{side}": margin for side in ("Top", "Bottom", "Left", "Right")}
    return {"paperWidth": width, "paperHeight": height, **margins}


RENDERER = Renderer()
