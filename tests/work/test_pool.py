import contextlib
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from solvers.core.errors import TooLarge
from tabletop_odds import DiceRace, Risk, solve
from tabletop_odds.work import results
from tabletop_odds.work.pool import Pool
from tabletop_odds.work.queueing import Busy
from tests.work import jobs


class Overtaken(Exception):
    pass


@pytest.fixture
def pool():
    with contextlib.closing(Pool(workers=1, waiting=0)) as pool:
        yield pool


def worker_of(pool):
    return pickle.loads(pool.run(jobs.process_id))


def test_a_full_queue_says_busy_and_unwanted_work_is_stopped(pool):
    first, started, overtaken = worker_of(pool), threading.Event(), threading.Event()

    def progress(done):
        if done == 0.5:
            started.set()
        if overtaken.is_set():
            raise Overtaken

    with ThreadPoolExecutor() as visitors:
        running = visitors.submit(pool.run, jobs.endless, progress=progress)
        try:
            assert started.wait(50)
            with pytest.raises(Busy, match="busy, try again"):
                worker_of(pool)
        finally:
            overtaken.set()
        assert isinstance(running.exception(), Overtaken)
    assert worker_of(pool) != first


def test_work_is_stopped_at_the_deadline():
    with (
        contextlib.closing(Pool(1, deadline=0.5)) as pool,
        pytest.raises(Busy, match=r"limit of 0\.5 seconds"),
    ):
        pool.run(jobs.endless)


def test_a_worker_that_dies_is_replaced(pool):
    first = worker_of(pool)
    with pytest.raises(Busy, match="cut short"):
        pool.run(jobs.die)
    assert worker_of(pool) != first


def test_a_refusal_reaches_the_visitor_and_a_fault_reaches_the_log(pool):
    first = worker_of(pool)
    with pytest.raises(TooLarge):
        pool.run(jobs.refuse)
    with pytest.raises(RuntimeError, match="in crash"):
        pool.run(jobs.crash)
    assert worker_of(pool) == first


def test_heavy_work_goes_to_a_worker_once_and_light_work_never(monkeypatch):
    asked, run = [], results.POOL.run
    monkeypatch.setattr(results.POOL, "run", lambda *a, **k: asked.append(a) or run(*a, **k))
    heavy, light = Risk(attackers=431, defenders=430), Risk(attackers=4, defenders=17)
    for rules in (heavy, light, heavy):
        assert results.SharedResult(rules).figures["conquest"] == pytest.approx(
            solve(rules).figures["conquest"]
        )
    assert [arguments[1] for arguments in asked] == [heavy]


def test_the_cache_is_bounded_in_bytes(monkeypatch):
    small = type(results.CACHE)(30_000, results.CACHE.getsizeof)
    monkeypatch.setattr(results, "CACHE", small)
    for target in range(1, 40):
        assert len(results.SharedResult(DiceRace(target=target)).tables["rounds"]) == 10
    assert 0 < sum(map(len, small.values())) < 30_000
    assert len(small) < 15
