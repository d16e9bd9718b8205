"""A pupil at a table by answer, who names a locked card every few seconds."""

import asyncio
import re
import time
from html import unescape

from benchmarks.phones.page import attribute
from benchmarks.phones.pupils import Notes, Phone, source
from games.rules.entries import Json
from tests.live.people import moves_in

ANSWER_EVERY = 5  # seconds, on average
_LOCKED = re.compile(r'id="card-(\w+)"[^>]* data-lock="locked"')
_CHOICE = re.compile(r'name="answer" value="([^"]*)"')


class AnsweringPhone(Phone):
    """It picks at random, so that most cards need several answers and the load lasts."""

    def __init__(self, notes: Notes, name: str, port: int) -> None:
        super().__init__(notes, name, port)
        self._one_at_a_time, self._replies = asyncio.Lock(), asyncio.Queue[str]()
        self.start(self._keep_answering())

    def see(self, html: str) -> None:
        super().see(html)
        if attribute("outcome", html):
            self._replies.put_nowait(html)

    async def choices(self, version: int, offered: list[Json]) -> list[Json]:
        """With every card locked, it answers until one is open."""
        while version == self.version and not (offered := moves_in(self.parts["offers"])):
            await self._answer()
            await asyncio.sleep(1)
        return offered

    async def _keep_answering(self) -> None:
        while True:
            await asyncio.sleep(ANSWER_EVERY * source.uniform(1 / 2, 3 / 2))
            self.start(self._answer())

    async def _answer(self) -> None:
        async with self._one_at_a_time:
            hand = "".join(part for name, part in self.parts.items() if "family" in name)
            if not (self.connected and self.playing and (locked := _LOCKED.findall(hand))):
                return
            question, ms = await self._reply_to(type="question", card=source.choice(locked))
            self.notes.questions.append(ms)
            if not (choices := _CHOICE.findall(question)):
                return  # the card was opened, or the game ended, as it was tapped
            began, name = time.perf_counter(), unescape(source.choice(choices))
            _, ms = await self._reply_to(type="answer", key=attribute("key", question), answer=name)
            self.notes.answers.append((began, ms))

    async def _reply_to(self, **frame: object) -> tuple[str, float]:
        """With the milliseconds that it took."""
        began = time.perf_counter()
        await self.page.quiz(frame)
        return await self._replies.get(), (time.perf_counter() - began) * 1000
