"""Sockets that keep live pages up to date."""

import asyncio
from typing import Any
from weakref import WeakKeyDictionary

from channels.db import database_sync_to_async

from accounts.roll_call import Belief
from accounts.sockets import PageConsumer
from accounts.writers import write
from games.tables.actions.attendance import check_in
from games.tables.actions.changes import table_group
from games.tables.actions.umpiring import call_for
from games.tables.heartbeats import nothing_new_at
from games.tables.models import Table
from games.tables.parts import Page, Part
from games.tables.receipts import receipt_and_news
from games.tables.screen import Screen
from games.tables.statements import find_table

REST_SECONDS = 1.0
# An empty frame, to show that the socket is alive.
NOTHING_NEW = "<!-- -->"

_drawing_turns = WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock]()


class PlayerConsumer(PageConsumer):
    """A page that takes its viewer to any table where an umpire has just seated them."""

    @property
    def wide(self) -> bool:
        """Whether it is for a whole room to see, and so for nobody in particular."""
        return bool(self.scope["url_route"]["kwargs"].get("wide"))

    @property
    def origin(self) -> str:
        return str(dict(self.scope["headers"])[b"origin"].decode())

    async def table_call(self, hint: dict[str, Any]) -> None:
        """The hint may be lost, so each page also looks when it catches up."""
        if not self.wide and (address := await database_sync_to_async(call_for)(self.viewer)):
            await self.send(Part("call", "tables/_call.html", {"address": address}).draw())


class TableConsumer(PlayerConsumer):
    screen: Screen | None = None
    shown: Page | None = None

    @property
    def table_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["table_id"])[:32]

    def page_groups(self) -> list[str]:
        return [table_group(self.table_id)]

    async def catch_up(self) -> None:
        if self.viewer.is_authenticated and not self.wide:
            await database_sync_to_async(check_in)(self.table_id, self.viewer)
        await self._read_table()
        if not self.closed:
            await self.table_call({})

    def beliefs(self) -> list[Belief]:
        seated = self.screen and self.screen.held
        table = self.screen and seated and nothing_new_at(self.screen.table, self.viewer)
        return [self.logged_in(), table] if table else []

    async def reassure(self, message: dict[str, Any]) -> None:
        await self.send(NOTHING_NEW)

    async def table_changed(self, news: dict[str, Any]) -> None:
        assert self.screen
        if news["revision"] <= self.screen.table.revision:
            return
        if news["move"] and news["revision"] == self.screen.table.revision + 1:
            self.screen.follow(news["move"])
            await self._show(self.screen.page())
        else:
            await self._read_table()

    async def table_reaction(self, news: dict[str, Any]) -> None:
        if self.screen and news["seat"] < len(self.screen.players):
            await self.send(self.screen.reaction(news["seat"], news["reaction"]))

    async def hear(self, frame: dict[str, Any]) -> None:
        try:
            receipt, news = await write(receipt_and_news, self.table_id, self.viewer, frame)
        except Table.DoesNotExist:
            await self.send_away()
            return
        await self.send(receipt)
        if news:  # the mover does not wait on the layer, which may lose it
            await self.table_changed(news)

    async def _read_table(self) -> None:
        stamp = self.screen.stamp if self.screen else self.query.get("stamp", "")
        self.screen = await database_sync_to_async(self._present_screen)(stamp)
        if not self.screen:
            await self.send_away()
            return
        if self.screen.stamp != stamp:
            await self._show(self.screen.page())
            return
        # A page that has just loaded is left alone, so that nothing is swapped under a finger.
        self.shown = self.shown or self.screen.page()
        await self.send(NOTHING_NEW)

    def _present_screen(self, stamp: str) -> Screen | None:
        table = find_table(self.viewer, self.table_id)
        if table and self.screen and table.revision == self.screen.table.revision:
            return self.screen
        return Screen(table, self.viewer, self.origin, stamp, self.wide) if table else None

    async def _show(self, page: Page) -> None:
        changes, self.shown = page.changes_from(self.shown), page
        await self.send(changes)


class OverviewConsumer(PlayerConsumer):
    """A page that is read again from the database at each hint that it has changed."""

    shown: Page | None = None
    rest_seconds = REST_SECONDS
    _outdated = False
    _drawing: "asyncio.Task[None] | None" = None

    def page(self) -> Page | None:
        """`None` if it is no longer this viewer's to see."""
        raise NotImplementedError

    async def catch_up(self) -> None:
        await self.send(NOTHING_NEW)
        await self.page_changed({})

    async def page_changed(self, hint: dict[str, Any]) -> None:
        self._outdated = True
        if not self._drawing or self._drawing.done():
            self._drawing = asyncio.create_task(self.safely(self._draw()))

    async def disconnect(self, code: int) -> None:
        if self._drawing:
            self._drawing.cancel()

    def keeps_changing(self) -> bool:
        """Whether to read it again after each rest, with no hint."""
        return False

    async def _draw(self) -> None:
        """Rests between drawings, so that a class sitting down costs a few and not thirty."""
        while (self._outdated or self.keeps_changing()) and not self.closed:
            # Moves share the database's thread, and must wait for one drawing and not for all.
            async with _drawing_turns.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
                self._outdated = False
                page = await database_sync_to_async(self.page)()
            if not page:
                await self.send_away()
                return
            changes, self.shown = page.changes_from(self.shown), page
            if changes and not self.closed:
                await self.send(changes)
            await asyncio.sleep(self.rest_seconds)
