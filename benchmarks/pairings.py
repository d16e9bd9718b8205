"""How long the mixed schedule goes without a rematch, and how fast rounds are paired.

Run it with `make benchmark`.
"""

import subprocess
import sys
import tempfile
import time
from random import Random

from benchmarks.figures import Figure, report
from games.tournaments.pairing import Round, Sizes, mixed_schedule, pair_swiss
from tests.live.site import TABLEE, Site
from tests.tournaments.test_pairing_schedule import (
    PROMISED,
    RECORDS,
    rounds_without_rematch,
    three_quarters,
)

FIELDS = range(8, 65)
SWISS_ENTRANTS = 1000
SWISS_ROUNDS = 12


def reached(players: int, size: int, rounds: int) -> tuple[int, float]:
    """The rounds before the first rematch, and the seconds that the schedule took."""
    start = time.perf_counter()
    schedule = mixed_schedule(players, Sizes(size, 2, size), rounds)
    seconds = time.perf_counter() - start
    return rounds_without_rematch(schedule), seconds


def print_records() -> None:
    for size, records in RECORDS.items():
        for players, record in records.items():
            rounds, seconds = reached(players, size, record)
            print(f"{players} at tables of {size}: {rounds} of {record} rounds in {seconds:.2f} s")


def print_fields(size: int) -> None:
    targets = {players: three_quarters(players, size) for players in FIELDS}
    results = {players: reached(players, size, targets[players]) for players in FIELDS}
    misses = [
        f"{players} ({rounds} of {targets[players]})"
        for players, (rounds, _) in results.items()
        if rounds < targets[players]
    ]
    print(
        f"{FIELDS[0]} to {FIELDS[-1]} players at tables of {size}:",
        f"{len(FIELDS) - len(misses)} of {len(FIELDS)} reach three quarters of the nearest record,",
        f"the slowest in {max(seconds for _, seconds in results.values()):.2f} s.",
        f"Misses: {', '.join(misses) or 'none'}.",
    )


def command_seconds(players: int, size: int, rounds: int) -> float:
    flags = [f"--players={players}", f"--table-size={size}", f"--rounds={rounds}", "--json"]
    with tempfile.TemporaryDirectory() as folder:
        environment, start = Site(folder).environment, time.perf_counter()
        command = [*TABLEE, "pairings", *flags]
        subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start


def swiss_seconds(size: int) -> float:
    """The slowest round of a tournament with random results."""
    source, times = Random(0), []
    points = dict.fromkeys(range(SWISS_ENTRANTS), 0.0)
    past: list[Round] = []
    for _ in range(SWISS_ROUNDS):
        points = dict(sorted(points.items(), key=lambda line: -line[1]))
        start = time.perf_counter()
        past.append(pair_swiss(points, past, Sizes(size, 2, 6)))
        times.append(time.perf_counter() - start)
        for table in past[-1].tables:
            for beaten, player in enumerate(source.sample(table, len(table))):
                points[player] += 6 * beaten / (len(table) - 1)
    return max(times)


def main() -> None:
    print_records()
    for size in RECORDS:
        print_fields(size)
    command = "The command, for {} players at tables of {} over {} rounds"
    swiss = f"The slowest Swiss round of {SWISS_ENTRANTS} at tables of {{}}"
    figures = [
        *(Figure(command.format(*case), command_seconds(*case), "s", 2) for case in PROMISED),
        *(Figure(swiss.format(size), swiss_seconds(size), "s", 2) for size in (2, 3, 4, 6)),
    ]
    sys.exit(report(figures))


if __name__ == "__main__":
    main()
