"""Pupils, who enter a tournament, go where they are called and play, and what is noted of them."""

import asyncio
import re
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from random import Random

from benchmarks.phones.browser import Browser
from benchmarks.phones.page import LivePage, attribute
from games.rules.entries import Json
from tests.live.people import hand_in_parts, moves_in, parts_in, version_in

HITS = 0.8  # of requests, so that a round takes minutes
_OWN_SEAT = re.compile(r'class="rim">\s*<div id="seat-(\d)"')
_AWAY = re.compile(r'id="seat-(\d)" class="[^"]* absent')

source = Random()


@dataclass
class Table:
    """What its pupils know between them."""

    seats: dict[int, "Pupil"] = field(default_factory=dict)
    version: int = 1
    played: set[int] = field(default_factory=set)  # the versions in which one of them moved
    sent: tuple[int, float, bool] = (0, 0, False)  # the last: its version, when, amid a seating
    unaware: set["Pupil"] = field(default_factory=set)  # of that move, so far


@dataclass
class Notes:
    pace: float  # mean seconds a move
    follow_after: float = (
        15  # seconds on a game's last screen, as static/js/tables/follow.js leaves it
    )
    counts: Counter[str] = field(default_factory=Counter)
    tables: defaultdict[str, Table] = field(default_factory=lambda: defaultdict(Table))
    away: set[tuple[str, str]] = field(default_factory=set)
    unseated: set["Pupil"] = field(default_factory=set)  # since their teacher pressed Start
    # In ms, from sending a move until the last other phone has it. By whether some were unseated.
    latencies: defaultdict[bool, list[float]] = field(default_factory=lambda: defaultdict(list))
    questions: list[float] = field(default_factory=list)  # in ms, from a tap on a locked card
    answers: list[tuple[float, float]] = field(default_factory=list)  # when, and ms to its verdict

    @property
    def moves_made_for_them(self) -> int:
        """A table's first version is its shuffle."""
        return sum(len(set(range(1, t.version)) - t.played) for t in self.tables.values())


class Pupil:
    """Whatever their device."""

    timed = True

    def __init__(self, notes: Notes, name: str) -> None:
        self.notes, self.name = notes, name
        self.path, self.version, self.parts = "", 0, {}
        self.connected = self.playing = self.sees_podium = False
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def at_a_table(self) -> bool:
        return self.path.startswith("/tables/")

    def start(self, job: object) -> None:
        self._tasks.add(task := asyncio.create_task(job))
        task.add_done_callback(self._tasks.discard)

    def arrive(self, path: str) -> None:
        self.path, self.version, self.parts, self.connected = path, 0, {}, False

    def settle(self) -> None:
        self.connected = True
        if self.at_a_table:
            self.notes.unseated.discard(self)

    def see(self, html: str) -> None:
        self.sees_podium |= 'class="podium"' in html and not self.at_a_table
        if not self.at_a_table or (version := version_in(html)) is None:
            return
        table, now = self.notes.tables[self.path], time.perf_counter()
        self.parts |= parts_in(html)
        self.playing = 'class="table ' in html if 'id="screen"' in html else self.playing
        self.notes.away |= {(self.path, seat) for seat in _AWAY.findall(html)}
        if own := _OWN_SEAT.search(html):
            table.seats[int(own[1])] = self
        if version == self.version:
            return
        self.version, table.version = version, max(version, table.version)
        if self in table.unaware and version > table.sent[0]:
            table.unaware.remove(self)
            if not table.unaware:
                self.notes.latencies[table.sent[2]].append((now - table.sent[1]) * 1000)
        if "data-alert" in self.parts["metadata"]:
            self.start(self._think(table, version, moves_in(html)))

    async def _think(self, table: Table, version: int, legal: list[Json]) -> None:
        await asyncio.sleep(self.notes.pace * source.uniform(2 / 3, 4 / 3))
        legal = await self.choices(version, legal)
        if version != self.version:
            return
        hands = {number: pupil.hand for number, pupil in table.seats.items()}
        hitting = [move for move in legal if move.get("card") in hands.get(move.get("target"), ())]
        move = source.choice(hitting if hitting and source.random() < HITS else legal)
        table.played.add(version)
        watching = (pupil for pupil in table.seats.values() if pupil.timed and pupil.connected)
        table.unaware = set(watching) - {self} if self.timed else set()
        table.sent = version, time.perf_counter(), bool(self.notes.unseated)
        await self.play(version, move)

    async def choices(self, version: int, offered: list[Json]) -> list[Json]:
        return offered

    @property
    def hand(self) -> set[str]:
        return hand_in_parts(self.parts)

    async def play(self, version: int, move: Json) -> None:
        raise NotImplementedError


class Phone(Pupil):
    page: LivePage | None = None

    def __init__(self, notes: Notes, name: str, port: int) -> None:
        super().__init__(notes, name)
        self.browser, self._going_to = Browser(port, notes.counts), ""

    @property
    def files_asked(self) -> int:
        return self.browser.files_asked

    async def empty_cache(self) -> None:
        self.browser.empty_cache()

    async def enter(self, join_url: str) -> None:
        await self.go(join_url)
        await self.go(join_url, {"nickname": self.name})

    async def go(self, path: str, fields: dict[str, object] | None = None) -> str:
        """The page that it leaves stays open until the next one's HTML comes."""
        response = await self.browser.request(path, fields)
        if response.status == 302:
            return await self.go(response.headers["location"])
        assert response.status == 200, (path, response.status)
        if self.page:
            self.page.close()
        self.arrive(path)
        self._going_to, self.page = "", LivePage(self.browser, self.see)
        await self.page.show(html := response.text)
        self.settle()
        return html

    def see(self, html: str) -> None:
        super().see(html)
        if (call := attribute("call", html)) and self._going_to != call:
            self._going_to = call
            self.start(self.go(call))
        elif "data-follow=" in html and not self._going_to:
            self._going_to = re.search(r'href="([^"]+)" data-follow=', html)[1]
            self.start(self._follow(self._going_to))

    async def _follow(self, path: str) -> None:
        await asyncio.sleep(self.notes.follow_after)
        if self._going_to == path:
            await self.go(path)

    async def play(self, version: int, move: Json) -> None:
        await self.page.play(version, move)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        if self.page:
            self.page.close()
        self.browser.close()
