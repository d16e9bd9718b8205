"""Heartbeats, taken together: a few queries tell hundreds of sockets that nothing has changed."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextvars import Context
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from accounts.live.threads import write

REST_SECONDS = 0.5
MOST_AT_ONCE = 250  # moves wait meanwhile
# When many seem behind, it is mostly that news is slow, and all of them looking would slow it more.
# So only a few are told at each call, and the rest are checked again.
MOST_DOUBTED = 5
LONGEST_DOUBT = 2.5  # a page gives its socket four seconds to answer


class Check(NamedTuple):
    """Something that a socket holds true, and the function that tells which of many still are."""

    check: Callable[[list[Any]], list[bool]]
    fact: Any


class _Asker(NamedTuple):
    checks: Sequence[Check]
    answer: asyncio.Future[bool]
    since: float


class _Roll:
    def __init__(self) -> None:
        self.waiting: list[_Asker] = []
        self.calling: asyncio.Task[None] | None = None

    async def call(self) -> None:
        while self.waiting:
            asking, self.waiting, doubted = self.waiting, [], []
            for start in range(0, len(asking), MOST_AT_ONCE):
                doubted += await _reassure(asking[start : start + MOST_AT_ONCE])
            for rank, asker in enumerate(doubted):
                if rank >= MOST_DOUBTED and time.monotonic() - asker.since < LONGEST_DOUBT:
                    self.waiting.append(asker)
                elif not asker.answer.done():
                    asker.answer.set_result(False)
            await asyncio.sleep(REST_SECONDS)


async def _reassure(askers: list[_Asker]) -> list[_Asker]:
    """Returns the others."""
    try:
        verdicts = await write(_verdicts, [asker.checks for asker in askers])
    except Exception:  # each socket then looks for itself, and meets the cause
        return askers
    for asker, holds in zip(askers, verdicts, strict=True):
        if holds and not asker.answer.done():
            asker.answer.set_result(True)
    return [asker for asker in askers if not asker.answer.done()]


_rolls = WeakKeyDictionary[asyncio.AbstractEventLoop, _Roll]()


async def all_pass(checks: Sequence[Check]) -> bool:
    loop = asyncio.get_running_loop()
    roll, answer = _rolls.setdefault(loop, _Roll()), loop.create_future()
    roll.waiting.append(_Asker(checks, answer, time.monotonic()))
    if not roll.calling or roll.calling.done():
        roll.calling = loop.create_task(roll.call(), context=Context())
    return bool(await answer)


def _verdicts(sockets: list[Sequence[Check]]) -> list[bool]:
    by_check = defaultdict[Callable[[list[Any]], list[bool]], list[tuple[int, Any]]](list)
    for number, checks in enumerate(sockets):
        for check, fact in checks:
            by_check[check].append((number, fact))
    verdicts = [True] * len(sockets)
    for check, claims in by_check.items():
        # Not those already doubted: someone who has logged out must not be noted as present.
        claims = [(number, fact) for number, fact in claims if verdicts[number]]
        for (number, _), holds in zip(claims, check([fact for _, fact in claims]), strict=True):
            verdicts[number] = holds
    return verdicts
