"""The rules alone on one core, and how `tablee replay` grows with its file.

Run it with `make benchmark`.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random

from benchmarks.figures import Figure, report
from benchmarks.timing import seconds_for
from games.records import FORMAT
from games.registry import GAMES
from games.rules.entries import Entry, Json, Seat
from tests.live.site import TABLEE, Site

RUNS = 5
PLAYERS = 4
OPTIONS: dict[str, Json] = {
    "socartes": {"families": 7, "jokers": 2, "companions": ["A+1", "B+1"]},
    "soft-poker": {},
}
GAMES_PLAYED = {"socartes": 100, "soft-poker": 1000}
RECORDS = 100  # of each game
COPIES = 5  # so that starting does not hide the smaller file, and the larger is within the limit

Log = list[tuple[Seat | None, Entry]]


def random_logs(name: str) -> list[Log]:
    source, logs = Random(0), []
    for _ in range(GAMES_PLAYED[name]):
        game, log = GAMES[name].rules.start(PLAYERS, OPTIONS[name]), []
        while not game.over:
            lot = game.lot()
            log.append((game.to_move, lot(source) if lot else source.choice(game.legal())))
            game = game.after(log[-1][1])
        logs.append(log)
    return logs


def play(name: str, logs: list[Log]) -> None:
    for log in logs:
        game = GAMES[name].rules.start(PLAYERS, OPTIONS[name])
        for seat, entry in log:
            game, _ = game.play(seat, entry)
        assert game.over


def seconds(work: Callable[[], object]) -> float:
    """The fastest run: on a shared machine, slower ones measure other programs' load."""
    return min(seconds_for(work) for _ in range(RUNS))


def speeds(name: str, logs: list[Log], target: int | None) -> list[Figure]:
    moves = sum(seat is not None for log in logs for seat, _ in log)
    played, chosen = seconds(lambda: play(name, logs)), seconds(lambda: random_logs(name))
    return [
        Figure(f"{name}, {moves} moves played", moves / played, "a second", at_least=target),
        Figure(f"{name}, each also chosen among the legal ones", moves / chosen, "a second"),
    ]


def record_line(name: str, log: Log) -> str:
    lines = [entry.to_json() | ({} if seat is None else {"seat": seat}) for seat, entry in log]
    record = {"format": FORMAT, "game": name, "players": PLAYERS, "options": OPTIONS[name]}
    return json.dumps(record | {"log": lines}) + "\n"


def replay_seconds(records: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path, environment = Path(folder) / "records.jsonl", Site(folder).environment
        path.write_text(records, encoding="utf-8")
        command = [*TABLEE, "replay", str(path), "--json"]
        return seconds(
            lambda: subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
        )


def main() -> None:
    logs = {name: random_logs(name) for name in OPTIONS}
    lines = [record_line(name, log) for name in logs for log in logs[name][:RECORDS]] * COPIES
    records, count = "".join(lines), len(lines)
    start = replay_seconds(record_line("soft-poker", []))
    few, many = replay_seconds(records), replay_seconds(records * 10)
    figures = [
        *speeds("socartes", logs["socartes"], 50_000),
        *speeds("soft-poker", logs["soft-poker"], None),
        Figure("Replaying one empty record", start, "s"),
        Figure(f"Replaying {count} records", few, "s"),
        Figure(f"Replaying {count * 10} records", many, "s"),
        Figure("Ten times the records", many / few, "times as long", at_most=12),
        Figure("The same, less starting", (many - start) / (few - start), "times", at_most=12),
    ]
    sys.exit(report(figures))


if __name__ == "__main__":
    main()
