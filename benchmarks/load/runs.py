"""Playing many tables at once, and what it cost the server."""

import asyncio
import gc
import statistics
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from random import Random
from typing import Any, NamedTuple, TypeVar

import httpx
import psutil

from benchmarks.load.seats import PostingSeat, Seat
from benchmarks.load.servers import Server
from games.rules.entries import Json

HITS = 0.6  # of requests, which gives games about as long as forgetful people's
OPENING_AT_ONCE = 10  # tables
MOST_SECONDS = 900
CHECK_EVERY = 0.5  # seconds

Result = TypeVar("Result")


class Run(NamedTuple):
    latencies: list[float]  # in ms, from sending a move until the last other seat has it
    seconds: float
    cpu_seconds: float
    stolen_seconds: float  # for which a virtual machine's cores were given to its neighbours
    memory: int  # at the end, in bytes

    @classmethod
    def joined(cls, runs: list["Run"]) -> "Run":
        latencies = [latency for run in runs for latency in run.latencies]
        seconds, cpu = sum(run.seconds for run in runs), sum(run.cpu_seconds for run in runs)
        stolen = sum(run.stolen_seconds for run in runs)
        return cls(latencies, seconds, cpu, stolen, runs[-1].memory)

    @property
    def cpu(self) -> float:
        """In ms a move."""
        return self.cpu_seconds / len(self.latencies) * 1000

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    @property
    def stolen(self) -> float:
        """In per cent of the machine."""
        return self.stolen_seconds / self.seconds / psutil.cpu_count() * 100

    def percentile(self, rank: int) -> float:
        return statistics.quantiles(self.latencies, n=100)[rank - 1]


def choose(seats: list[Seat], mover: Seat, source: Random, hits: float) -> Json:
    """The benchmark holds all four seats, so it can hit as often as it likes."""
    legal, hands = mover.legal(), [seat.hand for seat in seats]
    wanted = source.random() < hits
    fitting = [
        move
        for move in legal
        if move["type"] != "ask" or (move["card"] in hands[move["target"]]) == wanted
    ]
    return source.choice(fitting or legal)


async def play(
    seats: list[Seat],
    latencies: list[float],
    moves: int = 10_000,
    every: float = 0.0,
    hits: float = HITS,
) -> None:
    """Until the game ends, or for so many moves: one `every` so many seconds, or with no pause."""
    source = Random()
    due = time.perf_counter() + every * source.random()
    for _ in range(moves):
        if seats[0].over:
            return
        mover = next(seat for seat in seats if seat.moving)
        move, version = choose(seats, mover, source, hits), mover.version
        await asyncio.sleep(due - time.perf_counter())
        due += every
        sent = time.perf_counter()
        await mover.play(move)
        heard = max([await seat.past(version) for seat in seats if seat is not mover])
        latencies.append((heard - sent) * 1000)
        await mover.past(version)


@asynccontextmanager
async def seated(tables: list[list[Seat]]) -> AsyncIterator[list[list[Seat]]]:
    opening = asyncio.Semaphore(OPENING_AT_ONCE)

    async def sit(seats: list[Seat]) -> None:
        async with opening:
            for seat in seats:
                await seat.open()

    limits = httpx.Limits(max_connections=None, max_keepalive_connections=None, keepalive_expiry=2)
    async with httpx.AsyncClient(trust_env=False, timeout=120, limits=limits) as PostingSeat.http:
        await asyncio.gather(*map(sit, tables))
        yield tables
        await asyncio.gather(*(seat.close() for seats in tables for seat in seats))


async def measure(server: Server, tables: list[list[Seat]], **how: float) -> Run:
    await settled(server)
    gc.collect()
    gc.disable()  # a pause of the benchmark's own would pass for the server's
    latencies, cpu, stolen, start = [], server.cpu_seconds(), _stolen(), time.perf_counter()
    async with asyncio.timeout(MOST_SECONDS):
        await asyncio.gather(*(play(seats, latencies, **how) for seats in tables))
    seconds, stolen = time.perf_counter() - start, _stolen() - stolen
    await settled(server)
    gc.enable()
    return Run(latencies, seconds, server.cpu_seconds() - cpu, stolen, server.memory())


def _stolen() -> float:
    return getattr(psutil.cpu_times(), "steal", 0)


async def run_on(server: Server, count: int, kind: type[Seat], **how: float) -> Run:
    """On so many new tables."""
    async with seated(await asyncio.to_thread(server.deal, count, kind)) as tables:
        return await measure(server, tables, **how)


async def while_alive(job: Coroutine[Any, Any, Result], *servers: Server) -> Result:
    """Gives the job up as soon as a server dies, even one that it is not using just then."""
    task = asyncio.create_task(job)
    try:
        while not task.done():
            await asyncio.wait([task], timeout=CHECK_EVERY)
            if task.done() and task.exception():
                await asyncio.sleep(CHECK_EVERY)  # a process loses its sockets before it is dead
            for server in servers:
                server.check()
        return task.result()
    finally:
        task.cancel()


async def settled(server: Server) -> None:
    """Waits for what follows moves: boardgame.io's writes, and our stats."""
    for _ in range(200):
        before = server.cpu_seconds()
        await asyncio.sleep(0.25)
        if server.cpu_seconds() - before < 0.05:
            return
