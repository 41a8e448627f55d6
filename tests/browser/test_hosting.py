"""The stack in deploy/, with the real nginx."""

import contextlib
import os
import signal
import socket
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from scripts.harness import ROOT, fetch, free_port, server, settle

ACTIONS = b"action,success,wound,adventure\n%s,1/2,1/2,0\n"


def two_free_ports():
    while True:
        first = free_port()
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", first + 1)):
            return first


def await_replica(port):
    for _ in range(300):
        with contextlib.suppress(OSError):
            return fetch(f"http://127.0.0.1:{port}/odds/_stcore/health").close()
        time.sleep(0.2)
    raise AssertionError(f"The replica on port {port} is not up")


@pytest.fixture(scope="module")
def stack():
    first, path = two_free_ports(), f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:  # nginx's workers cannot enter pytest's own
        start = [
            str(ROOT / "deploy/start.sh"),
            "--folder",
            folder,
            "--first-replica-port",
            str(first),
            "--port",
        ]
        with server(start, settings={"PATH": path}, prefix="/odds") as running:
            for port in (first, first + 1):
                await_replica(port)
            yield running.url, Path(folder)


def status(url, **request):
    try:
        return fetch(urllib.request.Request(url, **request)).status
    except urllib.error.HTTPError as error:
        return error.code


def test_a_visitor_carries_on_when_their_replica_is_killed(visit, stack):
    url, folder = stack
    screen = visit(f"{url}/retry-cost?title=Mine&tab=actions")

    def replica():
        return next(
            each["value"]
            for each in screen.page.context.cookies()
            if each["name"] == "odds_replica"
        )

    def upload_and_download(name):
        screen.upload("actions.csv", ACTIONS % name.encode())
        screen.sees(f"{name}: mean cost of rolling")
        assert name.encode() in screen.download("Download as CSV")[1]

    screen.slide("Wound cost", 4)
    upload_and_download("Dig")
    first, link = replica(), screen.link
    with screen.page.expect_websocket():
        os.kill(int((folder / f"replica-{first}.pid").read_text()), signal.SIGKILL)
    screen.page.wait_for_selector("[data-test-connection-state=CONNECTED]")
    settle(screen.page)
    await_replica(first)  # it is restarted, and must not draw the visitor back
    assert (screen.link, replica() != first) == (link, True)
    screen.slide("Wound cost", 1)
    screen.sees("a wound costs 2.25 pawns")
    assert screen.link == link | {"wound_cost": ["2.25"]}
    upload_and_download("Fly")


def test_long_links_large_uploads_and_floods_are_turned_away(stack):
    url = stack[0]
    assert status(f"{url}/risk?title={'x' * 29_000}") == 200
    assert status(f"{url}/risk?title={'x' * 100_000}") in (400, 414)
    upload = f"{url}/_stcore/upload_file/a/b"
    assert status(upload, method="PUT", headers={"Content-Length": "50000000"}) == 413
    assert 429 in [status(upload, method="PUT", data=b"x") for _ in range(60)]
