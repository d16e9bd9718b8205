"""Heartbeats are checked in batches, so that a few queries answer hundreds of sockets."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextvars import Context
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from accounts.live.threads import write

REST_SECONDS = 0.5  # between two rounds
BATCH_SIZE = 250  # moves wait while a batch is checked
# When many sockets fail at once, news is probably just late, and their reading the database would
# delay it more. So each round tells only a few that they failed, and checks the rest again.
MAX_FAILURES_A_ROUND = 5
MAX_RETRY_SECONDS = 2.5  # a page gives its socket four seconds to answer

Verify = Callable[[list[Any]], list[bool]]


class Check(NamedTuple):
    """A fact that a socket relies on, and the function that verifies many such facts at once."""

    verify: Verify
    fact: Any


class _Heartbeat(NamedTuple):
    checks: Sequence[Check]
    passed: asyncio.Future[bool]
    since: float


class _Batcher:
    def __init__(self) -> None:
        self.waiting: list[_Heartbeat] = []
        self.task: asyncio.Task[None] | None = None

    async def run(self) -> None:
        while self.waiting:
            due, self.waiting, failed = self.waiting, [], []
            for start in range(0, len(due), BATCH_SIZE):
                failed += await _check_batch(due[start : start + BATCH_SIZE])
            for rank, beat in enumerate(failed):
                may_wait = time.monotonic() - beat.since < MAX_RETRY_SECONDS
                if rank >= MAX_FAILURES_A_ROUND and may_wait:
                    self.waiting.append(beat)
                elif not beat.passed.done():
                    beat.passed.set_result(False)
            await asyncio.sleep(REST_SECONDS)


async def _check_batch(batch: list[_Heartbeat]) -> list[_Heartbeat]:
    """Answers those that pass, and returns the others."""
    try:
        results = await write(_results, [beat.checks for beat in batch])
    except Exception:  # each socket then reads for itself, and meets the cause
        return batch
    for beat, passed in zip(batch, results, strict=True):
        if passed and not beat.passed.done():
            beat.passed.set_result(True)
    return [beat for beat in batch if not beat.passed.done()]


_batchers = WeakKeyDictionary[asyncio.AbstractEventLoop, _Batcher]()


async def all_pass(checks: Sequence[Check]) -> bool:
    loop = asyncio.get_running_loop()
    batcher, passed = _batchers.setdefault(loop, _Batcher()), loop.create_future()
    batcher.waiting.append(_Heartbeat(checks, passed, time.monotonic()))
    if not batcher.task or batcher.task.done():
        batcher.task = loop.create_task(batcher.run(), context=Context())
    return bool(await passed)


def _results(sockets: list[Sequence[Check]]) -> list[bool]:
    by_function = defaultdict[Verify, list[tuple[int, Any]]](list)
    for number, checks in enumerate(sockets):
        for verify, fact in checks:
            by_function[verify].append((number, fact))
    results = [True] * len(sockets)
    for verify, facts in by_function.items():
        # Skips those that have failed: someone who has logged out must not be noted as present.
        facts = [(number, fact) for number, fact in facts if results[number]]
        for (number, _), passed in zip(facts, verify([fact for _, fact in facts]), strict=True):
            results[number] = passed
    return results
