"""From results to points, and from points to places. Plain Python."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

MOST_POINTS = 6
MEAN_POINTS = Fraction(MOST_POINTS, 2)


@dataclass(frozen=True, slots=True)
class Finish:
    """One seat at one table."""

    entrant: int | None  # None for a bot
    place: int | None = None  # None while the table plays
    score: int = 0
    absent: bool = False


@dataclass(frozen=True, slots=True)
class Played:
    """A round, as far as it has got."""

    tables: tuple[tuple[Finish, ...], ...]
    bye: int | None = None
    final: bool = False

    @property
    def entrants(self) -> list[int]:
        seated = (finish.entrant for table in self.tables for finish in table)
        return [entrant for entrant in (*seated, self.bye) if entrant is not None]


@dataclass(frozen=True, slots=True)
class Outing:
    """What one round did for one entrant."""

    table: int | None  # from 1, or None for a bye
    place: int | None
    points: Fraction | None  # None until it is known
    score: Fraction
    opponents: tuple[int | None, ...] = ()
    absent: bool = False


@dataclass(frozen=True, slots=True)
class Standing:
    entrant: int
    place: int
    points: Fraction
    opposition: Fraction  # the mean points of those whom they met
    score: Fraction
    outings: tuple[Outing | None, ...]  # by round
    met: Mapping[int, Fraction]  # the opponents' mean points, by the number of each round counted

    @property
    def took_part(self) -> bool:
        return any(outing and outing.place and not outing.absent for outing in self.outings)


def points_for(places: Sequence[int]) -> list[Fraction]:
    """Evenly from 6 to 0: a share for each player behind, and half a share for each one level."""
    share = Fraction(MOST_POINTS, 2 * (len(places) - 1))
    return [
        share * (sum(2 * (other > own) + (other == own) for other in places) - 1) for own in places
    ]


def earnings(table: Sequence[Finish]) -> Sequence[Fraction | None]:
    """By seat. A table that nobody came to has no points to share."""
    places = [finish.place for finish in table if finish.place]
    if len(places) < len(table):
        return [None] * len(table)
    if all(finish.absent for finish in table):
        return [Fraction()] * len(table)
    return points_for(places)


def standings(
    entrants: Iterable[int],
    rounds: Sequence[Played],
    *,
    knockout: bool = False,
    by_score: bool = False,
    through: Container[int] = (),
) -> list[Standing]:
    """Best first. Those who are level on everything share a place, in the order given.

    A final table after other rounds orders those who sat at it, and adds to no total.
    In a knockout, those who are `through` to the next round rank above those whom they left behind.
    """
    by_round = [_outings(played) for played in rounds]
    counted = by_round[:-1] if rounds and rounds[-1].final and not knockout else by_round
    points, scores = defaultdict[int, Fraction](Fraction), defaultdict[int, Fraction](Fraction)
    for outings in counted:
        for entrant, outing in outings.items():
            points[entrant] += outing.points or 0
            scores[entrant] += outing.score
    # What a bot or a bye stands for, as an opponent.
    average = MEAN_POINTS * sum(any(o.place for o in each.values()) for each in counted)

    def met_by(entrant: int) -> dict[int, Fraction]:
        """By round, so that a small table counts as much as a large one."""
        return {
            number: _mean([average if o is None else points[o] for o in outing.opponents or [None]])
            for number, outings in enumerate(counted, 1)
            if (outing := outings.get(entrant)) and outing.points is not None
        }

    def stage(entrant: int) -> tuple[int, Fraction]:
        """How far they got, and how they did if that was the final."""
        reached = max((n for n, each in enumerate(by_round, 1) if entrant in each), default=0)
        if not (reached and rounds[reached - 1].final):
            return reached if knockout else 0, Fraction(entrant in through)
        final = by_round[reached - 1][entrant]
        if by_score and final.absent:
            return reached, Fraction(-1)
        return reached, final.score if by_score else final.points or Fraction()

    met = {entrant: met_by(entrant) for entrant in entrants}
    figures = {e: (points[e], _mean(list(met[e].values())), scores[e]) for e in met}
    merits = {e: (stage(e), scores[e] if by_score else 0, *figures[e]) for e in met}
    rows: list[Standing] = []
    for _merit, level in groupby(sorted(merits, key=merits.__getitem__, reverse=True), merits.get):
        place = len(rows) + 1
        for entrant in level:
            outings_of = tuple(each.get(entrant) for each in by_round)
            rows.append(Standing(entrant, place, *figures[entrant], outings_of, met[entrant]))
    return rows


def _outings(played: Played) -> dict[int, Outing]:
    outings = {}
    for number, table in enumerate(played.tables, 1):
        for seat, (finish, points) in enumerate(zip(table, earnings(table), strict=True)):
            if finish.entrant is not None:
                others = tuple(other.entrant for other in (*table[:seat], *table[seat + 1 :]))
                score = Fraction(0 if finish.absent else finish.score)  # a bot made it
                outings[finish.entrant] = Outing(
                    number, finish.place, points, score, others, finish.absent
                )
    if played.bye is not None:
        scores = [Fraction(f.score) for table in played.tables for f in table if f.place]
        outings[played.bye] = Outing(None, None, MEAN_POINTS, _mean(scores))
    return outings


def _mean(figures: Sequence[Fraction]) -> Fraction:
    return sum(figures, Fraction()) / (len(figures) or 1)
