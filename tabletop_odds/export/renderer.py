"""One warm browser that draws for every thread, and is restarted if it dies."""

import asyncio
import base64
import contextlib
import logging
import threading
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, TypeVar

from solvers.core.errors import Refused
from tabletop_odds.charts.style import Spec
from tabletop_odds.export.browser import TABS, find_browser, new_kaleido
from tabletop_odds.work.queueing import DEADLINE, WAITING, QueueLimit, overdue

T = TypeVar("T")
Job = Callable[[Any], Coroutine[Any, Any, T]]
SCALE = 2
_A4 = {"paperWidth": 8.27, "paperHeight": 11.69}
_PIXELS_AN_INCH = 96
_LOG = logging.getLogger(__name__)


class Renderer:
    def __init__(self) -> None:
        self._queue, self._starting = QueueLimit(TABS + WAITING), asyncio.Lock()
        self._loop, self._browser = asyncio.new_event_loop(), None
        self._blank_tabs: list[Any] = []  # opening one takes as long as printing in it
        threading.Thread(target=self._loop.run_forever, name="renderer", daemon=True).start()

    @property
    def process(self) -> Any:
        return self._browser and self._browser.subprocess

    def images(self, specs: Sequence[Spec], format: str, width: int) -> list[bytes]:
        async def job(browser: Any) -> list[bytes]:
            options = {"format": format, "width": width, "scale": SCALE if format == "png" else 1}
            each = (browser.calc_fig(f, options | {"height": f["layout"]["height"]}) for f in specs)
            return await asyncio.gather(*each)

        return self._run(job)

    def page(self, html: str, format: str, width: int, a4: bool = False) -> bytes:
        """As a PNG or a PDF: one page as tall as its content, or a PDF on sheets of A4."""

        async def job(browser: Any) -> bytes:
            tab = (
                self._blank_tabs.pop()
                if self._blank_tabs
                else await browser.create_tab("about:blank", window=True)
            )
            made = await _print(tab, html, format, width, a4)
            if browser is self._browser:
                self._blank_tabs.append(tab)
            return made

        return self._run(job)

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._discard(self._browser), self._loop).result()

    def _run(self, job: Job[T]) -> T:
        find_browser()
        with self._queue.joined():
            return asyncio.run_coroutine_threadsafe(self._with_restart(job), self._loop).result()

    async def _with_restart(self, job: Job[T]) -> T:
        try:
            async with asyncio.timeout(DEADLINE):
                for _ in range(2):
                    try:
                        return await _while_alive(await self._warm(), job)
                    except Exception:
                        _LOG.exception("The browser failed to render an export")
        except TimeoutError:
            await self._discard(self._browser)
            raise overdue(DEADLINE) from None
        await self._discard(self._browser)
        raise Refused("The browser on the server could not draw this; the log has the cause.")

    async def _warm(self) -> Any:
        async with self._starting:
            if self._browser and self._browser.subprocess.poll() is not None:
                await self._discard(self._browser)
            if not self._browser:
                browser = new_kaleido()
                await browser.open()
                self._browser = browser
            return self._browser

    async def _discard(self, browser: Any) -> None:
        self._browser, self._blank_tabs = None, []
        if browser:
            with contextlib.suppress(Exception):
                await asyncio.wait_for(browser.close(), 10)


async def _while_alive(browser: Any, job: Job[T]) -> T:
    """Kaleido would wait for ever for a tab of a browser that has died."""
    task = asyncio.create_task(job(browser))
    try:
        while not task.done() and browser.subprocess.poll() is None:
            await asyncio.wait([task], timeout=0.2)
        if not task.done() or task.cancelled() or task.exception():
            await asyncio.sleep(0.3)  # a dying browser fails its work before it exits
        if not task.done() or task.cancelled():
            raise ConnectionError("The browser has died.")
        return task.result()
    finally:
        task.cancel()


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
        fitted = {
            "paperWidth": width / _PIXELS_AN_INCH,
            "paperHeight": (height + 8) / _PIXELS_AN_INCH,
        }
        margins = {f"margin{side}": 0.3 * a4 for side in ("Top", "Bottom", "Left", "Right")}
        paper = _A4 if a4 else fitted
        made = await send(
            "Page.printToPDF", printBackground=True, generateTaggedPDF=True, **paper, **margins
        )
    return base64.b64decode(made["data"])


RENDERER = Renderer()
