"""The server as hosts run it: alone, and in the stack of deploy/ with the real nginx."""

import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import quote, urlsplit

import psutil
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from scripts.harness import ROOT, fetch, free_port, server, settle
from tests.browser.host_mock import space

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


@contextlib.contextmanager
def session(url, cookie=""):
    """Loads the page and holds its WebSocket, as a browser does. Gives the visitor's cookie."""
    with fetch(urllib.request.Request(f"{url}/", headers={"Cookie": cookie})) as page:
        cookie = replica_cookie(page.headers.get_all("Set-Cookie", [])) or cookie
    address = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
    with connect(address, additional_headers={"Cookie": cookie}, proxy=None) as held:
        yield replica_cookie(held.response.headers.get_all("Set-Cookie"))


def replica_cookie(headers):
    return next((each.split(";")[0] for each in headers if each.startswith("odds_replica=")), "")


def answer(url, target, cookie):
    """The status and the Location for a request line that is sent as it stands."""
    with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as line:
        line.sendall(f"GET {target} HTTP/1.1\r\nHost: odds\r\nCookie: {cookie}\r\n\r\n".encode())
        head = line.makefile("rb")
        code, lines = int(head.readline().split()[1]), iter(head.readline, b"\r\n")
        headers = dict(each.decode().strip().lower().split(": ", 1) for each in lines)
        return code, headers.get("location")


def await_visitors(url, count):
    """Until nginx has closed its end for all who have left."""
    port, still_open = urlsplit(url).port, (psutil.CONN_ESTABLISHED, psutil.CONN_CLOSE_WAIT)
    for _ in range(300):
        ends = [each for each in psutil.net_connections("tcp4") if each.laddr.port == port]
        if sum(each.status in still_open for each in ends) == count:
            return
        time.sleep(0.05)
    raise AssertionError(f"nginx does not have {count} visitors: {ends}")


def test_new_visitors_go_where_the_fewest_are_staying(stack):
    url = stack[0]
    with contextlib.ExitStack() as visitors:
        staying = []
        for _ in range(6):
            staying.append(visitors.enter_context(session(url)))
            with session(url):  # taking turns would send all who stay to one replica
                pass
            await_visitors(url, len(staying))
    assert sorted(map(staying.count, set(staying))) == [3, 3]


@pytest.mark.parametrize(("letter", "count"), [("x", 5000), ("x", 29_000), ("|", 29_000)])
def test_a_long_link_with_a_final_slash_is_redirected(stack, letter, count):
    title = letter * count
    code, location = answer(stack[0], f"/odds/risk/?title={title}", "")
    assert (code, location) == (301, f"/odds/risk?title={quote(title)}".lower())


def test_a_request_that_fails_moves_nobody(stack):
    url = stack[0]
    with session(url) as cookie:
        # No page has this address, so nginx keeps no room for so long a redirect.
        assert answer(url, f"/odds/static/js/?{'x' * 29_000}", cookie)[0] == 502
    with session(url, cookie) as after:
        assert after == cookie


def health_check(url, prefix):
    """The exit code of the Dockerfile's own command."""
    check = re.search(r"HEALTHCHECK .*\s+CMD (.*)", (ROOT / "deploy/Dockerfile").read_text())
    settings = {"PORT": str(urlsplit(url).port), "PREFIX": prefix}
    return subprocess.run([sys.executable, *json.loads(check[1])[1:]], env=settings).returncode


def test_serve_heeds_streamlit_s_variables():
    settings = {"STREAMLIT_SERVER_BASE_URL_PATH": "games", "STREAMLIT_SERVER_ADDRESS": "localhost"}
    with server(settings=settings, prefix="/games") as running:
        assert "http://localhost:" in running.log()
        assert [health_check(running.url, each) for each in ("games", "/games/", "")] == [0, 0, 1]


def test_the_image_s_health_check_needs_no_prefix(site):
    assert [health_check(site.url, each) for each in ("", "/")] == [0, 0]


@pytest.mark.parametrize(("length", "code"), [(29_000, b"200"), (70_000, b"400")])
def test_a_long_link_may_arrive_in_packets(site, length, code):
    request = f"GET /risk?title={'x' * length} HTTP/1.1\r\nHost: odds\r\n\r\n".encode()
    with socket.create_connection(("127.0.0.1", urlsplit(site.url).port)) as line:
        line.sendall(request[:20_000])
        fetch(f"{site.url}/_stcore/health").close()  # by now the server has read that much
        line.sendall(request[20_000:])
        assert line.makefile("rb").readline().split()[1] == code


def test_every_upload_works_in_a_frame_on_another_site(browser, site):
    with space(site.url) as outer, contextlib.closing(browser.new_context()) as visitor:
        page = visitor.new_page()
        page.goto(outer)
        app = page.frames[1]

        def press(name, role):
            app.get_by_role(role, name=name).locator("visible=true").first.click()
            settle(app)

        def upload(place, content, outcome):
            file = {"name": "mine", "mimeType": "text/plain", "buffer": content}
            place.set_input_files(file)
            expect(app.get_by_text(outcome).locator("visible=true").first).to_be_visible()
            settle(app)

        settle(app)
        press("Retry cost", "link")
        press("Save and share", "button")
        opener = app.get_by_label("Open a saved design")
        upload(opener, b" " * 2_000_000, "mine: This file is too large")
        upload(opener, b'{"game": "retry-cost", "title": "Framed"}', "Framed")
        page.keyboard.press("Escape")
        press("Actions", "tab")
        upload(app.locator("input[type=file]"), ACTIONS % b"Dig", "Dig: mean cost of rolling")
        press("Check", "tab")
        press("Playtests", "radio")
        upload(app.get_by_label("Or upload a log"), b"game,result\n1,success\n", "Remove the log")

    # Streamlit's own route is still guarded against requests that another site has forged.
    assert status(f"{site.url}/_stcore/upload_file/a/b", method="PUT", data=b"x") == 403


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

    screen.hold("Wound cost", 2)
    screen.sees("each wound costs 2 pawns")
    screen.let_go()
    upload_and_download("Dig")
    first, link = replica(), screen.link
    with screen.page.expect_websocket():
        os.kill(int((folder / f"replica-{first}.pid").read_text()), signal.SIGKILL)
    screen.page.wait_for_selector("[data-test-connection-state=CONNECTED]")
    settle(screen.page)
    await_replica(first)  # it is restarted, and must not draw the visitor back
    assert (screen.link, replica() != first) == (link, True)
    screen.slide("Wound cost", 1)
    screen.sees("each wound costs 2.25 pawns")
    assert screen.link == link | {"wound_cost": ["2.25"]}
    upload_and_download("Fly")


def test_long_links_large_uploads_and_floods_are_turned_away(stack):
    url = stack[0]
    assert status(f"{url}/risk?title={'x' * 29_000}") == 200
    assert status(f"{url}/risk?title={'x' * 100_000}") in (400, 414)
    upload = f"{url}/_stcore/upload_file/a/b"
    assert status(upload, method="PUT", headers={"Content-Length": "50000000"}) == 413
    assert 429 in [status(upload, method="PUT", data=b"x") for _ in range(60)]
