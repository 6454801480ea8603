import threading

import pytest

from samehand.errors import InputError
from samehand_app.window.controllers.worker import Worker
from tests.patience import PATIENCE


@pytest.fixture
def worker(qapp):
    worker = Worker()
    yield worker
    worker.close()


def endless(started):
    def job(progress):
        started.set()
        while True:
            progress("Waiting", 0, 1)
            threading.Event().wait(0.002)

    return job


def test_jobs_run_off_the_windows_thread_and_answer_on_it(worker, qtbot):
    seen = []
    worker.submit("a", lambda _: threading.get_ident(), lambda ran: seen.extend([ran, threading.get_ident()]))
    qtbot.waitUntil(lambda: bool(seen))
    assert seen[0] != threading.get_ident() == seen[1]


def test_a_result_that_is_ready_but_superseded_never_appears(worker, qtbot):
    seen, passed = [], threading.Event()
    worker.submit("a", lambda _: "old", seen.append)
    worker.submit("b", lambda _: passed.set(), lambda _: None)
    assert passed.wait(PATIENCE)
    worker.submit("a", lambda _: "new", seen.append)
    qtbot.waitUntil(lambda: not worker.topics)
    assert seen == ["new"]


def test_cancelling_stops_a_running_job_without_an_answer(worker, qtbot):
    seen, started = [], threading.Event()
    worker.submit("a", endless(started), seen.append, seen.append)
    assert started.wait(PATIENCE)
    worker.cancel("a")
    worker.submit("b", lambda _: "next", seen.append)
    qtbot.waitUntil(lambda: not worker.topics)
    assert seen == ["next"]


def test_a_background_job_gives_way_and_starts_again(worker, qtbot):
    seen, started = [], threading.Event()
    worker.submit("slow", endless(started), seen.append, background=True)
    assert started.wait(PATIENCE)
    worker.submit("urgent", lambda _: started.clear(), seen.append)
    qtbot.waitUntil(lambda: seen == [None] and started.is_set())
    assert worker.topics == ("slow",)


def test_a_failure_becomes_a_message_and_the_worker_goes_on(worker, qtbot):
    def refuse(_):
        raise InputError("a.png: the file is empty")

    seen = []
    worker.failed.connect(seen.append)
    worker.submit("a", refuse, seen.append)
    worker.submit("b", lambda _: 1 / 0, seen.append)
    qtbot.waitUntil(lambda: len(seen) == 2)
    assert seen[0] == "a.png: the file is empty"
    assert "ZeroDivisionError" in seen[1]


def test_closing_finishes_a_vital_job_and_drops_the_others(worker):
    ran, started = [], threading.Event()
    worker.submit("slow", endless(started), ran.append)
    assert started.wait(PATIENCE)
    worker.submit("other", lambda _: ran.append("other"), ran.append)
    worker.submit("save", lambda _: ran.append("save"), ran.append, vital=True)
    worker.close()
    assert ran == ["save"]
