"""Heartbeats, taken together: a few queries tell hundreds of sockets that nothing has changed."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextvars import Context
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from accounts.writers import write

REST_SECONDS = 0.5
MOST_AT_ONCE = 250  # moves wait meanwhile


class Belief(NamedTuple):
    """Something that a socket holds true, and the function that tells which of many still are."""

    check: Callable[[list[Any]], list[bool]]
    fact: Any


class _Roll:
    def __init__(self) -> None:
        self.waiting: list[tuple[Sequence[Belief], asyncio.Future[bool]]] = []
        self.calling: asyncio.Task[None] | None = None

    async def call(self) -> None:
        while self.waiting:
            called, self.waiting = self.waiting[:MOST_AT_ONCE], self.waiting[MOST_AT_ONCE:]
            late = bool(self.waiting)
            try:
                verdicts = await write(_verdicts, [beliefs for beliefs, _ in called])
            except Exception:  # each socket then looks for itself, and meets the cause
                verdicts = [False] * len(called)
            for (_, answer), verdict in zip(called, verdicts, strict=True):
                if not answer.done():
                    answer.set_result(verdict)
            if not late:
                await asyncio.sleep(REST_SECONDS)


_rolls = WeakKeyDictionary[asyncio.AbstractEventLoop, _Roll]()


async def still_hold(beliefs: Sequence[Belief]) -> bool:
    loop = asyncio.get_running_loop()
    roll, answer = _rolls.setdefault(loop, _Roll()), loop.create_future()
    roll.waiting.append((beliefs, answer))
    if not roll.calling or roll.calling.done():
        roll.calling = loop.create_task(roll.call(), context=Context())
    return bool(await answer)


def _verdicts(sockets: list[Sequence[Belief]]) -> list[bool]:
    by_check = defaultdict[Callable[[list[Any]], list[bool]], list[tuple[int, Any]]](list)
    for number, beliefs in enumerate(sockets):
        for check, fact in beliefs:
            by_check[check].append((number, fact))
    verdicts = [True] * len(sockets)
    for check, claims in by_check.items():
        # Not those already doubted: someone who has logged out must not be noted as present.
        claims = [(number, fact) for number, fact in claims if verdicts[number]]
        for (number, _), holds in zip(claims, check([fact for _, fact in claims]), strict=True):
            verdicts[number] = holds
    return verdicts
