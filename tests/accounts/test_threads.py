"""The queue before a web process's threads."""

import asyncio
from threading import Event

import pytest
from django.utils import translation

from accounts.live import threads
from accounts.live.threads import (
    AT_ONCE,
    KEPT_FOR_PLAY,
    MAX_THREADS,
    Priority,
    longest_wait,
    run,
    write,
)

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def one_at_a_time(monkeypatch):
    monkeypatch.setattr(threads, "AT_ONCE", 1)
    monkeypatch.setattr(threads, "SLOW_SECONDS", 60)


async def blocked(count=1):
    """Holds that many threads, until the event is set."""
    go = Event()
    jobs = [asyncio.create_task(run(Priority.PAGE, go.wait, 30)) for _ in range(count)]
    await asyncio.sleep(0)
    return go, jobs


def order_of(*jobs, cancelled=()):
    """Of jobs that come in this order, behind one that is running."""
    done = []

    async def queue():
        go, _ = await blocked()
        tasks = {
            name: asyncio.create_task(run(priority, done.append, name, client=name[0]))
            for name, priority in jobs
        }
        await asyncio.sleep(0)
        for name in cancelled:
            tasks[name].cancel()
        go.set()
        await asyncio.wait(tasks.values())

    asyncio.run(queue())
    return done


def test_moves_go_first_then_answers_sockets_pages_and_what_is_drawn_again(one_at_a_time):
    jobs = [(priority.name, priority) for priority in reversed(Priority)]
    assert order_of(*jobs) == ["MOVE", "ANSWER", "SOCKET", "PAGE", "REFRESH"]


@pytest.mark.parametrize(("patience", "order"), [(60, "move page"), (0.01, "page move")])
def test_a_page_waits_for_a_move_that_is_being_written_but_not_for_long(
    monkeypatch, patience, order
):
    monkeypatch.setattr(threads, "SECONDS_BEHIND_WRITES", patience)
    done, drawn = [], Event()

    def move():
        drawn.wait(0.3 if patience > 1 else 30)
        done.append("move")

    async def both():
        await asyncio.gather(
            write(move), run(Priority.PAGE, lambda: (done.append("page"), drawn.set()))
        )

    asyncio.run(both())
    assert done == order.split()


def test_a_flood_from_one_browser_waits_behind_the_others(one_at_a_time):
    names = ["a1", "a2", "a3", "b1", "c1"]
    assert order_of(*((name, Priority.PAGE) for name in names)) == ["a1", "b1", "c1", "a2", "a3"]


def test_a_job_whose_browser_has_left_is_not_run(one_at_a_time):
    assert order_of(("a", Priority.PAGE), ("b", Priority.PAGE), cancelled="a") == ["b"]


def test_only_a_few_run_at_once(monkeypatch):
    monkeypatch.setattr(threads, "SLOW_SECONDS", 60)
    go, started = Event(), []

    async def crowd():
        def job():
            started.append(1)
            go.wait(30)

        jobs = asyncio.gather(*(run(Priority.PAGE, job) for _ in range(50)))
        while len(started) < AT_ONCE:
            await asyncio.sleep(0.01)
        await asyncio.sleep(0.05)
        seen = len(started), longest_wait() > 0
        go.set()
        await jobs
        return seen, longest_wait()

    assert asyncio.run(crowd()) == ((AT_ONCE, True), 0)
    assert len(started) == 50


def test_stuck_pages_let_others_pass_and_leave_threads_for_play(monkeypatch):
    monkeypatch.setattr(threads, "SLOW_SECONDS", 0.001)

    async def beside(stuck, priority):
        go, jobs = await blocked(stuck)
        await asyncio.sleep(0.1)
        await asyncio.wait([job := asyncio.create_task(run(priority, int))], timeout=0.5)
        passed = job.done()
        go.set()
        await asyncio.gather(job, *jobs)
        return passed

    assert asyncio.run(beside(MAX_THREADS - KEPT_FOR_PLAY - 1, Priority.PAGE))
    assert not asyncio.run(beside(2 * MAX_THREADS, Priority.PAGE))
    assert asyncio.run(beside(2 * MAX_THREADS, Priority.SOCKET))


def test_a_failure_gives_its_place_back(one_at_a_time):
    async def fail_then_work():
        with pytest.raises(ValueError, match="invalid literal"):
            await run(Priority.PAGE, int, "x")
        return await asyncio.wait_for(run(Priority.PAGE, int, "7"), 30)

    assert asyncio.run(fail_then_work()) == 7


@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_job_runs_in_its_callers_language(language):
    async def ask():
        translation.activate(language)
        get = translation.get_language
        return await write(get), await run(Priority.SOCKET, get)

    assert asyncio.run(ask()) == (language, language)
