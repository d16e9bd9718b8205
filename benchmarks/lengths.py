"""How many moves a game of SoCartes takes, from which tournaments are planned.

    python -m benchmarks.lengths

Forgetful bots stand for children: `easy` and `normal`, half the games each. The seeds are fixed.
It prints the mean, and in brackets the length that nine games in ten do not pass. A round waits
for its slowest table, so the planner takes the second, and this fails if its own are far off.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from random import Random
from statistics import mean, quantiles

from benchmarks.figures import Figure, report
from games.bots.arena import Entrant, play_game
from games.rules.families import FAMILY_SIZES
from games.socartes.rules import SoCartes
from games.socartes.setup.moves import MEASURED_FAMILIES, slow_game_moves

GAMES = 200
LEVELS = ("easy", "normal")


def measure(case: tuple[int, int, int]) -> tuple[float, float]:
    families, size, players = case
    options, moves = SoCartes.usual_options | {"families": families, "family_size": size}, []
    for number in range(GAMES):
        seated = [Entrant.of_level(SoCartes.name, LEVELS[number % len(LEVELS)])] * players
        chance, *sources = (Random(f"{case}/{number}/{each}") for each in range(1 + players))
        _history, seconds = play_game(SoCartes.name, seated, options, chance, sources)
        moves.append(sum(map(len, seconds)))
    return mean(moves), quantiles(moves, n=10)[-1]


def main() -> bool:
    games, tables = list(product(MEASURED_FAMILIES, FAMILY_SIZES)), SoCartes.table_sizes
    cases = [(*game, players) for game in games for players in tables if players <= game[0]]
    with ProcessPoolExecutor() as pool:
        measured = dict(zip(cases, pool.map(measure, cases), strict=True))
    print("| Families | Cards a family |", " | ".join(f"{n} players" for n in tables), "|")
    print("|---" * (2 + len(tables)) + "|")
    for game in games:
        row = (
            "{:.0f} ({:.0f})".format(*measured[*game, n]) if n <= game[0] else "" for n in tables
        )
        print("| {} | {} |".format(*game), " | ".join(row), "|")
    gap = max(abs(slow_game_moves(*case) / slow - 1) for case, (_mean, slow) in measured.items())
    return report([Figure("The planner's largest error", 100 * gap, "%", at_most=10)])


if __name__ == "__main__":
    sys.exit(main())
