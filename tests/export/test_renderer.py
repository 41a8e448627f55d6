"""The browser is ended, and the cause is named, however it fails."""

import contextlib
import os
import pickle
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from solvers.core.errors import Refused
from tabletop_odds import settings
from tabletop_odds.export.browser import find_browser
from tabletop_odds.export.budget import within_budget
from tabletop_odds.export.renderer import Renderer
from tabletop_odds.work.memory import megabytes_in_use
from tabletop_odds.work.queueing import Busy, Overdue
from tabletop_odds.work.workers import Workers
from tests.work import jobs

CHART = {
    "data": [{"type": "bar", "y": [1, 2]}],
    "layout": {"width": 200, "height": 100, "title": {"text": "Hi"}},
}
HOLDS_300_MEGABYTES = "exec python3 -c 'import time; held = b\"x\" * 300_000_000; time.sleep(100)'"


def draw(renderer):
    return renderer.images([CHART], "svg")[0]


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Makes a shell script the browser."""

    def use(script):
        path = tmp_path / "browser"
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        monkeypatch.setenv(settings.BROWSER, str(path))

    return use


@pytest.mark.parametrize("name", ["microsoft-edge", "brave-browser"])
def test_a_browser_of_chrome_s_kin_is_found(name, tmp_path, monkeypatch):
    (tmp_path / name).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(settings.BROWSER, raising=False)
    is_usable = os.access
    monkeypatch.setattr(  # as if this machine had no other browser
        os, "access", lambda path, mode: str(tmp_path) in str(path) and is_usable(path, mode)
    )
    assert find_browser() == str(tmp_path / name)


def have_ended(processes):
    def is_alive(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    for _ in range(100):
        if not any(map(is_alive, processes)):
            return True
        time.sleep(0.1)
    return False


def test_the_deadline_holds_while_the_browser_starts_and_leaves_no_process(stand_in):
    stand_in("exec sleep 100")
    renderer = Renderer(deadline=1.5)
    with ThreadPoolExecutor() as visitors:
        drawing = visitors.submit(draw, renderer)
        while not renderer.process:
            time.sleep(0.01)
        group = psutil.Process(renderer.process.pid)
        started = {group}
        while not drawing.done():
            with contextlib.suppress(psutil.NoSuchProcess):
                started.update(group.children(recursive=True))
            time.sleep(0.05)
        with pytest.raises(Busy, match=r"limit of 1\.5 seconds"):
            drawing.result()
    assert have_ended(started)


def test_a_browser_with_no_sandbox_says_so_to_the_visitor_and_in_the_log(stand_in, caplog):
    stand_in("echo '[1:1:FATAL:zygote_host_impl_linux.cc:128] No usable sandbox!' >&2; exit 1")
    with pytest.raises(Refused, match=r"cannot start its sandbox.*chromium-sandbox"):
        draw(Renderer())
    assert "No usable sandbox!" in caplog.text


def test_any_other_failure_leaves_the_browser_s_words_in_the_log(stand_in, caplog):
    stand_in("echo 'libnss3.so: cannot open shared object file' >&2; exit 127")
    with pytest.raises(Refused, match="the log has the cause"):
        draw(Renderer())
    assert "libnss3.so" in caplog.text


@pytest.mark.parametrize("cause", ["a crash", "memory"])
def test_work_that_is_cut_short_is_done_again_in_a_new_browser(cause):
    with contextlib.closing(Renderer()) as renderer:
        assert b"Hi" in draw(renderer)
        first = psutil.Process(renderer.process.pid).children(recursive=True)
        tabs = [each for each in first if "--type=renderer" in " ".join(each.cmdline())]
        for tab in tabs:
            tab.suspend()
        with ThreadPoolExecutor() as visitors:
            drawing = visitors.submit(draw, renderer)
            while not renderer.is_drawing and not drawing.done():
                time.sleep(0.01)
            if cause == "memory":
                assert renderer.end_for_memory()
            else:
                for tab in tabs:
                    tab.kill()
            assert b"Hi" in drawing.result()  # unnoticed, it would be stopped at the deadline
        assert have_ended(first)


def test_short_of_memory_idle_workers_are_ended_and_then_the_export_is_refused(stand_in):
    stand_in(HOLDS_300_MEGABYTES)
    renderer, workers = Renderer(), Workers(1)
    idle = psutil.Process(pickle.loads(workers.run(jobs.process_id)))
    with (
        within_budget(megabytes_in_use() + 250, workers, renderer),
        pytest.raises(Busy, match="near its limit"),
    ):
        draw(renderer)
    assert (idle.is_running(), renderer.process) == (False, None)


def test_an_export_may_use_the_room_that_is_kept_for_workers_while_none_is_at_work(
    stand_in, tmp_path
):
    stand_in(HOLDS_300_MEGABYTES)
    spare = 80
    log, release = tmp_path / "log", tmp_path / "release"
    with contextlib.closing(Workers(1)) as workers, ThreadPoolExecutor() as visitors:
        renderer = Renderer(deadline=3)
        with (
            within_budget(megabytes_in_use() + 300 + spare, workers, renderer),
            pytest.raises(Overdue),  # the stand-in never answers
        ):
            draw(renderer)

        job = visitors.submit(workers.run, jobs.hold_memory, 0, log, release)
        while not log.exists() and not job.done():
            time.sleep(0.01)
        renderer = Renderer()
        with (
            within_budget(megabytes_in_use() + 300 + spare, workers, renderer),
            pytest.raises(Busy, match="near its limit"),
        ):
            draw(renderer)
        release.touch()
