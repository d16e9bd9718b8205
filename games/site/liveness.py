"""Which workers and schedules are alive.

With Redis each renews a key that soon expires. Without, they are threads of this process.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from threading import Thread, current_thread

from django.conf import settings
from redis import Redis, RedisError

SCHEDULE = "schedule"  # a worker reports under the names of its queues
EVERY_SECONDS = 1
EXPIRY_SECONDS = 5

_threads: dict[str, Thread] = {}


def report(names: Iterable[str]) -> None:
    if not settings.REDIS_URL:
        _threads.update(dict.fromkeys(names, current_thread()))
        return
    with suppress(RedisError):  # the key then expires, which `/healthz` shows
        for name in names:
            _redis().set(_key(name), 1, ex=EXPIRY_SECONDS)


def alive(names: list[str]) -> set[str]:
    """Those of `names` that are alive. Raises if Redis cannot carry a message."""
    if not settings.REDIS_URL:
        return {name for name in names if name in _threads and _threads[name].is_alive()}
    # A Redis that is full, or has become a replica, still answers reads.
    pipeline = _redis().pipeline(transaction=False)
    pipeline.set(_key("web"), 1, ex=EXPIRY_SECONDS)
    pipeline.mget([_key(name) for name in names])
    _, values = pipeline.execute()
    return {name for name, value in zip(names, values, strict=True) if value}


def _key(name: str) -> str:
    return f"tablee:pulse:{name}"


@cache
def _redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2)
