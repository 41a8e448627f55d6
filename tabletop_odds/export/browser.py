"""Finding Chrome or one of its kin, running it with no way onto the network, and ending it."""

import asyncio
import contextlib
import logging
import os
import re
import shutil
import signal
import sys
from collections import deque
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, TypeVar

from choreographer.browsers import Chromium
from kaleido import Kaleido

from solvers.core.errors import Refused
from tabletop_odds import settings

T = TypeVar("T")
Job = Callable[["Browser"], Coroutine[Any, Any, T]]
TABS = 2
OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
)
_LEAN = (  # these save about a third of its memory
    "--disable-features=SpareRendererForSitePerProcess,BackForwardCache,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    "--enable-features=NetworkServiceInProcess2",
    "--js-flags=--optimize-for-size",
)
_NO_SANDBOX = re.compile("No usable sandbox|SUID sandbox helper|Failed to move to new namespace")
_INSTALL = {"darwin": "brew install --cask google-chrome", "win32": "winget install Google.Chrome"}


class NoBrowser(Refused):
    """Images and PDFs cannot be made here."""


def find_browser() -> str:
    named = settings.browser()
    # A copy that choreographer has downloaded comes last, as Ubuntu will not sandbox it.
    found = (
        named or Chromium.find_browser(skip_local=True) or Chromium.find_browser(skip_local=False)
    )
    if found and (path := shutil.which(found)):
        return path
    cause = f"{settings.BROWSER} names no program" if named else "none was found"
    install = _INSTALL.get(sys.platform, "sudo apt install chromium")
    raise NoBrowser(
        f"Images and PDFs need Chrome, Chromium or Edge on the server, and {cause}. "
        f"Install it with “{install}”, or give its path in {settings.BROWSER}. "
        "HTML, CSV, Excel and each chart's camera button work without it."
    )


class _Offline(Chromium):
    def get_cli(self) -> Sequence[str]:
        # Visitors' redraws come first.
        gently = [nice, "-n", "19"] if os.name == "posix" and (nice := shutil.which("nice")) else []
        no_names = "--host-resolver-rules=MAP * ~NOTFOUND"
        return [*gently, *super().get_cli(), *OFFLINE, *_LEAN, no_names]


class _LastWords(logging.Handler):
    """The end of the browser's standard error, which choreographer logs only for debugging."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: deque[str] = deque(maxlen=40)
        logger = logging.getLogger("browser_proc")
        logger.setLevel(logging.DEBUG)
        logger.addHandler(self)
        logger.propagate = False

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.append(record.getMessage())


LAST_WORDS = _LastWords()


class Browser(Kaleido):  # type: ignore[misc]
    """Starts as it is made. It is watched, never awaited: Kaleido would wait for ever for a tab
    that has died, and choreographer takes a cancellation for a failed start."""

    def __init__(self) -> None:
        root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium's sandbox refuses root
        path = find_browser()
        super().__init__(
            n=TABS, mathjax=False, path=path, browser_cls=_Offline, enable_sandbox=not root
        )
        LAST_WORDS.lines.clear()
        self.blank_tabs: list[Any] = []  # opening one takes as long as printing in it
        self.jobs: set[asyncio.Task[Any]] = set()
        self._failure: Exception | None = None
        self._opening = asyncio.create_task(self.open())

    async def populate_targets(self) -> None:
        async def crashed(event: Any) -> None:
            self._failure = self._failure or ConnectionError("A tab has crashed.")

        self.subscribe("Target.targetCrashed", crashed)
        await self.send_command("Target.setDiscoverTargets", {"discover": True})
        await super().populate_targets()

    @property
    def is_sound(self) -> bool:
        has_ended = hasattr(self, "subprocess") and self.subprocess.poll() is not None
        if self._failure or has_ended:
            return False
        return not self._opening.done() or self._opening.exception() is None

    async def do(self, job: Job[T], deadline: float) -> T:
        """Raises TimeoutError at `deadline`, by the loop's clock."""

        async def once_open() -> T:
            await asyncio.shield(self._opening)
            return await job(self)

        task = asyncio.create_task(once_open())
        self.jobs.add(task)
        try:
            async with asyncio.timeout_at(deadline):
                while self.is_sound and not task.done():
                    await asyncio.wait([task], timeout=0.1)
            if task.done() and not task.cancelled() and not task.exception():
                return task.result()
            await asyncio.sleep(0.3)  # a dying browser fails its work before it exits, or says why
            cause = task.exception() if task.done() and not task.cancelled() else None
            raise self._why_it_failed(cause) from cause
        finally:
            self.jobs.remove(task)
            task.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
            task.cancel()

    def _why_it_failed(self, cause: BaseException | None) -> Exception:
        if any(map(_NO_SANDBOX.search, list(LAST_WORDS.lines))):
            return NoBrowser(
                "Images and PDFs cannot be made, because the browser on the server cannot start "
                "its sandbox. Allow user namespaces there, or “sudo apt install chromium-sandbox”."
            )
        return self._failure or ConnectionError("It failed." if cause else "It has died.")

    async def stop(self, why: Exception) -> None:
        """Ends all its processes, whatever they are doing. Its jobs raise `why`."""
        self._failure = self._failure or why
        while not hasattr(self, "subprocess") and not self._opening.done():
            await asyncio.sleep(0.01)
        with contextlib.suppress(Exception):
            if os.name == "posix" and self.subprocess.poll() is None:
                os.killpg(self.subprocess.pid, signal.SIGKILL)  # the group is its own
                self.subprocess.wait(5)  # or `close` takes it for alive, and awaits its answer
        with contextlib.suppress(Exception):
            async with asyncio.timeout(10):
                await self.close()
        self._opening.cancel()
        await asyncio.gather(self._opening, return_exceptions=True)
