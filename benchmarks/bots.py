"""How strong the bots are, how long their games last, and how long the expert thinks.

Everything but the times is seeded, and no weight was tuned on these deals. Name a game to
measure it alone: `python -m benchmarks.bots socartes`.
"""

import sys
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from itertools import product
from typing import NamedTuple

from benchmarks.figures import Figure, report
from benchmarks.likeliest import Likeliest
from benchmarks.stopper import Stopper
from games.bots.arena import Entrant, play_deal
from games.bots.tally import Report, tally
from games.registry import GAMES
from games.rules.entries import Json
from games.rules.families import FAMILY_SIZES
from games.socartes.rules.cards import FAMILIES

SEED = 20_000
BASELINES = {"likeliest": Likeliest, "stopper": Stopper}


def with_extras(families: int, jokers: int = 2) -> Json:
    companions = [f"{family}+1" for family in FAMILIES[:families]]
    return {"families": families, "jokers": jokers, "companions": companions}


class Trial(NamedTuple):
    """One bot against several copies of another."""

    bot: str
    rivals: int
    rival: str
    deals: int
    target: int | None = None  # percent
    options: Json = {}


def at_family_size(size: int, target: int) -> list[Trial]:
    """Smaller families leave more to luck, so a level need only win more than its share."""
    options = {"family_size": size}
    return [
        Trial("normal", 3, "easy", 500, 25, options),
        Trial("expert", 3, "normal", 500, 25, options),
        Trial("expert", 3, "likeliest", 1500, target, options),
    ]


STRENGTH = {
    "socartes": [
        Trial("easy", 3, "random", 100, 45),
        Trial("normal", 3, "easy", 250, 45),
        Trial("expert", 3, "normal", 250, 45),
        Trial("expert", 3, "likeliest", 500, 45),
        Trial("expert", 1, "likeliest", 2000, 62),
        Trial("expert", 3, "likeliest", 250, options={"jokers": 2}),
        Trial("expert", 3, "likeliest", 250, options=with_extras(7)),
        Trial("expert", 1, "likeliest", 500, options=with_extras(7)),
        Trial("expert", 5, "likeliest", 100, options={"families": 10}),
        Trial("likeliest", 3, "normal", 250),
        *at_family_size(3, target=32),
        *at_family_size(4, target=45),
        *at_family_size(5, target=58),
    ],
    "soft-poker": [
        Trial("easy", 2, "random", 2000),
        Trial("normal", 2, "easy", 2000),
        Trial("expert", 2, "normal", 2000),
        Trial("expert", 2, "random", 4000, 59),
        Trial("expert", 2, "stopper", 4000, 34),
        Trial("expert", 2, "stopper", 1000, options={"final_card": "up"}),
        Trial("expert", 3, "stopper", 500),
        Trial("stopper", 2, "random", 4000),
    ],
}
LARGEST = {
    "socartes": Trial("expert", 5, "expert", 10, options=with_extras(10, jokers=6)),
    "soft-poker": Trial("expert", 3, "expert", 50),
}


def run(game: str, trial: Trial, pool: Executor | None = None) -> Report:
    entrants = [
        Entrant(name, BASELINES[name]) if name in BASELINES else Entrant.of_level(game, name)
        for name in (trial.bot, *[trial.rival] * trial.rivals)
    ]
    play = partial(play_deal, game, entrants, GAMES[game].rules.usual_options | trial.options, SEED)
    deals = range(trial.deals)
    return tally(entrants, pool.map(play, deals, chunksize=10) if pool else map(play, deals))


def measure(game: str) -> list[Figure]:
    times = run(game, LARGEST[game]).bots  # first, and alone on the machine
    mean = sum(bot.mean_ms * bot.moves for bot in times) / sum(bot.moves for bot in times)
    figures = [
        Figure(f"{game}: the expert's mean time", mean, "ms", at_most=20),
        Figure(f"{game}: its worst", max(bot.worst_ms for bot in times), "ms", at_most=200),
    ]
    with ProcessPoolExecutor() as pool:
        for trial in STRENGTH[game]:
            played = run(game, trial, pool)
            low, high = played.bots[0].interval
            name = f"{game}: {trial.bot} against {trial.rivals} {trial.rival} {trial.options or ''}"
            unit = f"% ({100 * low:.1f} to {100 * high:.1f}) of {played.games} games"
            figures.append(Figure(name, 100 * played.bots[0].share, unit, at_least=trial.target))
        for level in ("easy", "normal", "expert") if game == "socartes" else ():
            for size, families in product(FAMILY_SIZES, (5, 7, 10)):
                options = {"families": families, "family_size": size}
                played = run(game, Trial(level, 3, level, 50, options=options), pool)
                name = f"{game}: four {level} with {families} families of {size}"
                figures.append(Figure(name, played.moves_per_game, "moves"))
    return figures


if __name__ == "__main__":
    sys.exit(report([figure for game in sys.argv[1:] or STRENGTH for figure in measure(game)]))
