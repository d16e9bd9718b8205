"""The API's socket: a table after each change, and moves."""

import asyncio
import json
from contextlib import suppress
from random import random
from typing import Any

from django.http import HttpRequest, QueryDict
from django.utils import translation
from django.utils.translation import gettext as _
from ninja.errors import AuthenticationError

from accounts.live.consumers import MAX_FRAMES_A_SECOND, LiveConsumer
from accounts.live.heartbeats import Check
from accounts.live.threads import Priority, run, write
from accounts.tokens.actions import recognise
from accounts.tokens.models import Token
from games.api import actions
from games.api.access import visible_table
from games.api.errors import Problem, not_json, problem_of
from games.api.seen import move_seen_by, table_seen_by
from games.api.shapes import NewMove
from games.rules.entries import Json
from games.tables.actions.changes import table_group
from games.tables.live.heartbeats import nothing_new_at
from games.tables.models import Status, Table

BEAT_SECONDS = 5  # a program sends no heartbeat, so the socket has its own
MAX_STREAMS = 1000  # of one person, in each process


class StreamConsumer(LiveConsumer):
    max_sockets = MAX_STREAMS
    token: Token
    table: Table
    seen: Json  # as it was last read
    sent = 0  # events
    shown: object = None

    async def connect(self) -> None:
        self.table_id = self.scope["url_route"]["kwargs"]["table_id"]
        asking = HttpRequest()
        asking.META["HTTP_ACCEPT_LANGUAGE"] = self._header(b"accept-language")
        translation.activate(translation.get_language_from_request(asking))
        try:
            await run(Priority.SOCKET, self._admit)
        except Exception as error:
            await self._deny(problem_of(error))
            return
        if self.has_room():
            await self.begin([table_group(self.table_id)])
            self.spawn(self._beat())
        else:
            message = _("You have %(count)d sockets open, which is the limit.")
            await self._deny(Problem(429, message % {"count": MAX_STREAMS}, retry_after=10))

    def _header(self, name: bytes) -> str:
        headers: dict[bytes, bytes] = dict(self.scope["headers"])
        return headers.get(name, b"").decode("latin-1")

    def _admit(self) -> None:
        if not (token := recognise(self._header(b"authorization"))):
            raise AuthenticationError
        self.token, self.viewer = token, token.person
        visible_table(token.person, self.table_id)
        with suppress(ValueError):
            self.sent = max(0, int(QueryDict(self.scope["query_string"]).get("since", "0")))

    async def _deny(self, problem: Problem) -> None:
        response = problem.response()
        await self.deny(problem.status, dict(response.items()), response.content)

    async def _end(self, problem: Problem) -> None:
        await self._send(problem.to_json())
        await self.close(4000 + problem.status)

    async def too_fast(self) -> None:
        message = _("A socket takes %(count)d frames a second at most.")
        await self._end(Problem(429, message % {"count": MAX_FRAMES_A_SECOND}))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            frame = json.loads(text_data or bytes_data or "")
        except (ValueError, RecursionError):
            await self._send(not_json().to_json())
            return
        try:
            news = await write(self._play, NewMove.model_validate(frame))
        except Exception as error:
            await self._send(problem_of(error).to_json())
        else:  # the acknowledgement does not wait on the layer, which may lose it
            await self.table_changed(news)

    def _play(self, sent: NewMove) -> Json:
        person, table = self.token.person, self.table
        if sent.version != table.version or self.seen["seat"] is None:  # its news may be late
            table = visible_table(person, self.table_id)
        return actions.play(table, person, sent.version, sent.move)

    async def table_changed(self, news: dict[str, Any]) -> None:
        table, move = self.table, news["move"]
        if news["revision"] <= table.revision:
            return
        # A bot's legal moves are not in the news, and `since` may be ahead of the game.
        plain = move and not self.seen["replaced"] and self.sent == move["since"]
        is_next = news["revision"] == table.revision + 1
        if is_next and "clocks" in news:  # which a program is not shown
            table.revision += 1
        elif is_next and plain:
            table.revision += 1
            table.version, table.to_move = move["version"], move["to_move"]
            self.sent += len(move["events"])
            self.shown = self._state()
            await self.send(move_seen_by(self.seen, move))
        else:
            await self.catch_up()

    async def logout(self, message: dict[str, Any]) -> None:
        await self.catch_up()

    async def table_reaction(self, news: dict[str, Any]) -> None:
        """Only pages show these."""

    table_call = seat_answered = table_reaction

    async def _beat(self) -> None:
        await asyncio.sleep(BEAT_SECONDS * random())  # sockets that came together drift apart
        while True:
            await self.heartbeat()
            await asyncio.sleep(BEAT_SECONDS)

    def checks(self) -> list[Check]:
        table = None if self.closed else nothing_new_at(self.table, self.viewer)
        return [Check(_tokens_hold, self.token.pk), table] if table else []

    async def catch_up(self) -> None:
        try:
            await run(Priority.SOCKET, self._read)
        except Exception as error:
            await self._end(problem_of(error))
            return
        # During play a table that says nothing new could pass for the acknowledgement of a move.
        if self._state() != self.shown:
            self.shown, self.sent = self._state(), self.sent + len(self.seen["events"])
            await self._send(self.seen)

    def _read(self) -> None:
        if not _tokens_hold([self.token.pk])[0]:
            raise AuthenticationError
        person = self.token.person
        table = visible_table(person, self.table_id)
        actions.attend(table, person)
        self.table, self.seen = table, table_seen_by(table, person, self.sent)

    def _state(self) -> object:
        table = self.table
        waiting = table.revision if table.status == Status.WAITING else None
        return table.version, table.status, self.seen["seat"], self.seen["replaced"], waiting

    async def _send(self, frame: Json) -> None:
        await self.send(json.dumps(frame))


def _tokens_hold(ids: list[str]) -> list[bool]:
    valid = set(Token.objects.valid().filter(pk__in=ids).values_list("pk", flat=True))
    return [token_id in valid for token_id in ids]
