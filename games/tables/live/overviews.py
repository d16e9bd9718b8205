"""Live pages that list what others do, such as the lobby and a tournament.

A process reads the database once for all such pages. Each page then compares that reading with
the one it was rendered from, and is left alone unless something that it shows has changed.
"""

import asyncio
import time
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary, WeakSet

from accounts.live.consumers import NOTHING_NEW
from accounts.live.heartbeats import Check
from accounts.live.threads import Priority, run
from accounts.models import Reach
from games.tables.live.consumers import PlayerConsumer
from games.tables.live.heartbeats import not_called, same_reach
from games.tables.storage.cache import BoundedCache

Value = TypeVar("Value")

FRESH_SECONDS = 1.0  # how old a reading may be, for a page that has had no hint
# The pause between two renderings of a page. It grows with the number of pages that are changing,
# so that most of a core is left to games.
REST_SECONDS = 1.0
REST_SECONDS_A_PAGE = 0.02

_rendering_turns = WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock]()
_changing = WeakSet["OverviewConsumer"]()


def lately() -> float:
    return time.monotonic() - FRESH_SECONDS


class Readings(Generic[Value]):
    """The latest reading of each subject, with the `time.monotonic()` at which it began."""

    def __init__(self, size: int) -> None:
        self._latest: BoundedCache[tuple[float, Value]] = BoundedCache(size)

    def known(self, subject: Hashable, since: float) -> Value | None:
        latest = self._latest.get(subject)
        return latest[1] if latest and latest[0] > since else None

    def take(self, subject: Hashable, read: Callable[[], Value]) -> Value:
        began = time.monotonic()
        self._latest.put(subject, (began, value := read()))
        return value


class OverviewConsumer(PlayerConsumer):
    reach: Reach | None = None  # the viewer's, as last read
    _since: float | None = None  # while it may be outdated: when a reading must have begun
    _rendering: "asyncio.Task[None] | None" = None

    def is_current(self, since: float) -> bool:
        """Whether a reading begun after `since` shows that nothing has changed. Makes no query."""
        raise NotImplementedError

    def changes(self, since: float) -> str | None:
        """The HTML of what changed, or `None` if the viewer may no longer see it. On a thread."""
        raise NotImplementedError

    def keeps_changing(self) -> bool:
        """Whether to look again after each rest, with no hint."""
        return False

    def rest_seconds(self) -> float:
        return max(REST_SECONDS, len(_changing) * REST_SECONDS_A_PAGE)

    def checks(self) -> list[Check]:
        if not self.viewer.is_authenticated:
            return []
        own = [] if self.wide else [not_called(self.viewer)]
        return [self.logged_in(), same_reach(self.viewer, self.reach), *own]

    async def heartbeat(self, message: Any = None) -> None:
        if self.viewer.is_authenticated:
            await super().heartbeat()
        else:
            await self.checks_passed({})

    async def checks_passed(self, message: dict[str, Any]) -> None:
        self.called = False
        await self.send(NOTHING_NEW)
        await self.page_changed({"at": lately()})

    async def catch_up(self) -> None:
        self.reach = None
        await self.checks_passed({})
        await self.look_for_call()

    async def page_changed(self, hint: dict[str, Any]) -> None:
        self._since = max(self._since or hint["at"], hint["at"])
        if not self._rendering or self._rendering.done():
            self._rendering = self.spawn(self.safely(self._render))

    def disconnect(self) -> None:
        _changing.discard(self)

    async def _render(self) -> None:
        while (self._since is not None or self.keeps_changing()) and not self.closed:
            # One at a time, so that the first to look reads for all the others.
            async with _rendering_turns.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
                since, self._since = self._since or lately(), None
                current = self.called or (self.reach is not None and self.is_current(since))
                changes = "" if current else await run(Priority.REFRESH, self._read_changes, since)
            if changes is None:
                await self.reload_page()
            elif changes:
                await self.send(changes)
            if changes or self.keeps_changing():
                _changing.add(self)
                await asyncio.sleep(self.rest_seconds())
        _changing.discard(self)

    def _read_changes(self, since: float) -> str | None:
        self.reach = Reach.of(self.viewer)
        return self.changes(since)
