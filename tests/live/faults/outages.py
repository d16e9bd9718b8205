"""One `kill -9` in the middle of play, and the wait until every party plays again."""

import time
from collections.abc import Callable
from random import uniform
from typing import NamedTuple

from tests.live.site import eventually

PATIENCE = 120  # seconds; it only keeps a failure from hanging
MOVES_WITHOUT_REDIS = 2  # for each party that needs no bot


class Victim(NamedTuple):
    name: str
    kill: Callable
    start: Callable


class Outage(NamedTuple):
    victim: str
    in_flight: int  # moves, just before the kill
    receipts: list  # of the moves made while it was down
    recovery: float  # seconds from starting it again


def victims(site, postgres, redis):
    """In turn, for ever. The worker is that of the bots, and next time that of the stats."""

    def process(name, title):
        return Victim(title, lambda: site.kill(name), lambda: site.launch(name))

    while True:
        for worker in site.workers:
            yield process("web", "the web process")
            yield process(worker, "a worker")
            yield Victim("Redis", redis.kill, redis.start)
            yield Victim("PostgreSQL", postgres.kill, postgres.start)


def strike(victim, site, parties, notes):
    in_flight = eventually(lambda: sum(party.in_flight for party in parties), PATIENCE, 0.001)
    victim.kill()
    killed_at = time.monotonic()
    time.sleep(uniform(0.2, 1))
    if victim.name == "Redis":
        unaided = [party for party in parties if not party.kind.bots]
        for _ in range(MOVES_WITHOUT_REDIS):
            _until_each_moves(unaided, "while Redis is down")
    started_at = time.monotonic()
    victim.start()
    eventually(lambda: not site.down(), PATIENCE, 0.2)
    _until_each_moves(parties, f"since {victim.name} came back", started_at)
    recovery = time.monotonic() - started_at
    return Outage(victim.name, in_flight, notes.between(killed_at, started_at), recovery)


def _until_each_moves(parties, when, since=None):
    since = since or time.monotonic()

    def stuck():
        return [party.kind for party in parties if party.served_from < since]

    while stuck():
        assert time.monotonic() < since + PATIENCE, f"No move {when}: {stuck()}"
        time.sleep(0.02)
