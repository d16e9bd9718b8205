"""From results to points, and from points to places. Plain Python."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from itertools import groupby
from typing import Any, Generic, TypeVar

MOST_POINTS = 6
MEAN_POINTS = Fraction(MOST_POINTS, 2)

Merit = tuple[Any, ...]  # only ever compared: the greater ranks higher
Kind = TypeVar("Kind", bound=Enum)  # of criterion: a tournament's or a season's


class Criterion(Enum):
    """What ranks those who got equally far, in the usual order."""

    POINTS = auto()
    ATTENDED = auto()
    OPPOSITION = auto()
    SCORE = auto()


def criteria_in_order(by_score: bool) -> list[Criterion]:
    """The total that ranks, and then the tie-breaks."""
    return sorted(Criterion, key=lambda criterion: not (by_score and criterion is Criterion.SCORE))


@dataclass(frozen=True, slots=True)
class Finish:
    """One seat at one table."""

    entrant: int | None  # None for a bot
    place: int | None = None  # None while the table plays
    score: int = 0
    absent: bool = False


@dataclass(frozen=True, slots=True)
class PlayedRound:
    """A round, as far as it has got."""

    tables: tuple[tuple[Finish, ...], ...]
    bye: int | None = None
    final: bool = False
    seed: int | None = None  # of the lots that may be drawn after it

    @property
    def entrants(self) -> list[int]:
        seated = (finish.entrant for table in self.tables for finish in table)
        return [entrant for entrant in (*seated, self.bye) if entrant is not None]

    @property
    def is_over(self) -> bool:
        return all(table[0].place for table in self.tables)


@dataclass(frozen=True, slots=True)
class RoundResult:
    """One entrant's result in one round."""

    table: int | None  # from 1, or None for a bye
    place: int | None
    points: Fraction | None  # None until it is known
    score: Fraction
    opponents: tuple[int | None, ...] = ()
    absent: bool = False


@dataclass(frozen=True, slots=True)
class Ranked(Generic[Kind]):
    """A line of a tournament's standings, or of a season's."""

    entrant: int
    place: int | None  # None if they are disqualified
    tie_breaks: tuple[Kind, ...]  # those that part them from others with the same total


Row = TypeVar("Row", bound=Ranked[Any])


@dataclass(frozen=True, slots=True)
class Standing(Ranked[Criterion]):
    figures: Mapping[Criterion, Fraction]
    results: tuple[RoundResult | None, ...]  # by round
    met: Mapping[int, Fraction]  # the opponents' mean points, by the number of each round counted
    merit: Merit  # by their own results, whoever else goes through
    through: bool  # to a knockout's next round

    @property
    def points(self) -> Fraction:
        return self.figures[Criterion.POINTS]

    @property
    def opposition(self) -> Fraction:
        """The mean points of those whom they met."""
        return self.figures[Criterion.OPPOSITION]

    @property
    def score(self) -> Fraction:
        return self.figures[Criterion.SCORE]

    @property
    def took_part(self) -> bool:
        return any(result and result.place and not result.absent for result in self.results)

    @property
    def never_came(self) -> bool:
        return _never_came(self.results)


def _never_came(results: Sequence[RoundResult | None]) -> bool:
    seated = [result for result in results if result and result.place]
    return bool(seated) and all(result.absent for result in seated)


def half_shares(places: Sequence[int]) -> list[int]:
    """What each place is worth: two for each player behind, and one for each other one level."""
    ordered, count = sorted(places), len(places)
    return [2 * count - bisect_left(ordered, p) - bisect_right(ordered, p) - 1 for p in places]


def points_for(places: Sequence[int]) -> list[Fraction]:
    """At one table, evenly from 6 to 0."""
    return [Fraction(MOST_POINTS * halves, 2 * (len(places) - 1)) for halves in half_shares(places)]


def earnings(table: Sequence[Finish]) -> Sequence[Fraction | None]:
    """Points by seat. An absent player earns nothing, even by sharing the last place."""
    places = [finish.place for finish in table if finish.place]
    if len(places) < len(table):
        return [None] * len(table)
    shares = zip(table, points_for(places), strict=True)
    return [Fraction() if finish.absent else points for finish, points in shares]


