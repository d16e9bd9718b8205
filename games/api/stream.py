"""The API's socket: a table after each change, and moves."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import QueryDict
from ninja.errors import AuthenticationError

from accounts.sockets import person_group
from accounts.tokens.actions import recognise
from accounts.tokens.models import Token
from games.api import actions
from games.api.access import visible_table
from games.api.errors import Problem, not_json, problem_of
from games.api.seen import table_seen_by
from games.api.shapes import NewMove
from games.rules.entries import Json
from games.tables.actions.changes import table_group
from games.tables.models import Status

# A program sends no heartbeat, so the socket has its own.
BEAT_SECONDS = actions.CHECK_IN_EVERY.total_seconds()


class StreamConsumer(AsyncWebsocketConsumer):
    token: Token
    sent = 0  # events
    shown: object = None
    closed = False
    _beating: "asyncio.Task[None] | None" = None

    async def connect(self) -> None:
        self.table_id = self.scope["url_route"]["kwargs"]["table_id"]
        self.turn = asyncio.Lock()
        try:
            await database_sync_to_async(self._admit)()
        except Exception as error:
            await self._deny(problem_of(error))
            return
        self.groups = [table_group(self.table_id), person_group(self.token.person)]
        for group in self.groups:  # before the first read, so that no change falls in between
            await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        await self._catch_up()
        self._beating = asyncio.create_task(self._beat())

    def _admit(self) -> None:
        header = dict(self.scope["headers"]).get(b"authorization", b"").decode("latin-1")
        if not (token := recognise(header)):
            raise AuthenticationError
        self.token = token
        visible_table(token.person, self.table_id)
        with suppress(ValueError):
            self.sent = max(0, int(QueryDict(self.scope["query_string"]).get("since", "0")))

    async def _deny(self, problem: Problem) -> None:
        response = problem.response()
        headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
        start: Any = {"type": "websocket.http.response.start", "status": problem.status}
        await self.base_send(start | {"headers": headers})
        await self.base_send({"type": "websocket.http.response.body", "body": response.content})

    async def disconnect(self, code: int) -> None:
        self.closed = True
        if self._beating:
            self._beating.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            frame = json.loads(text_data or bytes_data or "")
        except (ValueError, RecursionError):
            await self._send(not_json().to_json())
            return
        try:
            await database_sync_to_async(self._play)(NewMove.model_validate(frame))
        except Exception as error:
            await self._send(problem_of(error).to_json())
        else:
            await self._catch_up()

    def _play(self, sent: NewMove) -> None:
        self._require_token()
        table = visible_table(self.token.person, self.table_id)
        actions.play(table, self.token.person, sent.version, sent.move)

    async def table_changed(self, news: dict[str, Any]) -> None:
        await self._catch_up()

    logout = table_changed

    async def table_reaction(self, news: dict[str, Any]) -> None:
        """Only pages show these."""

    table_call = table_reaction

    async def _beat(self) -> None:
        while not self.closed:
            await asyncio.sleep(BEAT_SECONDS)
            await self._catch_up()

    async def _catch_up(self) -> None:
        async with self.turn:
            try:
                if news := await database_sync_to_async(self._news)():
                    await self._send(news)
            except Exception as error:
                problem = problem_of(error)
                await self._send(problem.to_json())
                if not self.closed:
                    self.closed = True
                    await self.close(4000 + problem.status)

    def _news(self) -> Json | None:
        self._require_token()
        person = self.token.person
        table = visible_table(person, self.table_id)
        actions.attend(table, person)
        seen = table_seen_by(table, person, self.sent)
        # During play a table that says nothing new could pass for the acknowledgement of a move.
        waiting = table.revision if table.status == Status.WAITING else None
        state = (table.version, table.status, seen["seat"], seen["replaced"], waiting)
        if state == self.shown:
            return None
        self.shown, self.sent = state, self.sent + len(seen["events"])
        return seen

    def _require_token(self) -> None:
        if not Token.objects.valid().filter(pk=self.token.pk).exists():
            raise AuthenticationError

    async def _send(self, frame: Json) -> None:
        if not self.closed:
            await self.send(json.dumps(frame))
