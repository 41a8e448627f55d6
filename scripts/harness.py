"""A real server on loopback and a real Chromium, for the browser tests, benchmarks and pictures."""

import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from tabletop_odds.export.browser import OFFLINE, find_browser

ROOT = Path(__file__).parents[1]
SERVE = (sys.executable, "-m", "tabletop_odds", "serve", "--no-browser", "--port")
_IDLE = (
    "body:not([data-odds-moving], [data-odds-drawing], [data-odds-unheard]) "
    "[data-testid=stApp][data-test-script-state=notRunning]"
)
_ALL_MOUNTED = """[...document.querySelectorAll(
    "[class*=st-key-odds-control], [class*=st-key-odds-summary], [class*=st-key-odds-chart]"
)].every(part => part.querySelector(".odds-control, .odds-summary, .odds-chart"))"""
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass(frozen=True)
class Server:
    url: str
    process: subprocess.Popen[bytes]
    output: IO[bytes]

    def log(self) -> str:
        return Path(self.output.name).read_text(errors="replace")


def streamlit_run(script: str | Path, *options: str) -> list[str]:
    run = [sys.executable, "-m", "streamlit", "run", str(script), "--server.headless=true"]
    return [*run, *options, "--server.port"]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def fetch(url: str | urllib.request.Request) -> Any:
    return _DIRECT.open(url, timeout=10)


@contextmanager
def server(
    command: Sequence[str] = SERVE,
    folder: Path = ROOT,
    settings: Mapping[str, str] | None = None,
    prefix: str = "",
    port: int = 0,
) -> Iterator[Server]:
    """Runs `command` with the port, or a free one, as its last word."""
    port = port or free_port()
    with tempfile.NamedTemporaryFile() as output:
        process = subprocess.Popen(
            [*command, str(port)],
            cwd=folder,
            env={**os.environ, **(settings or {})},
            stdout=output,
            stderr=output,
        )
        running = Server(f"http://127.0.0.1:{port}{prefix}", process, output)
        try:
            _await_health(running)
            yield running
        finally:
            process.terminate()
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()
                raise


def _await_health(running: Server) -> None:
    end = time.monotonic() + 90
    while running.process.poll() is None and time.monotonic() < end:
        try:
            fetch(f"{running.url}/_stcore/health").close()
            return
        except OSError:
            time.sleep(0.2)
    raise RuntimeError(f"The server did not start:\n{running.log()}")


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=OFFLINE)
        try:
            yield browser
        finally:
            browser.close()


def settle(page: Page) -> None:
    """Waits until the page has stopped redrawing."""
    page.wait_for_selector("h1", timeout=60_000)
    for _ in range(2):
        page.wait_for_timeout(300)
        page.wait_for_selector(_IDLE, timeout=90_000)
    page.wait_for_function("!document.querySelector('[data-testid=stSkeleton]')")
    page.wait_for_function(_ALL_MOUNTED)
    page.wait_for_selector(_IDLE, timeout=90_000)


def slider_of(page: Page, label: str) -> Locator:
    return page.get_by_role("group", name=label, exact=True).get_by_role("slider")
