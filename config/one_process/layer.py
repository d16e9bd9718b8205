"""Channels' in-memory layer, made safe to send to from the worker's threads."""

import asyncio
import time
from typing import Any

from channels.layers import InMemoryChannelLayer


class ThreadSafeLayer(InMemoryChannelLayer):
    _loop: asyncio.AbstractEventLoop | None = None  # where the sockets live
    _next_cleaning = 0.0

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self._loop is asyncio.get_running_loop():
            await super().group_send(group, message)
        elif self._loop and self._loop.is_running():
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), self._loop)

    def _clean_expired(self) -> None:
        # It walks every channel, and would run on every send and receive.
        if (now := time.monotonic()) >= self._next_cleaning:
            self._next_cleaning = now + 5
            super()._clean_expired()  # type: ignore[misc]
