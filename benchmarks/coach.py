"""How often Soft poker's coach blames each level of bot, and what it puts down to luck and choices.

Everything but the time is seeded. `python -m benchmarks.coach 100` plays fewer games of each level.
"""

import os
import sys
import tempfile
from collections.abc import Iterator
from math import sqrt
from statistics import fmean, stdev
from time import process_time

import django

from benchmarks.figures import Figure, report
from tests.live.site import Site

GAMES = 1000


def measure(level: str, games: int) -> Iterator[Figure]:
    from tests.soft_poker.coached import blames_in, game_of, splits_of

    histories = [game_of(level, seed) for seed in range(games)]
    blames = [blames_in(history) for history in histories]
    for kind in ("cards", "stakes"):
        share = fmean(blamed for game in blames for blamed in game[kind])
        yield Figure(f"{level}, {kind} blamed", 100 * share, "%")
    began = process_time()
    splits = [split for history in histories for split in splits_of(history)]
    seconds = process_time() - began
    for name, amounts in {
        "cards dealt": [split.points.cards for split in splits],
        "final card": [split.points.final for split in splits],
        "luck": [split.points.luck for split in splits],
        "luck as shown": [split.points.rounded().luck for split in splits],
        "choices": [split.points.choices for split in splits],
        "stakes": [split.chips.stakes for split in splits],
    }.items():
        margin = 1.96 * stdev(amounts) / sqrt(len(amounts))
        yield Figure(f"{level}, {name}", fmean(amounts), f"± {margin:.2f} a round")
    yield Figure(f"{level}, CPU to split a game", 1000 * seconds / games, "ms")


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else GAMES
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(Site(folder).environment)
        django.setup()
        from tests.soft_poker.coached import LEVELS

        report([figure for level in LEVELS for figure in measure(level, games)])


if __name__ == "__main__":
    main()