def standings(
    entrants: Iterable[int],
    rounds: Sequence[PlayedRound],
    *,
    knockout: bool = False,
    by_score: bool = False,
    through: Container[int] = (),
    disqualified: Container[int] = (),
) -> list[Standing]:
    """Best first. Those who are level on everything share a place, in the order given.

    A final orders its players by their places at it. After other rounds it adds to no total.
    In a knockout, those who are `through` to the next round rank above those whom they left behind.
    Whoever never came is last. The disqualified follow with no place, and still count as opponents.
    """
    by_round = [_results(played) for played in rounds]
    counted = by_round[:-1] if rounds and rounds[-1].final and not knockout else by_round
    points, scores = defaultdict[int, Fraction](Fraction), defaultdict[int, Fraction](Fraction)
    attended = defaultdict[int, Fraction](Fraction)
    for results in counted:
        for entrant, result in results.items():
            points[entrant] += result.points or 0
            scores[entrant] += result.score
            attended[entrant] += not result.absent
    # What a bot or a bye stands for, as an opponent.
    average = MEAN_POINTS * sum(any(r.place for r in each.values()) for each in counted)

    def met_by(entrant: int) -> dict[int, Fraction]:
        """A mean for each round, so that a small table counts as much as a large one."""
        return {
            number: _mean([average if o is None else points[o] for o in result.opponents or [None]])
            for number, results in enumerate(counted, 1)
            if (result := results.get(entrant)) and result.points is not None
        }

    def stage(entrant: int) -> Merit:
        """How far they got, whether they came to that round, and their place if it is the final."""
        reached = max((n for n, each in enumerate(by_round, 1) if entrant in each), default=0)
        if not (reached and (knockout or rounds[reached - 1].final)):
            return ()
        last = by_round[reached - 1][entrant]
        return reached, not last.absent, -(last.place or 0) * rounds[reached - 1].final

    met = {entrant: met_by(entrant) for entrant in entrants}
    own = {entrant: tuple(each.get(entrant) for each in by_round) for entrant in met}
    order = criteria_in_order(by_score)
    columns: dict[Criterion, Mapping[int, Fraction]] = {
        Criterion.POINTS: points,
        Criterion.ATTENDED: attended,
        Criterion.OPPOSITION: {entrant: _mean(list(met[entrant].values())) for entrant in met},
        Criterion.SCORE: scores,
    }
    figures = {
        entrant: {criterion: columns[criterion][entrant] for criterion in order} for entrant in met
    }
    merits: dict[int, Merit] = {
        e: (not _never_came(own[e]), stage(e), *figures[e].values()) for e in met
    }

    def rank(entrant: int) -> Merit:
        came, reached, *totals = merits[entrant]
        return entrant not in disqualified, came, reached[:1], entrant in through, reached, *totals

    ranks = {entrant: rank(entrant) for entrant in met}
    places = places_by_merit(ranks)
    # Whoever is still at their first table is tied with nobody yet.
    started = [e for e in places if met[e] or not any(own[e])]
    tie_breaks = tie_breaks_used(started, ranks, order[1:])
    rows: list[Standing] = []
    for e, place in places.items():
        placed, parted = (None, ()) if e in disqualified else (place, tuple(tie_breaks[e]))
        rows.append(
            Standing(e, placed, parted, figures[e], own[e], met[e], merits[e], e in through)
        )
    return rows


def places_by_merit(merits: Mapping[int, Merit]) -> dict[int, int]:
    """Best first. Those who are level share a place, in the order given."""
    places: dict[int, int] = {}
    for _merit, level in groupby(sorted(merits, key=merits.__getitem__, reverse=True), merits.get):
        places |= dict.fromkeys(level, len(places) + 1)
    return places


def as_announced(rows: Iterable[Row], place_of: Callable[[int], int | None]) -> list[Row]:
    """With the places that were announced, which today's tie-breaks no longer explain."""
    placed = (replace(row, place=place_of(row.entrant), tie_breaks=()) for row in rows)
    return sorted(placed, key=lambda row: (not row.place, row.place))


def tie_breaks_used(
    ranked: Sequence[int], ranks: Mapping[int, Merit], criteria: Sequence[Kind]
) -> dict[int, list[Kind]]:
    """For each entrant, those of the `criteria`, which end each rank, that told anyone apart."""
    used = defaultdict[int, list[Kind]](list)
    for index, criterion in enumerate(criteria, -len(criteria)):
        for _so_far, group in groupby(ranked, lambda entrant: ranks[entrant][:index]):  # noqa: B023
            level = list(group)
            if ranks[level[0]][index] != ranks[level[-1]][index]:
                for entrant in level:
                    used[entrant].append(criterion)
    return used


def _results(played: PlayedRound) -> dict[int, RoundResult]:
    results = {}
    for number, table in enumerate(played.tables, 1):
        for seat, (finish, points) in enumerate(zip(table, earnings(table), strict=True)):
            if finish.entrant is not None:
                others = tuple(other.entrant for other in (*table[:seat], *table[seat + 1 :]))
                score = Fraction(0 if finish.absent else finish.score)  # a bot made it
                results[finish.entrant] = RoundResult(
                    number, finish.place, points, score, others, finish.absent
                )
    if played.bye is not None:
        scores = [Fraction(f.score) for table in played.tables for f in table if f.place]
        results[played.bye] = RoundResult(None, None, MEAN_POINTS, _mean(scores))
    return results


def _mean(figures: Sequence[Fraction]) -> Fraction:
    return sum(figures, Fraction()) / (len(figures) or 1)
