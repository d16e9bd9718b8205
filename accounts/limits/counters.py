"""Where limits are counted: in this process's memory, and in Redis too where there is one.

A count starts with its first request, and is forgotten once its limit's time has passed.

The `limits` package would not do. Its memory store has no bound on names, which visitors make up,
and under traffic it starts a thread every 10 ms to walk them all. It also has no fallback from
Redis to memory, which is most of this module.
"""

import threading
import time
from collections import OrderedDict, defaultdict
from contextlib import suppress
from functools import cache

from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from accounts.limits import Limit

MAX_COUNTS = 20_000  # for each limit, so that a flood of one kind pushes out no count of another
REDIS_TIMEOUT = 0.25
REDIS_TRIED_EVERY = 5.0

Count = tuple[int, float]  # the count, and the seconds that it has left

_counts = defaultdict[str, OrderedDict[str, tuple[int, float]]](OrderedDict)
_lock = threading.Lock()


def count(limit: Limit, most: int, who: str, cost: int = 1, *, shared: bool = True) -> float:
    """Adds to someone's count. Gives the seconds to wait if that is over `most`, or else 0.

    With no cost, it says whether one more would be. Unless `shared`, it never blocks.
    """
    allowed = most if cost else most - 1
    total, left = _add_here(limit, who, cost)
    if total <= allowed and shared and settings.REDIS_URL:
        total, left = _shared(settings.REDIS_URL).add(limit, who, cost)
    return max(1, left) if total > allowed else 0


def forget_counts() -> None:
    """This process's, as a restart does."""
    _counts.clear()


def _add_here(limit: Limit, who: str, cost: int) -> Count:
    with _lock:
        counts, now = _counts[limit.name], time.monotonic()
        total, ends = counts.pop(who, (0, now))
        if ends <= now:
            total, ends = 0, now + limit.seconds
        if total := total + cost:
            counts[who] = total, ends
        if len(counts) > MAX_COUNTS:
            counts.popitem(last=False)
        return total, ends - now


class _SharedCounts:
    """While Redis is down it counts nothing, and few requests wait to find that out."""

    def __init__(self, url: str) -> None:
        self.down_until = 0.0
        self.redis = Redis.from_url(
            url,
            socket_timeout=REDIS_TIMEOUT,
            socket_connect_timeout=REDIS_TIMEOUT,
            retry=Retry(NoBackoff(), 0),
        )

    def add(self, limit: Limit, who: str, cost: int) -> Count:
        if time.monotonic() < self.down_until:
            return 0, 0
        key = f"tablee:limits:{limit.name}:{who}"
        with suppress(RedisError), self.redis.pipeline() as pipeline:
            if cost:
                pipeline.set(key, 0, ex=limit.seconds, nx=True)
                pipeline.incrby(key, cost)
            pipeline.get(key)
            pipeline.ttl(key)
            *_, total, left = pipeline.execute()
            return int(total or 0), left
        self.down_until = time.monotonic() + REDIS_TRIED_EVERY
        return 0, 0


_shared = cache(_SharedCounts)
