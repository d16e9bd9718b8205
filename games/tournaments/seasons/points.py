"""From places in tournaments to a season's points, and its standings. Plain Python.

benchmarks/season_scales.py compares this scale, and this default, with others.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from games.tournaments.standings import Merit, Ranked, half_shares, places_by_merit, tie_breaks_used

SCALE = 100


class Tie(Enum):
    """What ranks those who have the same total, in order."""

    WINS = auto()
    BEST = auto()
    DROPPED = auto()  # the best of the results that do not count


class Result(NamedTuple):
    """One person's result in one tournament."""

    place: int | None  # None if they were disqualified
    points: int


@dataclass(frozen=True, slots=True)
class SeasonStanding(Ranked[Tie]):
    """Its entrant is a person, who has no place if they were disqualified each time."""

    total: int
    results: tuple[Result | None, ...]  # by tournament
    dropped: frozenset[int]  # the indexes of the results that do not count
    figures: Mapping[Tie, int]
    places: tuple[int | None, ...]  # in the season, after each tournament


def points_in_field(places: Sequence[int]) -> list[int]:
    """The field is spread evenly between 0 and 100: 75, 50 and 25 for three. Halves round up."""
    steps = len(places) + 1
    return [max(1, (SCALE * (halves + 2) + steps) // (2 * steps)) for halves in half_shares(places)]


def counted_of(played: int, best: int | None = None) -> int:
    """How many results count after that many tournaments: `best`, or else a third of them."""
    return min(played, best or max(1, round(played / 3)))


def season_standings(
    tournaments: Sequence[Mapping[int, Result]], best: int | None = None
) -> list[SeasonStanding]:
    """Best first, from each tournament's results by person. Those who are level share a place."""
    scores, wins = defaultdict[int, list[int]](list), defaultdict[int, int](int)
    merits: dict[int, Merit] = {}
    race, counted = [], 0
    for number, results in enumerate(tournaments, 1):
        for person, (place, points) in results.items():
            if place:
                insort(scores[person], points)
                wins[person] += place == 1
        counted = counted_of(number, best)
        merits = {
            person: (sum(own[-counted:]), wins[person], own[-1], sum(own[-counted - 1 : -counted]))
            for person, own in scores.items()
        }
        race.append(places_by_merit(merits))
    places = race[-1] if race else {}
    tie_breaks = tie_breaks_used(list(places), merits, list(Tie))

    def standing(person: int) -> SeasonStanding:
        own = tuple([results.get(person) for results in tournaments])
        # Of two equal results, the later is dropped.
        by_worth = sorted([(-r.points, index) for index, r in enumerate(own) if r and r.place])
        total, *figures = merits.get(person, (0, 0, 0, 0))
        return SeasonStanding(
            person,
            places.get(person),
            tuple(tie_breaks[person]),
            total,
            own,
            frozenset([index for _points, index in by_worth[counted:]]),
            dict(zip(Tie, figures, strict=True)),
            tuple([after.get(person) for after in race]),
        )

    unplaced = sorted(set[int]().union(*tournaments) - places.keys())
    return [standing(person) for person in (*places, *unplaced)]
