"""A table's socket, which takes answers as well as moves."""

from typing import Any

from accounts.live.threads import Priority, run
from games.learning.table.replies import submit_answer
from games.tables.live.consumers import TableConsumer
from games.tables.models import Table


class AnsweringConsumer(TableConsumer):
    async def receive_json(self, frame: dict[str, Any]) -> None:
        if frame.get("type") != "answer":
            await super().receive_json(frame)
            return
        try:
            html, reply = await run(
                Priority.ANSWER, submit_answer, self.table_id, self.viewer, frame
            )
        except Table.DoesNotExist:
            await self.reload_page()
            return
        if reply.news:  # first, so that the card can be tapped as soon as the verdict is read
            await self.seat_answered(reply.news)
        await self.send(html)
