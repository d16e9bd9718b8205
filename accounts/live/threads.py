"""The threads on which a web process reads and writes the database, and the queue before them.

Python runs one thread at a time, so a hundred at once would only make each as slow as the last.
"""

import asyncio
import heapq
import time
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.utils import translation

Answer = TypeVar("Answer")

AT_ONCE = 1 if connection.vendor == "sqlite" else 2  # one can run while another awaits its answer
# A job that lasts this long is waiting for something, such as a lock or another process. It no
# longer counts in AT_ONCE, so that it holds up nobody.
SLOW_SECONDS = 0.25
MAX_THREADS = 14  # with the writers, within PostgreSQL's pool
KEPT_FOR_PLAY = 3  # of those threads, for moves and sockets
# Added to a job's delay for each one that the same browser already has in the queue.
SECONDS_A_REPEAT = 0.25
# A page that began while a move is being written would slow it, and whoever has the lock before it.
SECONDS_BEHIND_WRITES = 0.5  # the longest that it waits for that


class Priority(float, Enum):
    """For how many seconds a job lets later moves pass. So none waits for ever."""

    MOVE = 0
    ANSWER = 0.5
    SOCKET = 1
    PAGE = 60
    REFRESH = 75


def write(action: Callable[..., Answer], *arguments: Any) -> "asyncio.Future[Answer]":
    """For a socket's moves, answers and heartbeats, which have their own threads and no queue."""
    queue, writing = _queue(), _start(_writers(), action, arguments)
    queue.writing += 1
    writing.add_done_callback(lambda done: queue.end_write())
    return writing


async def run(
    priority: Priority, action: Callable[..., Answer], *arguments: Any, client: Hashable = None
) -> Answer:
    """Runs `action` on a thread when its turn comes. Cancelled before that, it never runs."""
    queue = _queue()
    job = queue.add(priority, client)
    try:
        await job.turn
    except asyncio.CancelledError:
        queue.end(job)
        raise
    running = _start(_readers(), action, arguments)
    running.add_done_callback(lambda done: queue.end(job))
    return await asyncio.shield(running)  # a thread cannot be stopped, so it keeps its place


def longest_wait() -> float:
    """In seconds, of those whom a person is waiting for. One browser's flood does not count."""
    now = time.monotonic()
    jobs = (job for heap in _queue().waiting for job in heap if not job.turn.done())
    return max((now - job.since for job in jobs if job.priority != Priority.REFRESH), default=0)


@dataclass(order=True, slots=True)
class _Job:
    due: float
    since: float = field(compare=False)
    priority: Priority = field(compare=False)
    client: Hashable = field(compare=False)
    turn: asyncio.Future[None] = field(compare=False)
    started: bool = field(compare=False, default=False)
    quick: asyncio.TimerHandle | None = field(compare=False, default=None)  # until it is slow


class _Queue:
    def __init__(self) -> None:
        self.waiting: tuple[list[_Job], list[_Job]] = ([], [])  # play, and the rest
        self.running = self.quick = self.writing = 0
        self.jobs_of = Counter[Hashable]()

    def add(self, priority: Priority, client: Hashable) -> _Job:
        since = time.monotonic() + (self.jobs_of[client] * SECONDS_A_REPEAT if client else 0)
        self.jobs_of[client] += 1
        turn = asyncio.get_running_loop().create_future()
        job = _Job(since + priority, since, priority, client, turn)
        heapq.heappush(self.waiting[priority > Priority.SOCKET], job)
        self._start_next()
        if self.writing and not job.started:  # which may be waiting long for a lock
            turn.get_loop().call_later(SECONDS_BEHIND_WRITES + 0.01, self._start_next)
        return job

    def end(self, job: _Job) -> None:
        self.jobs_of[job.client] -= 1
        if not self.jobs_of[job.client]:
            del self.jobs_of[job.client]
        self.running -= job.started
        self._stop_counting(job)

    def end_write(self) -> None:
        self.writing -= 1
        self._start_next()

    def _stop_counting(self, job: _Job) -> None:
        if job.quick:
            job.quick.cancel()
            job.quick, self.quick = None, self.quick - 1
        self._start_next()

    def _start_next(self) -> None:
        while self.quick < AT_ONCE and self.running < MAX_THREADS:
            heaps = self.waiting[: 2 if self._has_room_for_pages() else 1]
            if not any(heaps):
                return
            job = heapq.heappop(min(filter(None, heaps), key=lambda heap: heap[0]))
            if not job.turn.cancelled():
                job.quick = job.turn.get_loop().call_later(SLOW_SECONDS, self._stop_counting, job)
                job.started, self.running, self.quick = True, self.running + 1, self.quick + 1
                job.turn.set_result(None)

    def _has_room_for_pages(self) -> bool:
        pages = self.waiting[1]
        if self.writing and pages and time.monotonic() - pages[0].since < SECONDS_BEHIND_WRITES:
            return False
        return self.running < MAX_THREADS - KEPT_FOR_PLAY


_queues = WeakKeyDictionary[asyncio.AbstractEventLoop, _Queue]()


def _queue() -> _Queue:
    loop = asyncio.get_running_loop()
    return _queues.get(loop) or _queues.setdefault(loop, _Queue())


@cache
def _readers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(MAX_THREADS, "reader")


@cache
def _writers() -> ThreadPoolExecutor:
    # SQLite's writers do not queue: they sleep and try again. So there, one thread is the queue.
    return ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "writer")


def _start(
    threads: ThreadPoolExecutor, action: Callable[..., Answer], arguments: tuple[Any, ...]
) -> "asyncio.Future[Answer]":
    """In a new context, so that no job inherits another's, and in the caller's language."""
    loop, language = asyncio.get_running_loop(), translation.get_language()
    return loop.run_in_executor(threads, Context().run, _call, language, action, arguments)


def _call(language: str, action: Callable[..., Answer], arguments: tuple[Any, ...]) -> Answer:
    translation.activate(language)
    try:
        return action(*arguments)
    finally:
        connections[DEFAULT_DB_ALIAS].close_if_unusable_or_obsolete()  # or back to its pool
