"""One table on a real `tablee serve`: latency, memory, start, stop and idle CPU.

Run it with `make benchmark`. All traffic stays on loopback, and it takes about two minutes.
"""

import signal
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from random import Random

import psutil

from benchmarks.figures import Figure, report
from benchmarks.timing import seconds_for
from tests.live.people import frame_with, moves_in, send_move, table_of, version_in
from tests.live.site import Site

MOVES = 1000
RESTARTS = 5
IDLE_SECONDS = 30


def latencies(site: Site) -> list[float]:
    """From sending a move to its HTML reaching the last of the three other players, in ms."""
    source, times = Random(0), []
    while len(times) < MOVES:
        people = table_of(
            site, "Léa", "Sam", "Zoé", "Tom", size="classic", jokers=2, companions=True
        )
        with ExitStack() as stack:
            sockets = [stack.enter_context(person.socket()) for person in people]
            frames = [frame_with(socket, 'id="metadata"') for socket in sockets]
            for _ in range(min(250, MOVES - len(times))):
                mover = next((n for n, frame in enumerate(frames) if "data-alert" in frame), None)
                if mover is None:
                    break  # the game is over
                version, move = version_in(frames[mover]), source.choice(moves_in(frames[mover]))

                def is_news(frame: str, version: int = version) -> bool:
                    return (version_in(frame) or 0) > version

                start = time.perf_counter()
                send_move(sockets[mover], version, move)
                for other in (n for n in range(len(people)) if n != mover):
                    frames[other] = frame_with(sockets[other], is_news)
                times.append((time.perf_counter() - start) * 1000)
                frames[mover] = frame_with(sockets[mover], is_news)
    return times


def idle_cpu(process: psutil.Process) -> float:
    """In percent of one core."""
    before = sum(process.cpu_times()[:2])
    time.sleep(IDLE_SECONDS)
    return (sum(process.cpu_times()[:2]) - before) / IDLE_SECONDS * 100


def seconds_to_start(site: Site) -> float:
    return seconds_for(site.start)


def seconds_to_stop(site: Site) -> float:
    [player] = table_of(site, "Léa", bots=2)
    with player.socket():
        start = time.perf_counter()
        site.process.send_signal(signal.SIGINT)
        site.process.wait(30)
        return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder)
        try:
            first_start = seconds_to_start(site)
            process = psutil.Process(site.process.pid)
            times = latencies(site)
            memory = process.memory_info().rss / 1e6
            cpu = idle_cpu(process)
            stops, starts = [], []
            for _ in range(RESTARTS):
                stops.append(seconds_to_stop(site))
                starts.append(seconds_to_start(site))
        finally:
            site.kill()

    slowest_twentieth = statistics.quantiles(times, n=20)[-1]
    figures = [
        Figure("Move to the other sockets, median", statistics.median(times), "ms"),
        Figure("Move to the other sockets, 95th percentile", slowest_twentieth, "ms", 50),
        Figure(f"Resident memory after {len(times)} moves", memory, "MB", 250),
        Figure("First start", first_start, "s"),
        Figure(f"Later start, slowest of {RESTARTS}", max(starts), "s", 5),
        Figure(f"Ctrl-C, slowest of {RESTARTS}", max(stops), "s", 2),
        Figure("CPU when idle", cpu, "% of a core", 2),
    ]
    sys.exit(report(figures))


if __name__ == "__main__":
    main()
