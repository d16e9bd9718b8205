"""python -m benchmarks.load [rival] [one] [many] [paced] [long] [past]: all of them by default.

All traffic stays on loopback, and it takes about half an hour. `rival` needs Node and npm.
"""

import asyncio
import resource
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from statistics import median

from benchmarks.figures import Figure, report
from benchmarks.load.runs import Run, measure, run_on, seated, while_alive
from benchmarks.load.seats import PageSeat, PostingSeat, RivalSeat, Seat, StreamSeat
from benchmarks.load.servers import Server, ServerDied, many_processes, one_process, rival, seed

KINDS = {"pages": PageSeat, "API socket": StreamSeat, "API by POST": PostingSeat}
ROUNDS = 3
RIVAL_ROUNDS = 5
RIVAL_TABLES = 10


def figures_of(name: str, run: Run, slowest: float | None = None) -> list[Figure]:
    return [
        Figure(f"{name}, CPU over {len(run.latencies)} moves", run.cpu, "ms a move"),
        Figure("    latency, median", run.percentile(50), "ms"),
        Figure("    latency, 95th percentile", run.percentile(95), "ms", slowest),
        Figure("    rate", run.rate, "moves a second"),
        Figure("    taken by the machine's neighbours", run.stolen, "%"),
    ]


async def warm(server: Server, kind: type[Seat]) -> None:
    """What is done only once must not pass for the cost of moves: compiling, and the backup."""
    await run_on(server, 4, kind)
    await asyncio.to_thread(server.wait_for_backup)


async def in_turn(ours: Server, theirs: Server) -> dict[str, list[Run]]:
    """Whole games, in turn, so that changes in the machine's speed affect all alike."""
    entrants = {
        "boardgame.io": (theirs, RivalSeat),
        "Pages": (ours, PageSeat),
        "API socket": (ours, StreamSeat),
    }
    for server, kind in entrants.values():
        await warm(server, kind)
    runs = {name: [] for name in entrants}
    for _ in range(RIVAL_ROUNDS):
        for name, (server, kind) in entrants.items():
            runs[name].append(await run_on(server, RIVAL_TABLES, kind))
    return runs


async def beside_the_rival() -> list[Figure]:
    with one_process() as ours, rival() as theirs:
        runs = await while_alive(in_turn(ours, theirs), ours, theirs)
    figures = []
    for name, rounds in runs.items():
        figures += figures_of(f"{name}, {RIVAL_TABLES} tables", Run.joined(rounds))
        if name != "boardgame.io":
            pairs = zip(rounds, runs["boardgame.io"], strict=True)
            ratios = sorted(run.cpu / other.cpu for run, other in pairs)
            figures += [
                Figure("    CPU beside boardgame.io's, median round", median(ratios), "times", 2),
                Figure("    best round", ratios[0], "times"),
                Figure("    worst round", ratios[-1], "times"),
            ]
    return figures


async def by_size(mode: str, start: Callable[[], AbstractContextManager[Server]]) -> list[Figure]:
    """With no pause between moves. Each kind has a fresh server, for the sake of its memory."""
    figures = []
    for name, kind in KINDS.items():
        with start() as server:
            await warm(server, kind)
            alone = Run.joined([await run_on(server, 1, kind) for _ in range(ROUNDS)])
            figures += figures_of(f"{mode}, {name}, 1 table", alone)
            for count, moves in ((50, 20),) if kind is PostingSeat else ((50, 60), (500, 12)):
                run = await run_on(server, count, kind, moves=moves)
                figures += figures_of(f"{mode}, {name}, {count} tables", run)
            if kind is not PostingSeat:
                each = (run.memory - alone.memory) / (4 * count)
                figures.append(Figure("    memory", each / 1e3, "KB a socket"))
    return figures


async def paced() -> list[Figure]:
    with one_process() as server:
        await warm(server, PageSeat)
        run = await run_on(server, 500, PageSeat, moves=24, every=5)
    return [
        *figures_of("500 tables that move every 5 s", run, slowest=100),
        Figure("    latency, 99th percentile", run.percentile(99), "ms"),
        Figure("    resident memory", run.memory / 1e6, "MB", 1000),
    ]


async def long_games() -> list[Figure]:
    """Every request misses, so no game ends. Young and old tables take turns."""
    with one_process() as server:
        await warm(server, PageSeat)
        young, old = [], []
        async with seated(server.deal(10, PageSeat)) as aged:
            await measure(server, aged, moves=800, hits=0)
            for _ in range(ROUNDS):
                async with seated(server.deal(50, PageSeat)) as new:
                    await measure(server, new, moves=3, hits=0)
                    young.append(await measure(server, new, moves=10, hits=0))
                old.append(await measure(server, aged, moves=50, hits=0))
    return [
        Figure("Moves 4 to 13, CPU", Run.joined(young).cpu, "ms a move"),
        Figure("Moves 801 to 950, CPU", Run.joined(old).cpu, "ms a move"),
    ]


async def with_a_past() -> list[Figure]:
    with one_process() as empty, one_process(lambda site: seed(site, "past")) as full:
        runs = {empty: [], full: []}
        for server in runs:
            await warm(server, PageSeat)
        backup = full.wait_for_backup()
        for _ in range(ROUNDS):
            for server, rounds in runs.items():
                rounds.append(await run_on(server, 20, PageSeat))
    return [
        Figure("The day's backup, after 100,000 games", backup, "s"),
        *figures_of("On a new site, 20 tables", Run.joined(runs[empty])),
        *figures_of("After 100,000 games, 20 tables", Run.joined(runs[full])),
    ]


SECTIONS = {
    "rival": beside_the_rival,
    "one": partial(by_size, "One process", one_process),
    "many": partial(by_size, "Many processes", many_processes),
    "paced": paced,
    "long": long_games,
    "past": with_a_past,
}

if __name__ == "__main__":
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    try:
        missed = [report(asyncio.run(SECTIONS[name]())) for name in sys.argv[1:] or SECTIONS]
    except ServerDied as death:
        sys.exit("\n".join([str(death), *getattr(death, "__notes__", [])]))
    sys.exit(any(missed))
