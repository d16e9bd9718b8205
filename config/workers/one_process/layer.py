"""Channels' in-memory layer, made safe to send to from the worker's threads."""

import asyncio
from typing import Any

from channels.layers import InMemoryChannelLayer


class ThreadSafeLayer(InMemoryChannelLayer):
    _loop: asyncio.AbstractEventLoop | None = None  # where the sockets live

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self._loop is asyncio.get_running_loop():
            self._put(group, message)
        elif self._loop and self._loop.is_running():
            self._loop.call_soon_threadsafe(self._put, group, message)

    def _put(self, group: str, message: dict[str, Any]) -> None:
        """With no copy and no task for each member: nothing changes a message."""
        for channel in self.groups.get(group, ()):
            if channel not in self.channels:
                self.channels[channel] = asyncio.Queue()
            self.channels[channel].put_nowait((0, message))

    def _clean_expired(self) -> None:
        """The switchboard reads at once and leaves its groups itself, so nothing need expire."""
