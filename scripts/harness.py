"""A real server on loopback and real browsers, for the browser tests, benchmarks and pictures."""

import json
import os
import shutil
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
from websockets.sync.client import connect

from scripts.webdriver import PATIENCE, BidiWindow, ClassicWindow, Window
from tabletop_odds.export.browser import OFFLINE, find_browser

ROOT = Path(__file__).parents[1]
SERVE = (sys.executable, "-m", "tabletop_odds", "serve", "--no-browser", "--port")
AT_REST = Path(__file__).with_name("at_rest.js").read_text("utf-8")
_WINDOW = (1440, 1300)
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
    with (
        tempfile.NamedTemporaryFile() as output,
        _running([*command, str(port)], settings, cwd=folder, stdout=output) as process,
    ):
        running = Server(f"http://127.0.0.1:{port}{prefix}", process, output)
        _await_health(running)
        yield running


@contextmanager
def _running(
    command: Sequence[str],
    settings: Mapping[str, str] | None = None,
    stdout: IO[bytes] | int = subprocess.DEVNULL,
    **options: Any,
) -> Iterator[subprocess.Popen[bytes]]:
    options = {"stderr": stdout, "env": {**os.environ, **(settings or {})}} | options
    process = subprocess.Popen(command, stdout=stdout, **options)
    try:
        yield process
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


@contextmanager
def webkit(dark: bool = False, screenshots: bool = True) -> Iterator[Window]:
    """WebKitGTK, on a screen of its own. Its window goes no narrower than about 450 px.

    Screenshots need its compositor, which with no graphics card doubles the time of a visit.
    """
    port = free_port()
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x2600x24"]
    with (
        tempfile.TemporaryDirectory() as home,
        _running(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb,
    ):
        assert xvfb.stdout
        with xvfb.stdout:
            display = f":{int(xvfb.stdout.readline())}"
        settings = {
            "HOME": home,
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "GTK_THEME": "Adwaita:dark" if dark else "Adwaita",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "0" if screenshots else "1",
            "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
        }
        with _running(["WebKitWebDriver", f"--port={port}"], settings):
            _await_port(port)
            window = ClassicWindow(port, {"timeouts": {"script": 1000 * PATIENCE}})
            try:
                window.downloads = Path(home)
                window.resize(*_WINDOW)
                yield window
            finally:
                window.close()


@contextmanager
def firefox(dark: bool = False) -> Iterator[Window]:
    port = free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        downloads = Path(profile, "downloads")
        downloads.mkdir()
        preferences = {
            "network.dns.disabled": True,  # so that it calls on nobody
            "network.proxy.type": 0,
            "dom.ipc.processPrelaunch.enabled": False,  # spare processes slow its start
            "browser.download.alwaysOpenPanel": False,  # which would take the focus
            "browser.download.panel.shown": True,
            "browser.download.folderList": 2,  # the folder below
            "browser.download.dir": str(downloads),
            "ui.systemUsesDarkTheme": int(dark),
        }
        lines = (f'user_pref("{name}", {json.dumps(to)});\n' for name, to in preferences.items())
        Path(profile, "user.js").write_text("".join(lines))
        program = shutil.which("firefox-esr") or "firefox"
        options = ["--headless", "--profile", profile, f"--remote-debugging-port={port}"]
        with _running([program, *options], {"HOME": profile}):
            _await_port(port)
            address = f"ws://127.0.0.1:{port}/session"
            with connect(address, proxy=None, max_size=None, open_timeout=PATIENCE) as connection:
                window = BidiWindow(connection)
                window.downloads = downloads
                window.resize(*_WINDOW)
                yield window


def _await_port(port: int) -> None:
    end = time.monotonic() + PATIENCE
    while True:
        try:
            return socket.create_connection(("127.0.0.1", port)).close()
        except ConnectionRefusedError:
            if time.monotonic() > end:
                raise
            time.sleep(0.1)


def settle_window(window: Window) -> None:
    """As `settle`, for WebKit and Firefox."""
    window.wait(f"() => {{ {AT_REST} return oddsAtRest(); }}")


def settle(page: Page) -> None:
    """Waits until the server has heard all that was done, and the page has drawn its answer."""
    page.wait_for_function(
        f"""() => {{
            {AT_REST}
            return (async () => {{ while (!(await oddsAtRest())); return true; }})();
        }}""",
        timeout=90_000,
    )


def slider_of(page: Page, label: str) -> Locator:
    return page.get_by_role("group", name=label, exact=True).get_by_role("slider")
