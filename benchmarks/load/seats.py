"""One player's socket, of each kind: a page's, the API's and boardgame.io's."""

import asyncio
import json
import time
from contextlib import suppress
from random import random

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from games.rules.entries import Json
from games.socartes.rules import Options, View
from tests.live.people import hand_in_parts, moves_in, parts_in, version_in

PING_EVERY = 10  # as static/js/live/live.js does


class Seat:
    """It offers compression, as a browser does."""

    version = -1
    moving = over = False
    heard_at = 0.0
    hand: set[str] = set()

    def __init__(
        self, port: int, table_id: str, number: int, session: str = "", token: str = ""
    ) -> None:
        self.port, self.table_id, self.number = port, table_id, number
        self.session, self.token = session, token
        self.news = asyncio.Event()

    async def open(self) -> None:
        path, headers = self.address()
        self.socket = await connect(
            f"ws://127.0.0.1:{self.port}{path}",
            additional_headers=headers,
            proxy=None,
            ping_interval=None,
            open_timeout=120,
        )
        self.tasks = [asyncio.create_task(job) for job in (self._listen(), self.keep_alive())]
        await self.past(-1)

    async def close(self) -> None:
        for task in self.tasks:
            task.cancel()
        await self.socket.close()

    async def past(self, version: int) -> float:
        """Returns when it was first shown something later."""
        while self.version <= version and not self.over:
            assert not self.tasks[0].done(), self.socket.protocol.close_exc
            self.news.clear()
            await self.news.wait()
        return self.heard_at

    async def _listen(self) -> None:
        try:
            with suppress(ConnectionClosed):
                async for frame in self.socket:
                    now, before = time.perf_counter(), (self.version, self.over)
                    await self.hear(frame)
                    if (self.version, self.over) != before:
                        self.heard_at = now
                        self.news.set()
        finally:
            self.news.set()

    async def keep_alive(self) -> None:
        pass


class PageSeat(Seat):
    def address(self) -> tuple[str, dict[str, str]]:
        self.parts = {}
        headers = {
            "Origin": f"http://127.0.0.1:{self.port}",
            "Cookie": f"tablee_session={self.session}",
        }
        return f"/ws/tables/{self.table_id}/?language=fr", headers

    async def keep_alive(self) -> None:
        await asyncio.sleep(PING_EVERY * random())
        while True:
            await self.socket.send('{"type": "ping"}')
            await asyncio.sleep(PING_EVERY)

    async def hear(self, frame: str) -> None:
        if (version := version_in(frame)) is not None:
            self.parts |= parts_in(frame)
            self.version, self.moving = version, "data-alert" in frame
            self.over = 'class="finished"' in frame

    @property
    def hand(self) -> set[str]:
        return hand_in_parts(self.parts)

    def legal(self) -> list[Json]:
        return moves_in(self.parts["offers"])

    async def play(self, move: Json) -> None:
        await self.socket.send(json.dumps({"version": self.version, "move": json.dumps(move)}))


class StreamSeat(Seat):
    view = None

    def address(self) -> tuple[str, dict[str, str]]:
        return f"/api/v1/tables/{self.table_id}/stream", {"Authorization": f"Bearer {self.token}"}

    async def hear(self, frame: str) -> None:
        table = json.loads(frame)
        self.view = self.view or View(self.number, 4, Options.read(table["options"]))
        for event in table["events"]:
            self.view.see(event)
        self.hand, self._legal, self.version = self.view.hand, table["legal"], table["version"]
        self.moving, self.over = bool(self._legal), table["status"] == "finished"

    def legal(self) -> list[Json]:
        return self._legal

    async def play(self, move: Json) -> None:
        await self.socket.send(json.dumps({"version": self.version, "move": move}))


class PostingSeat(StreamSeat):
    """It listens on the API's socket, and moves by POST."""

    http: httpx.AsyncClient

    async def play(self, move: Json) -> None:
        answer = await self.http.post(
            f"http://127.0.0.1:{self.port}/api/v1/tables/{self.table_id}/moves?since=9999",
            json={"version": self.version, "move": move},
            headers=self.address()[1],
        )
        answer.raise_for_status()


class RivalSeat(Seat):
    """The frames that boardgame.io's own client sends, over Socket.IO's WebSocket transport."""

    def address(self) -> tuple[str, dict[str, str]]:
        return "/socket.io/?EIO=4&transport=websocket", {}

    async def hear(self, frame: str) -> None:
        if frame == "2":
            await self.socket.send("3")
        elif frame.startswith("0"):
            await self.socket.send("40/counting,")
        elif frame.startswith("40"):
            await self._emit("sync", self.table_id, str(self.number), None, 4)
        elif (event := json.loads(frame.partition(",")[2]))[0] in ("sync", "update"):
            state = event[2]["state"] if event[0] == "sync" else event[2]
            self.version, self.over = state["_stateID"], "gameover" in state["ctx"]
            self.moving = state["ctx"]["currentPlayer"] == str(self.number)

    def legal(self) -> list[Json]:
        return [{"type": "add"}]

    async def play(self, move: Json) -> None:
        payload = move | {"args": [], "playerID": str(self.number)}
        action = {"type": "MAKE_MOVE", "payload": payload}
        await self._emit("update", action, self.version, self.table_id, str(self.number))

    async def _emit(self, *event: object) -> None:
        await self.socket.send(f"42/counting,{json.dumps(event)}")
