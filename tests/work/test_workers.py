import contextlib
import pickle
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from solvers.core.errors import TooLarge
from tabletop_odds import DiceRace, Risk, solve
from tabletop_odds.export.budget import within_budget
from tabletop_odds.export.renderer import Renderer
from tabletop_odds.work import results
from tabletop_odds.work.memory import megabytes_in_use
from tabletop_odds.work.queueing import Busy, overdue
from tabletop_odds.work.workers import Workers
from tests.work import jobs


class Overtaken(Exception):
    pass


@pytest.fixture
def workers():
    with contextlib.closing(Workers(1, waiting=0)) as workers:
        yield workers


def worker_of(workers):
    return pickle.loads(workers.run(jobs.process_id))


def test_a_full_queue_says_busy_and_unwanted_work_is_stopped(workers):
    first, started, overtaken = worker_of(workers), threading.Event(), threading.Event()

    def progress(done):
        if done == 0.5:
            started.set()
        if overtaken.is_set():
            raise Overtaken

    with ThreadPoolExecutor() as visitors:
        running = visitors.submit(workers.run, jobs.endless, progress=progress)
        try:
            assert started.wait(50)
            with pytest.raises(Busy, match="busy, try again"):
                worker_of(workers)
        finally:
            overtaken.set()
        assert isinstance(running.exception(), Overtaken)
    assert worker_of(workers) != first


def test_work_is_stopped_at_the_deadline():
    with (
        contextlib.closing(Workers(1, deadline=0.5)) as workers,
        pytest.raises(Busy, match=r"limit of 0\.5 seconds"),
    ):
        workers.run(jobs.endless)


def test_a_worker_that_dies_is_replaced(workers):
    first = worker_of(workers)
    with pytest.raises(Busy, match="cut short"):
        workers.run(jobs.die)
    assert worker_of(workers) != first


def test_a_refusal_reaches_the_visitor_and_a_fault_reaches_the_log(workers):
    first = worker_of(workers)
    with pytest.raises(TooLarge):
        workers.run(jobs.refuse)
    with pytest.raises(RuntimeError, match="in crash"):
        workers.run(jobs.crash)
    assert worker_of(workers) == first


def until(is_so):
    for _ in range(1200):
        if is_so():
            return
        time.sleep(0.05)
    raise AssertionError("It never came about.")


def test_of_two_jobs_that_pass_the_budget_together_the_later_waits_and_is_done_again(tmp_path):
    first, second, release = (tmp_path / name for name in ("first", "second", "release"))
    with (
        contextlib.closing(Workers(2)) as workers,
        within_budget(megabytes_in_use() + 520, workers, Renderer()),
        ThreadPoolExecutor() as visitors,
    ):
        try:
            asked = [visitors.submit(workers.run, jobs.hold_memory, 250, first, release)]
            until(first.exists)
            asked.append(visitors.submit(workers.run, jobs.hold_memory, 250, second, release))
            until(lambda: second.exists() and second.read_text())
            until(lambda: not psutil.pid_exists(int(second.read_text())))
        finally:
            release.touch()
        assert [pickle.loads(each.result()) for each in asked] == [250_000_000] * 2
    assert [len(log.read_text().split()) for log in (first, second)] == [1, 2]


def test_heavy_work_goes_to_a_worker_once_and_light_work_never(monkeypatch):
    asked, run = [], results.WORKERS.run
    monkeypatch.setattr(results.WORKERS, "run", lambda *a, **k: asked.append(a) or run(*a, **k))
    heavy, light = Risk(attackers=431, defenders=430), Risk(attackers=4, defenders=17)
    for rules in (heavy, light, heavy):
        assert results.SharedResult(rules).figures["conquest"] == pytest.approx(
            solve(rules).figures["conquest"]
        )
    assert [arguments[1] for arguments in asked] == [heavy]


def test_a_page_waits_for_the_deadline_once_and_the_next_page_tries_again(monkeypatch):
    asked = []

    def too_slow(*arguments, **options):
        asked.append(arguments)
        raise overdue(60)

    monkeypatch.setattr(results.WORKERS, "run", too_slow)
    for pages in 1, 2:
        figures = results.SharedResult(Risk(attackers=433, defenders=430)).figures
        for name in "conquest", "attackers_left":
            with pytest.raises(Busy, match="limit of 60 seconds"):
                figures[name]
        assert len(asked) == pages


def test_the_cache_is_bounded_in_bytes(monkeypatch):
    small = type(results.CACHE)(30_000, results.CACHE.getsizeof)
    monkeypatch.setattr(results, "CACHE", small)
    for target in range(1, 40):
        assert len(results.SharedResult(DiceRace(target=target)).tables["rounds"]) == 10
    assert 0 < sum(map(len, small.values())) < 30_000
    assert len(small) < 15
