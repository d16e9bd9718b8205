"""Which workers and schedules are alive.

With Redis each renews a key that soon expires. Without, they are threads of this process.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from threading import Thread, current_thread
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from redis import Redis

SCHEDULE = "schedule"  # a worker's pulses are named after its queues
EVERY_SECONDS = 1
LASTS_SECONDS = 5

_threads: dict[str, Thread] = {}


def give(names: Iterable[str]) -> None:
    if not settings.REDIS_URL:
        _threads.update(dict.fromkeys(names, current_thread()))
        return
    from redis import RedisError

    with suppress(RedisError):  # the missing pulse says so
        for name in names:
            _redis().set(_key(name), 1, ex=LASTS_SECONDS)


def felt(names: list[str]) -> set[str]:
    """Those of `names` that are alive. Raises if Redis cannot carry a message."""
    if not settings.REDIS_URL:
        return {name for name in names if name in _threads and _threads[name].is_alive()}
    # A Redis that is full, or has become a replica, still answers reads.
    exchange = _redis().pipeline(transaction=False)
    exchange.set(_key("web"), 1, ex=LASTS_SECONDS)
    exchange.mget([_key(name) for name in names])
    _, found = exchange.execute()
    return {name for name, pulse in zip(names, found, strict=True) if pulse}


def _key(name: str) -> str:
    return f"tablee:pulse:{name}"


@cache
def _redis() -> "Redis":
    from redis import Redis  # slow to import, and most sites have none

    return Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2)
