"""Sockets that keep live pages up to date."""

from typing import Any

from django.urls import reverse

from accounts.live.consumers import NOTHING_NEW, PageConsumer
from accounts.live.heartbeats import Check
from accounts.live.threads import Priority, run, write
from games.tables.actions.attendance import visit
from games.tables.actions.changes import table_group
from games.tables.actions.managing import call_for
from games.tables.live.heartbeats import nothing_new_at
from games.tables.live.receipts import submit_move
from games.tables.models import Table
from games.tables.pages.parts import Page, Part
from games.tables.pages.screen import Screen, is_shown_by
from games.tables.storage.statements import find_table


class PlayerConsumer(PageConsumer):
    """A page that takes its viewer to any table where a tournament has just seated them."""

    shown: Page | None = None
    called = False  # to a table, so this page is about to be left

    @property
    def wide(self) -> bool:
        """Whether this is a projector's page, which shows no viewer's own cards or calls."""
        return bool(self.scope["url_route"]["kwargs"].get("wide"))

    @property
    def origin(self) -> str:
        return str(dict(self.scope["headers"])[b"origin"].decode())

    def turn_to(self, page: Page) -> str:
        """The HTML that takes the browser from what it shows to `page`."""
        changes, self.shown = page.changes_from(self.shown), page
        return changes

    async def table_call(self, call: dict[str, Any]) -> None:
        await self._send_to(reverse("table", args=[call["table"]]))

    async def look_for_call(self) -> None:
        """Asks the database whether a table is calling the viewer, in case the news was lost."""
        if self.viewer.is_authenticated and not self.wide:
            await self._send_to(await run(Priority.SOCKET, call_for, self.viewer))

    async def _send_to(self, address: str) -> None:
        self.called = bool(address) and not self.wide
        if self.called:
            await self.send(Part("call", "tables/_call.html", {"address": address}).render())


class TableConsumer(PlayerConsumer):
    screen: Screen | None = None

    @property
    def table_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["table_id"])[:32]

    def page_groups(self) -> list[str]:
        return [table_group(self.table_id)]

    async def catch_up(self) -> None:
        await self._read_table(attending=not self.wide)
        if not self.closed:
            await self.look_for_call()

    def checks(self) -> list[Check]:
        if not ((screen := self.screen) and screen.held):
            return []
        quizzed = screen.seat_on_show if screen.scene.quiz else None
        table = nothing_new_at(screen.table, self.viewer, quizzed)
        return [self.logged_in(), table] if table else []

    async def table_changed(self, news: dict[str, Any]) -> None:
        assert self.screen
        if news["revision"] <= self.screen.table.revision:
            return
        # What an unhurried table's page shows depends on what its viewer has missed.
        table = self.screen.table
        is_next = news["revision"] == table.revision + 1 and not table.unhurried
        if is_next and news["move"]:
            self.screen.follow(news["move"])
        elif is_next and "clocks" in news:
            self.screen.follow_clocks(*news["clocks"])
        else:
            await self._read_table()
            return
        await self.send(self.turn_to(self.screen.page()))

    async def seat_answered(self, news: dict[str, Any]) -> None:
        """It comes to every socket of the table, but only that seat's pages may hear of it."""
        screen = self.screen
        if not (screen and (seat := screen.seat_on_show) and seat.number == news["seat"]):
            return
        ahead = news["answers"] - seat.answers
        if ahead == 1 and news["revision"] <= screen.table.revision:
            screen.follow_answer(news)
            await self.send(self.turn_to(screen.page()))
        elif ahead > 0:
            await self._read_table()

    async def table_reaction(self, news: dict[str, Any]) -> None:
        if self.screen and news["seat"] < len(self.screen.players):
            await self.send(self.screen.reaction(news["seat"], news["reaction"]))

    async def receive_json(self, frame: dict[str, Any]) -> None:
        try:
            receipt, news = await write(submit_move, self.table_id, self.viewer, frame)
        except Table.DoesNotExist:
            await self.reload_page()
            return
        await self.send(receipt)
        if news:  # the mover does not wait on the broadcast, which may lose it
            await self.table_changed(news)

    async def _read_table(self, attending: bool = False) -> None:
        if changes := await run(Priority.SOCKET, self._changes, attending):
            await self.send(changes)
        else:
            await self.reload_page()

    def _changes(self, attending: bool) -> str | None:
        """Reads the table and renders its changes. On a thread, or it would hold up moves."""
        table = (
            visit(self.table_id, self.viewer)
            if attending
            else find_table(self.viewer, self.table_id)
        )
        if not table:
            return None
        stamp = self.screen.stamp if self.screen else self.query.get("stamp", "")
        if self.screen and is_shown_by(stamp, table, self.viewer, self.wide):
            return NOTHING_NEW
        self.screen = Screen(table, self.viewer, self.origin, stamp, self.wide)
        if self.screen.stamp != stamp:
            return self.turn_to(self.screen.page())
        # A page that has just loaded is left alone, so that nothing is swapped under a finger.
        self.shown = self.screen.page()
        return NOTHING_NEW
