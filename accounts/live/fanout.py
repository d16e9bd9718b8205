"""Hands each piece of news to the sockets of this process that have joined its group.

With Redis, a process has one subscription to the channel layer, so news crosses it once for each
process and not once for each page. While Redis is down, sockets stay open and read the database.

Without Redis there is one process, and no layer. Channels' in-memory one would only add work: it
walks every group and copies the message each time that one is sent.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from contextvars import Context
from functools import cache
from threading import Thread
from typing import Any

from channels.layers import get_channel_layer

Message = dict[str, Any]
Inbox = asyncio.Queue[Message]

PROBE_SECONDS = 2.0
TIMEOUT_SECONDS = 5.0

# This hint tells pages to read their lists again. It is throttled, since a round's start sends
# hundreds: a group gets the first at once, and then one for all that came in each period.
PAGE_CHANGED = "page.changed"
HINT_PERIOD = 0.5

logger = logging.getLogger(__name__)


class Fanout:
    current: "Fanout | None" = None

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._layer: Any = get_channel_layer()
        self._members = defaultdict[str, set[Inbox]](set)
        self._outbox = asyncio.Queue[Message](10_000)
        self._hinted: dict[str, bool] = {}  # groups in such a period, and whether another came
        self._channel = ""  # empty with no layer, or while it is down
        self._tried = asyncio.Event()
        self._echo = asyncio.Event()
        if self._layer:
            self._task = self.loop.create_task(self._run(), context=Context())
        else:
            self._tried.set()

    @classmethod
    async def open(cls) -> "Fanout":
        if not cls.current or cls.current.loop is not asyncio.get_running_loop():
            cls.current = cls()
        await cls.current._tried.wait()
        return cls.current

    async def join(self, groups: Iterable[str], inbox: Inbox) -> None:
        for group in groups:
            self._members[group].add(inbox)
            if self._channel:
                await _if_possible(self._layer.group_add(group, self._channel))

    async def leave(self, groups: Iterable[str], inbox: Inbox) -> None:
        for group in groups:
            self._members[group].discard(inbox)
            if not self._members[group]:
                del self._members[group]
                if self._channel:
                    await _if_possible(self._layer.group_discard(group, self._channel))

    def post(self, message: Message) -> None:
        if self._channel and not self._outbox.full():
            self._outbox.put_nowait(message)
        else:
            self._deliver(message)

    def _deliver(self, message: Message) -> None:
        group = message["group"]
        if message["type"] != PAGE_CHANGED:
            _put(message, self._members.get(group, ()))
        elif group in self._hinted:
            self._hinted[group] = True
        elif group in self._members:
            self._hinted[group] = False
            self.loop.call_later(HINT_PERIOD, self._end_period, message)
            _put(message | {"at": time.monotonic()}, self._members[group])

    def _end_period(self, hint: Message) -> None:
        if self._hinted.pop(hint["group"]):
            self._deliver(hint)

    async def _run(self) -> None:
        was_down = False
        while True:
            try:
                await self._connect()
                if was_down:
                    logger.warning("The channel layer is back.")
                    self._send_heartbeats()
                was_down = False
                async with asyncio.TaskGroup() as tasks:
                    for job in (self._listen(self._channel), self._publish(), self._probe()):
                        tasks.create_task(job)
            except Exception:
                if not was_down:
                    logger.warning("The channel layer is down: sockets read the database instead.")
            self._channel, was_down = "", True
            self._tried.set()
            while not self._outbox.empty():
                self._deliver(self._outbox.get_nowait())
            self._send_heartbeats()
            await _if_possible(self._layer.flush())  # which only closes its connections
            await asyncio.sleep(1)

    async def _connect(self) -> None:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            self._channel = await self._layer.new_channel()
        for group in list(self._members):
            await self._layer.group_add(group, self._channel)
        self._tried.set()

    def _send_heartbeats(self) -> None:
        _put({"type": "heartbeat"}, set().union(*self._members.values()))

    async def _listen(self, channel: str) -> None:
        while True:
            message = await self._layer.receive(channel)
            if "group" in message:
                self._deliver(message)
            else:
                self._echo.set()

    async def _publish(self) -> None:
        while True:
            message = await self._outbox.get()
            try:
                await self._layer.group_send(message["group"], message)
            except BaseException:
                self._deliver(message)
                raise

    async def _probe(self) -> None:
        """Sends itself an echo, since a dead subscription raises no error."""
        while True:
            await asyncio.sleep(PROBE_SECONDS)
            self._echo.clear()
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._layer.send(self._channel, {"type": "echo"})
                await self._echo.wait()


def _put(message: Message, inboxes: Iterable[Inbox]) -> None:
    for inbox in inboxes:
        if not inbox.full():  # its socket will notice the gap
            inbox.put_nowait(message)


async def _if_possible(request: Awaitable[None]) -> None:
    """The probe will find a layer that is down, and every group is then joined again."""
    with suppress(Exception):
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await request


def broadcast(group: str, message: Message) -> None:
    """Sends a hint, which may be lost, from any thread. Call it only for what is committed."""
    message = {**message, "group": group}
    if (fanout := Fanout.current) and fanout.loop.is_running():
        fanout.loop.call_soon_threadsafe(fanout.post, message)
    elif layer := get_channel_layer():
        sending = asyncio.run_coroutine_threadsafe(layer.group_send(group, message), _spare_loop())
        try:
            sending.result(1)  # a command may be about to exit
        except Exception as error:
            sending.cancel()
            logger.warning("The channel layer took no news: %s", type(error).__name__)


@cache
def _spare_loop() -> asyncio.AbstractEventLoop:
    """For a process with no socket. The layer keeps its connection for as long as a loop lives."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="news", daemon=True).start()
    return loop
