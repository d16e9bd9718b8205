"""The threads on which sockets write, apart from the one on which pages are drawn."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections

Answer = TypeVar("Answer")


def write(action: Callable[..., Answer], *arguments: Any) -> "asyncio.Future[Answer]":
    """As `database_sync_to_async` does, at a fraction of its cost."""
    loop = asyncio.get_running_loop()
    return loop.run_in_executor(_threads(), copy_context().run, _tidily, action, arguments)


@cache
def _threads() -> ThreadPoolExecutor:
    # SQLite's writers do not queue: they sleep and try again. So there, one thread is the queue.
    return ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "writer")


def _tidily(action: Callable[..., Answer], arguments: tuple[Any, ...]) -> Answer:
    try:
        return action(*arguments)
    finally:
        connections[DEFAULT_DB_ALIAS].close_if_unusable_or_obsolete()  # or back to its pool
