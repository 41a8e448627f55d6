"""The route that sends files."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

import pytest
import streamlit as st
from starlette.requests import Request

from solvers.core.errors import TooLarge
from tabletop_odds import Risk
from tabletop_odds.files.design import Design
from tabletop_odds.ui import downloads
from tabletop_odds.ui.connection import connection_of
from tabletop_odds.ui.downloads import Download, download_buttons, download_routes
from tabletop_odds.ui.editor import Editor
from tabletop_odds.work.queueing import QueueLimit


@pytest.fixture(autouse=True)
def no_page(monkeypatch):
    monkeypatch.setattr(downloads, "mount", lambda *_: None)
    monkeypatch.setattr(st, "session_state", {})


def offering(**makers):
    editor = Editor(Design(Risk(), "Осада"))
    download_buttons(editor, *(Download(label, "aid", "pdf", makers[label]) for label in makers))
    return connection_of(editor).token


async def get(token, label):
    request = Request({"type": "http", "path_params": {"token": token, "label": label}})
    return await asyncio.wait_for(download_routes()[0].endpoint(request), 30)


def test_stalled_exports_hold_up_neither_other_files_nor_the_answer_that_it_is_busy():
    queue, waiting, finish = QueueLimit(10), threading.Semaphore(0), threading.Event()

    def stalled():
        with queue.joined():
            waiting.release()
            finish.wait(30)
            return b"slow"

    async def visit():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(6))
        token = offering(slow=stalled, quick=lambda: b"quick")
        slow = [asyncio.create_task(get(token, "slow")) for _ in range(10)]
        for _ in slow:
            assert await asyncio.to_thread(waiting.acquire, timeout=10)
        quick, busy = await get(token, "quick"), await get(token, "slow")
        assert (quick.body, busy.status_code, b"busy" in busy.body) == (b"quick", 503, True)
        assert not any(each.done() for each in slow)
        finish.set()
        assert [each.body for each in await asyncio.gather(*slow)] == [b"slow"] * 10

    asyncio.run(visit())


def test_a_file_is_named_after_its_design_and_a_refusal_says_why():
    def refused():
        raise TooLarge("Lower the attackers.")

    token = offering(fine=lambda: b"%PDF", large=refused)
    fine, large = (asyncio.run(get(token, label)) for label in ("fine", "large"))
    assert unquote(fine.headers["Content-Disposition"]).endswith("''risk-Осада-aid.pdf")
    assert (large.status_code, large.body) == (422, b"Lower the attackers.")


def test_nothing_is_kept_for_a_visitor_who_has_gone():
    token = offering(fine=lambda: b"%PDF")
    assert asyncio.run(get(token, "other")).status_code == 404
    st.session_state.clear()
    assert asyncio.run(get(token, "fine")).status_code == 404
