"""Which beta suits each game, on simulated players of known strength who play the real rules.

A player of strength 0.7 makes the normal bot's move seven times in ten, and else a random one.
Everything is seeded, so the figures are the same on any machine. Run it with `make benchmark`.
"""

from collections.abc import Sequence
from itertools import combinations
from math import exp, log, sqrt
from random import Random
from statistics import correlation, fmean
from typing import NamedTuple

from games.registry import GAMES
from games.stats.skill import Skill, rate

TABLES = {
    "socartes": (GAMES["socartes"].rules.usual_options, (2, 3, 4)),
    "soft-poker": (GAMES["soft-poker"].rules.usual_options, (3, 4)),
}
BETAS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48)
LEAGUES, PLAYERS, GAMES_A_LEAGUE = 10, 30, 400


class Played(NamedTuple):
    players: Sequence[int]
    places: Sequence[int]


class Fit(NamedTuple):
    log_loss: float  # of who finishes ahead of whom, foretold before each game; a coin has 0.693
    rank_correlation: float  # of the last ratings with the true strengths


def play(name: str, strengths: Sequence[float], source: Random) -> Sequence[int]:
    options, seats = TABLES[name][0], range(len(strengths))
    game = GAMES[name].rules.start(len(seats), options)
    bots = [GAMES[name].bots["normal"](seat, len(seats), options, source) for seat in seats]
    while not game.over:
        if lot := game.lot():
            entry = lot(source)
        elif source.random() < strengths[game.to_move]:
            entry = bots[game.to_move].choose(game.legal())
        else:
            entry = source.choice(game.legal())
        game, events = game.play(game.to_move, entry)
        for event in events:
            for bot in bots:
                bot.see(event.seen_by(bot.seat))
    return game.result.places


def league(name: str, players: int, games: int, seed: int) -> list[Played]:
    """Players are numbered from the weakest, who plays at random, to the normal bot itself."""
    source, played = Random(seed), []
    for _ in range(games):
        seated = source.sample(range(players), source.choice(TABLES[name][1]))
        played.append(Played(seated, play(name, [n / (players - 1) for n in seated], source)))
    return played


def fit(played: Sequence[Played], players: int, beta: float) -> Fit:
    skills, losses = [Skill()] * players, []
    for seated, places in played:
        # The model's own odds, which its updates assume.
        spread = sqrt(sum(skills[player].sigma ** 2 + beta**2 for player in seated))
        for (high, ahead), (low, behind) in combinations(
            sorted(zip(places, seated, strict=True)), 2
        ):
            if high != low:
                losses.append(log(1 + exp((skills[behind].mu - skills[ahead].mu) / spread)))
        after = rate([[skills[player]] for player in seated], places, beta)
        for player, (skill,) in zip(seated, after, strict=True):
            skills[player] = skill
    by_rating = sorted(range(players), key=lambda player: skills[player].mu)
    return Fit(fmean(losses), correlation(by_rating, range(players)))


def main() -> None:
    for name in TABLES:
        leagues = [league(name, PLAYERS, GAMES_A_LEAGUE, seed) for seed in range(LEAGUES)]
        print(f"{name}: {LEAGUES} leagues of {PLAYERS} players and {GAMES_A_LEAGUE} games")
        for beta in BETAS:
            fits = [fit(played, PLAYERS, beta) for played in leagues]
            loss, ranks = map(fmean, zip(*fits, strict=True))
            print(f"  beta {beta:2}: log loss {loss:.4f}, rank correlation {ranks:.3f}", flush=True)


if __name__ == "__main__":
    main()
