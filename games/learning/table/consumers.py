"""A table's socket, which takes taps on locked cards and answers as well as moves."""

from functools import partial
from typing import Any

from accounts.live.threads import write
from games.learning.table.actions import question_on_screen
from games.learning.table.replies import request_question, submit_answer
from games.tables.live.consumers import TableConsumer
from games.tables.models import Table
from games.tables.refusals import Stale


class AnsweringConsumer(TableConsumer):
    async def receive_json(self, frame: dict[str, Any]) -> None:
        if frame.get("type") == "question":
            assert self.screen
            html, _ = request_question(partial(question_on_screen, self.screen), frame.get("card"))
            await self.send(html)
        elif frame.get("type") == "answer":
            await self._answer(frame)
        else:
            await super().receive_json(frame)

    async def _answer(self, frame: dict[str, Any]) -> None:
        """In turn with moves, since this socket passes on no move while it waits."""
        try:
            html, reply = await write(submit_answer, self.table_id, self.viewer, frame)
        except Table.DoesNotExist:
            await self.reload_page()
            return
        if reply.news:  # first, so that the card can be tapped as soon as the verdict is read
            await self.seat_answered(reply.news)
        elif isinstance(reply.refusal, Stale):  # or the next tap would get the same question
            await self.catch_up()
        await self.send(html)
