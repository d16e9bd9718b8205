"""Parties of programs that play game after game, and try again whatever goes wrong."""

import json
import time
from contextlib import ExitStack, closing
from itertools import cycle, islice
from random import Random, uniform
from threading import Event, Thread
from typing import NamedTuple

import httpx
from websockets.exceptions import ConnectionClosed, InvalidMessage, InvalidStatus

from tests.api.programs import programs
from tests.live.faults.connections import Refused, Requests, Stream, unless_refused
from tests.live.faults.notes import Sent

SOCARTES = {"game": "socartes", "players": 2, "options": {"families": 4}}
SOFT_POKER = {"game": "soft-poker", "players": 3}
THINKS_AT_MOST = 0.3  # seconds
RETRY_SECONDS = 0.2


class Kind(NamedTuple):
    setup: dict
    people: int
    bots: list
    line: type


KINDS = [
    Kind(game | {"rated": not bots}, game["players"] - len(bots), bots, line)
    for line in (Requests, Stream)
    for game in (SOCARTES, SOFT_POKER)
    for bots in ([], ["normal"] * (game["players"] - 1))
]


class Party(Thread):
    def __init__(self, kind, people, notes):
        super().__init__(daemon=True)
        self.kind, self.people, self.notes = kind, people, notes
        self.last_game, self.dismissed = Event(), Event()
        self.in_flight = False
        self.served_from = 0  # a bot, or with none a person, is known to have moved since then
        self._unanswered = None

    def run(self):
        while not self.dismissed.is_set():
            try:
                if not (table_id := self._table()):
                    return
                self._play(table_id)
            except Exception as error:
                if not _is_excused(error):
                    self.notes.surprises.append(repr(error))
                time.sleep(RETRY_SECONDS)

    def _table(self):
        """Setting one may have worked although no answer came, so the host asks first."""
        host, *guests = self.people
        if unfinished := unless_refused(host.http.get("/api/v1/tables").json()):
            table = unfinished[0]
        elif self.last_game.is_set():
            return None
        else:
            table = unless_refused(host.post("", self.kind.setup | {"bots": self.kind.bots}).json())
        for guest in guests if table["status"] == "waiting" else ():
            unless_refused(guest.post(f"{table['id']}/join").json())
        return table["id"]

    def _play(self, table_id):
        with ExitStack() as stack:
            lines = [stack.enter_context(closing(self.kind.line(p, table_id))) for p in self.people]
            table = lines[0].look()
            # As docs/api.md advises. It is also what would get a move played twice.
            if (move := self._unanswered) and move.table == table_id:
                self._unanswered = None
                lines[move.entry["seat"]].look()
                table = self._send(Requests(self.people[move.entry["seat"]], table_id), move)
            while table["status"] == "playing" and not self.dismissed.is_set():
                if table["legal"]:
                    self.last_game.wait(uniform(0, THINKS_AT_MOST))
                    table = self._send(lines[table["seat"]], _choice(table))
                elif table["to_move"] < len(lines):
                    table = lines[table["to_move"]].look(table["version"])
                else:
                    table = self._wait_for_bots(lines[0], table["version"])

    def _wait_for_bots(self, line, version):
        since, table = time.monotonic(), line.wait(version)
        if table["version"] > version:
            self.served_from = since
        return table

    def _send(self, line, move):
        self.notes.sent.append(move)
        self.in_flight, sent_at = True, time.monotonic()
        try:
            table = line.move({"version": move.version, "move": move.entry})
        except Exception as error:
            if not (isinstance(error, Refused) and error.code == "stale"):
                self._unanswered = move
                self.notes.unanswered.append(move)
            raise
        finally:
            self.in_flight = False
        self.notes.acknowledge(move, sent_at)
        if not self.kind.bots:
            self.served_from = sent_at
        return table


def gather(site, notes, count):
    """Each party has accounts of its own, so that its open table is the host's only one."""
    kinds = list(islice(cycle(KINDS), count))
    names = [f"player{number}" for number in range(sum(kind.people for kind in kinds))]
    people = iter(programs(site, *names))
    return [Party(kind, list(islice(people, kind.people)), notes) for kind in kinds]


def _choice(table):
    """Always the same at one version, so that a late copy cannot pass for another move."""
    move = Random(f"{table['id']}/{table['version']}").choice(
        sorted(table["legal"], key=json.dumps)
    )
    return Sent(table["id"], table["version"], move | {"seat": table["seat"]})


def _is_excused(error):
    """An outage may break a connection or give a 503. It may not give a 500, or silence."""
    match error:
        case Refused():
            return error.code in ("stale", "unavailable")
        case InvalidStatus():
            return error.response.status_code == 503
    broken = httpx.NetworkError | httpx.RemoteProtocolError | ConnectionClosed | InvalidMessage
    return isinstance(error, broken | ConnectionError)
