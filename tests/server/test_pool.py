import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from snifftest import SniffTestError
from snifftest_server import limits
from snifftest_server.pool import WorkerPool


@pytest.fixture
def pool():
    with closing(WorkerPool("operator:call", 1)) as pool:
        yield pool


def code_of(pool, *call):
    with pytest.raises(SniffTestError) as caught:
        pool.run(*call)
    return caught.value.code


def test_a_job_past_its_deadline_is_killed(pool, monkeypatch):
    first = pool.run(os.getpid)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "EXTRACT_SECONDS", 0.2)
        assert code_of(pool, time.sleep, 60) == "too_complex"
    assert not psutil.pid_exists(first)
    assert pool.run(abs, -1) == 1


def test_a_worker_that_dies_costs_one_job(pool):
    with ThreadPoolExecutor(5) as callers:
        doomed = callers.submit(code_of, pool, os._exit, 1)
        others = list(callers.map(lambda number: pool.run(abs, -number), range(4)))
    assert doomed.result() == "worker_died"
    assert others == [0, 1, 2, 3]


def test_a_worker_that_dies_idle_costs_none(pool):
    worker = psutil.Process(pool.run(os.getpid))
    worker.kill()
    while worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.01)
    assert pool.run(abs, -1) == 1


def test_an_exception_keeps_the_worker_and_hides_its_message(pool):
    first = pool.run(os.getpid)
    with pytest.raises(SniffTestError) as caught:
        pool.run(int, "the reader's secret")
    assert caught.value.to_dict() == {
        "code": "unreadable",
        "message": "The page could not be read (ValueError).",
    }
    assert pool.run(os.getpid) == first


def test_a_job_that_waited_too_long_is_turned_away(pool, monkeypatch):
    monkeypatch.setattr(limits, "QUEUE_SECONDS", -1)
    assert code_of(pool, abs, 1) == "busy"
