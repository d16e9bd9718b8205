"""An open live page, with the timers of static/js/live/live.js, socket.js and prefetch.js."""

import asyncio
import json
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from random import random
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from benchmarks.phones.browser import IMAGES, SCRIPTS_AND_STYLES, Browser

PING_EVERY, POLL_EVERY, ANSWER_WITHIN, LASTING = 10, 2, 5, 15
REQUEST_PATIENCE, SOCKET_PATIENCE, SHORT_PATIENCE = 30, 10, 3
TRY_AGAIN_LATER = 1013
PREFETCH_WITHIN, PREFETCHED_AT_ONCE = 2, 2


def jittered(seconds: float) -> float:
    return seconds * (0.5 + random())


def attribute(name: str, html: str) -> str:
    """Its first value, or nothing."""
    _, found, rest = html.partition(f' data-{name}="')
    return rest.partition('"')[0] if found else ""


class LivePage:
    """`see` is given the page's HTML, and then each update."""

    def __init__(self, browser: Browser, see: Callable[[str], None]) -> None:
        self.browser, self.counts, self._see = browser, browser.counts, see
        self.called, self._stamp = False, ""
        self._connected = asyncio.Event()
        self._socket: ClientConnection | None = None
        self._silence = asyncio.timeout(None)
        self._unacknowledged: dict[str, object] | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    async def show(self, html: str) -> None:
        """Returns once its files have come, and its socket has answered if it has one."""
        self._addresses = {name: attribute(name, html) for name in ("socket", "poll", "move-url")}
        self._static = attribute("static", html)
        images = asyncio.create_task(self.browser.load(IMAGES.findall(html)))
        await self.browser.load(SCRIPTS_AND_STYLES.findall(html))
        self._update(html)
        if self._addresses["socket"]:
            self._start(self._stay_connected())
            self._start(self._ping())
            await self._connected.wait()
        await images

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def play(self, version: int, move: object) -> None:
        self._unacknowledged = {"version": version, "move": json.dumps(move)}
        await self._deliver()

    async def quiz(self, frame: dict[str, object]) -> None:
        """A tap on a locked card, or an answer. Only by socket: losing one fails the benchmark."""
        if self._socket:
            await self._send(frame)

    @property
    def _shown(self) -> str:
        return f"stamp={self._stamp}&static={self._static}"

    def _start(self, job: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(job))
        task.add_done_callback(self._tasks.discard)

    def _update(self, html: str) -> None:
        self._stamp = attribute("stamp", html) or self._stamp
        if 'id="receipt" hidden data-version' in html:
            self._unacknowledged = None
        if images := IMAGES.findall(html):
            self._start(self.browser.load(images))
        if files := attribute("files", html):
            self._start(self._prefetch(files.split()))
        self.called |= bool(attribute("call", html))
        self._see(html)

    async def _prefetch(self, paths: list[str]) -> None:
        await asyncio.sleep(PREFETCH_WITHIN * random())
        for start in range(0, len(paths), PREFETCHED_AT_ONCE):
            await self.browser.load(paths[start : start + PREFETCHED_AT_ONCE])

    async def _send(self, frame: dict[str, object]) -> None:
        assert self._socket
        if self._silence.when() is None:
            self._silence.reschedule(asyncio.get_running_loop().time() + ANSWER_WITHIN)
        with suppress(WebSocketException):
            await self._socket.send(json.dumps(frame))

    async def _deliver(self) -> None:
        if self._unacknowledged and self._socket:
            await self._send(self._unacknowledged)
        elif self._unacknowledged:
            await self._ask(self._addresses["move-url"], self._unacknowledged)

    async def _ping(self) -> None:
        while not self.called:
            await asyncio.sleep(PING_EVERY)
            if self._socket and not self.called:
                await self._send({"type": "ping"})

    async def _stay_connected(self) -> None:
        failures, patience = 0, SOCKET_PATIENCE
        while True:
            began = time.monotonic()
            code = await self._listen(patience)
            self.counts["sockets dropped"] += 1
            if time.monotonic() - began > LASTING:
                failures, patience = 0, SOCKET_PATIENCE
            delay = jittered(min(0.5 * 2**failures, 60))
            if not failures and code != TRY_AGAIN_LATER:
                await asyncio.sleep(delay)
            else:
                answered = await self._poll_until(time.monotonic() + delay)
                patience = SHORT_PATIENCE if answered else SOCKET_PATIENCE
            failures += 1

    async def _listen(self, patience: float) -> int | None:
        """Until the socket closes or falls silent. Returns its close code."""
        site, socket = f"127.0.0.1:{self.browser.port}", None
        try:
            async with asyncio.timeout(patience) as self._silence:
                self._socket = socket = await connect(
                    f"ws://{site}{self._addresses['socket']}?language=fr&{self._shown}",
                    additional_headers={"Origin": f"http://{site}", "Cookie": self.browser.cookie},
                    proxy=None,
                    ping_interval=None,
                    open_timeout=None,
                )
                await self._deliver()
                async for frame in socket:
                    self._silence.reschedule(None)
                    self._connected.set()
                    self._update(frame)
        except (OSError, WebSocketException):
            pass
        finally:
            self._socket = None
            if socket:
                socket.transport.close()
        return socket.close_code if socket else None

    async def _poll_until(self, until: float) -> bool:
        failures = 0
        while True:
            asked = time.monotonic()
            self.counts["polls"] += 1
            if await self._ask(f"{self._addresses['poll']}?{self._shown}"):
                await self._deliver()
                if failures or time.monotonic() >= until:
                    return not failures
                took = time.monotonic() - asked
                await asyncio.sleep(jittered(max(POLL_EVERY, min(2 * took, 15))))
            else:
                await asyncio.sleep(jittered(min(2**failures, 8)))
                failures += 1

    async def _ask(self, path: str, fields: dict[str, object] | None = None) -> bool:
        try:
            async with asyncio.timeout(REQUEST_PATIENCE):
                response = await self.browser.request(path, fields)
        except (OSError, EOFError):
            return False
        if response.status == 200:
            self._update(response.text)
        return response.status in (200, 204)
