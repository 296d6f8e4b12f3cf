import threading

import pytest

from essgui.data.progress import RIGHT_OF_WAY
from essgui.workspace.jobs import JobRunner


@pytest.fixture
def jobs():
    runner = JobRunner()
    yield runner
    assert runner.close()


def until_stopped(progress):
    progress.stop.wait(30)
    progress.check()


def test_results_arrive_in_order_on_the_main_thread(jobs):
    heard = []

    def work(progress):
        progress.partial("half")
        return "whole"

    def hear(value):
        heard.append((value, threading.current_thread() is threading.main_thread()))

    jobs.start("a", "A", work, hear, on_partial=hear, on_end=lambda: hear("end"))
    jobs.wait()
    assert heard == [("half", True), ("whole", True), ("end", True)]


def test_a_result_already_posted_is_dropped_once_its_job_is_replaced(jobs):
    heard, posted = [], threading.Event()
    jobs.wake = posted.set
    jobs.start("a", "A", lambda _: "stale", heard.append)
    assert posted.wait(30)
    jobs.start("a", "A", lambda _: "fresh", heard.append)
    jobs.wait()
    assert heard == ["fresh"]


def test_cancelling_ends_the_thread_and_reports_only_the_end(jobs):
    heard = []
    jobs.start("a", "A", until_stopped, heard.append, on_end=lambda: heard.append("end"))
    jobs.cancel("a")
    assert jobs.close(timeout=10)
    assert not jobs.deliver()
    assert heard == ["end"]


def test_a_change_of_dataset_spares_a_job_that_is_not_tied_to_it(jobs):
    jobs.start("score", "A", until_stopped, print)
    jobs.start("save", "B", until_stopped, print, tied=False)
    jobs.cancel_tied()
    assert list(jobs.running) == ["save"]


def test_an_error_reaches_the_failed_signal(jobs):
    errors = []
    jobs.failed.connect(errors.append)
    jobs.start("a", "A", lambda _: 1 / 0, print)
    jobs.wait()
    assert [type(error) for error in errors] == [ZeroDivisionError]


def test_a_worker_waits_at_its_check_while_the_main_thread_has_right_of_way(jobs, monkeypatch):
    monkeypatch.setattr(RIGHT_OF_WAY, "LONGEST", 60)
    passed = threading.Event()
    with RIGHT_OF_WAY:
        jobs.start("a", "A", lambda progress: (progress.check(), passed.set()), print)
        assert not passed.wait(0.05)
    assert passed.wait(30)
