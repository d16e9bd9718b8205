"""Many pages on one tournament."""

import asyncio

from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async

from games.tables.consumers import OverviewConsumer
from games.tables.parts import Page


def test_a_move_waits_for_one_pages_drawing_and_not_for_all(transactional_db):
    done = []

    class Watcher(OverviewConsumer):
        rest_seconds = 0

        def page(self):
            done.append("drawing")
            return Page("lobby/lobby.html", {}, [])

        async def send(self, html):
            pass

    async def crowd():
        watchers = [Watcher() for _ in range(50)]
        for watcher in watchers:
            await watcher.page_changed({})
        await asyncio.sleep(0)  # each has now asked for its drawing
        await database_sync_to_async(done.append)("move")
        await asyncio.gather(*(watcher._drawing for watcher in watchers))

    async_to_sync(crowd)()
    assert (len(done), done.index("move") < 5) == (51, True)
