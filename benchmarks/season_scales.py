"""Which scale of points, and how many results counted, rank a season's players by their skill.

Players have one of five strengths, as in ratings.py. Each table's result is drawn from real games
between those strengths, and each tournament is paired and ranked by the site's own code.
Everything is seeded, so the figures are the same on any machine. Run it with `make benchmark`.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from math import sqrt
from random import Random
from statistics import correlation, fmean
from typing import NamedTuple

from benchmarks.figures import Figure, report
from benchmarks.ratings import play
from games.registry import GAMES
from games.tournaments.formats import Plan, next_round
from games.tournaments.pairing import Sizes
from games.tournaments.seasons.points import (
    Result,
    counted_of,
    points_in_field,
    season_standings,
)
from games.tournaments.standings import Finish, PlayedRound, half_shares, standings

# The least strength, so that one tournament of 16 correlates with skill at about 0.4 to 0.6.
WEAKEST = {"socartes": 0.7, "soft-poker": 0.0}
LEVELS, GAMES_A_TABLE = 5, 40
MEMBERS, DATES, SEASONS, ROUNDS = 24, 10, 300, 3
KEENNESS = (0.35, 1.0)  # each member's chance of coming, whatever their strength
TURNOUT = (0.5, 1.5)  # what each date multiplies it by
SHOWN = (1, 4, 10)
Places = Mapping[int, int]  # by person
Scale = Callable[[Sequence[int]], Sequence[int]]


def from_100_to(last: int) -> Scale:
    return lambda places: [
        round(last + (100 - last) * halves / (2 * len(places) - 2))
        for halves in half_shares(places)
    ]


def wins_alone(places: Sequence[int]) -> list[int]:
    return [int(place == 1) for place in places]


PRIZES = dict(enumerate((25, 18, 15, 12, 10, 8, 6, 4, 2, 1), 1))
SCALES: dict[str, Scale] = {
    "spread between 0 and 100": points_in_field,
    "100 for the first, 0 for the last": from_100_to(0),
    "100 for the first, 50 for the last": from_100_to(50),
    "a point for each player beaten": half_shares,
    "square root of field over place": lambda ps: [round(20 * sqrt(len(ps) / p)) for p in ps],
    "25, 18, 15 and so on": lambda places: [PRIZES.get(place, 0) for place in places],
}
COUNTS = {4: (1, 2, 3, 4), 10: (1, 2, 3, 4, 5, 7, 10)}  # the values of N to try, by date


class Club(NamedTuple):
    levels: Sequence[int]  # by person
    tournaments: Sequence[Places]


@cache
def real_games(game: str, levels: tuple[int, ...]) -> list[list[int]]:
    """The places of players of those levels, who change seats at random."""
    source, found = Random(f"{game} {levels}"), []
    strengths = [1 - (1 - WEAKEST[game]) * (1 - level / (LEVELS - 1)) for level in levels]
    for _ in range(GAMES_A_TABLE):
        order = source.sample(range(len(levels)), len(levels))
        places = play(game, [strengths[player] for player in order], source)
        found.append([place for _player, place in sorted(zip(order, places, strict=True))])
    return found


def tournament(game: str, levels: Mapping[int, int], source: Random) -> Places:
    """With the form's usual terms: three mixed rounds at tables of four."""
    limits = GAMES[game].rules.table_sizes
    plan, past = Plan("mixed", Sizes(4, limits[0], limits[-1]), ROUNDS), tuple[PlayedRound, ...]()
    people = source.sample(list(levels), len(levels))

    def played(table: Sequence[Finish]) -> tuple[Finish, ...]:
        entrants = source.sample([finish.entrant or 0 for finish in table], len(table))
        entrants.sort(key=lambda entrant: levels[people[entrant]])
        places = source.choice(real_games(game, tuple(levels[people[e]] for e in entrants)))
        return tuple(map(Finish, entrants, places))

    for paired in schedule(plan, len(people)):
        past += (replace(paired, tables=tuple(map(played, paired.tables))),)
    return {people[row.entrant]: row.place or 0 for row in standings(range(len(people)), past)}


@cache
def schedule(plan: Plan, entrants: int) -> tuple[PlayedRound, ...]:
    """A mixed tournament's does not depend on its results."""
    past: tuple[PlayedRound, ...] = ()
    while plan.has_more_after(past) and (paired := next_round(plan, tuple(range(entrants)), past)):
        past += (paired,)
    return past


def club(game: str, source: Random, everyone: bool = False) -> Club:
    levels = [source.randrange(LEVELS) for _ in range(MEMBERS)]
    keenness, tournaments = [source.uniform(*KEENNESS) for _ in levels], list[Places]()
    while len(tournaments) < DATES:
        turnout = source.uniform(*TURNOUT)
        comes = [everyone or source.random() < keen * turnout for keen in keenness]
        came = {person: level for person, level in enumerate(levels) if comes[person]}
        if len(came) >= 4:
            tournaments.append(tournament(game, came, source))
    return Club(levels, tournaments)


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    """Spearman's, or 0 if either is the same for all."""
    if len(set(first)) == 1 or len(set(second)) == 1:
        return 0
    return correlation(half_shares(first), half_shares(second))


def fit(clubs: Sequence[Club], dates: int, scale: Scale, best: int | None) -> tuple[float, float]:
    """How the standings of those who have come correlate with skill, and with attendance."""
    fits = []
    for levels, tournaments in clubs:
        results = [
            dict(zip(one, map(Result, one.values(), scale(list(one.values()))), strict=True))
            for one in tournaments[:dates]
        ]
        rows = season_standings(results, best)
        places = [-(row.place or 0) for row in rows]
        skills = [levels[row.entrant] for row in rows]
        attended = [sum(map(bool, row.results)) for row in rows]
        fits.append((rank_correlation(places, skills), rank_correlation(places, attended)))
    skill, attendance = map(fmean, zip(*fits, strict=True))
    return skill, attendance


def one_tournament(game: str, source: Random) -> float:
    levels = {person: source.randrange(LEVELS) for person in range(16)}
    places = tournament(game, levels, source)
    return rank_correlation([-places[person] for person in levels], list(levels.values()))


def measure(game: str) -> list[Figure]:
    source = Random(0)
    alone = fmean(one_tournament(game, source) for _ in range(5 * SEASONS))
    figures = [Figure(f"{game}: one tournament of 16, with skill", alone, "")]
    clubs = [club(game, source) for _ in range(SEASONS)]
    classes = [club(game, source, everyone=True) for _ in range(SEASONS)]

    def add(name: str, fitted: tuple[float, float], target: bool = False) -> None:
        skill, attendance = fitted
        unit, least = f"with skill, {attendance:.2f} with attendance", round(attendance, 2)
        figures.append(Figure(f"{game}: {name}", skill, unit, at_least=least if target else None))

    for dates in SHOWN:
        name = f"as the site counts, best {counted_of(dates)} of {dates}"
        add(name, fit(clubs, dates, points_in_field, None), target=True)
        add("    when everyone always comes", fit(classes, dates, points_in_field, None))
        add("    and all results count", fit(classes, dates, points_in_field, dates))
    for dates, counts in COUNTS.items():
        for best in counts:
            add(f"best {best} of {dates}", fit(clubs, dates, points_in_field, best))
    for name, scale in SCALES.items():
        add(f"{name}, after {DATES}", fit(clubs, DATES, scale, None))
    add(f"every win and nothing else, after {DATES}", fit(clubs, DATES, wins_alone, DATES))
    return figures


if __name__ == "__main__":
    sys.exit(report([figure for game in WEAKEST for figure in measure(game)]))
