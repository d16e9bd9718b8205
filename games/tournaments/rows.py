"""Standings and tables as pages list them: plain values, in the viewer's language."""

from contextlib import suppress
from dataclasses import dataclass

from django.db.models import Q

from games.rules.errors import RuleError
from games.tables.histories import history_of
from games.tables.models import Seat, Status, Table
from games.tournaments.actions.changes import meetings_of
from games.tournaments.records import Entrant, Names, Record
from games.tournaments.standings import Finish, Standing, earnings
from games.tournaments.wording import figure, ordinal, round_name

_OF_A_GAME = (
    *("opener", "match_game", "match_length", "status", "revision"),
    *("game", "players", "options", "version"),
)


@dataclass(frozen=True, slots=True)
class Row:
    place: int
    entrant: Entrant
    total: str  # what ranks it: points, or the game's score
    addends: tuple[str, ...]  # of that total
    points: str
    opposition: str
    score: str
    finalist: bool
    final_place: str
    knocked_out: bool


def row_of(standing: Standing, record: Record, names: Names) -> Row:
    tournament, rounds = record.tournament, record.rounds
    addends = (
        outing.score if tournament.by_score else outing.points
        for outing, played in zip(standing.outings, rounds, strict=True)
        if outing and outing.points is not None and (tournament.is_knockout or not played.final)
    )
    final = standing.outings[-1] if rounds and rounds[-1].final else None
    return Row(
        standing.place,
        names(standing.entrant),
        figure(standing.score if tournament.by_score else standing.points),
        tuple(map(figure, addends)),
        figure(standing.points),
        figure(standing.opposition),
        figure(standing.score),
        finalist=bool(final),
        final_place=ordinal(final.place)
        if final and final.place and not tournament.by_score
        else "",
        knocked_out=record.is_knocked_out(standing.entrant),
    )


@dataclass(frozen=True, slots=True)
class Step:
    """How one round went for one entrant."""

    round: int
    name: str
    table: int | None = None
    place: str = ""
    points: str = ""
    opposition: str = ""
    score: str = ""
    opponents: tuple[tuple[Entrant, str], ...] = ()  # each with their points
    absent: bool = False
    counted: bool = True


def steps_of(standing: Standing, record: Record, names: Names) -> list[Step]:
    def points_of(entrant: int | None) -> str:
        return figure(record.standing_of[entrant].points) if entrant else ""

    return [
        Step(
            number,
            round_name(number, played.final),
            outing.table,
            ordinal(outing.place) if outing.place else "",
            "" if outing.points is None else figure(outing.points),
            figure(standing.met[number]) if number in standing.met else "",
            figure(outing.score),
            tuple((names(other), points_of(other)) for other in outing.opponents),
            outing.absent,
            counted=record.tournament.is_knockout or not played.final,
        )
        for number, (played, outing) in enumerate(
            zip(record.rounds, standing.outings, strict=True), 1
        )
        if outing
    ]


@dataclass(frozen=True, slots=True)
class Chair:
    entrant: Entrant
    finish: Finish
    points: str
    away: bool  # a bot has the seat just now

    @property
    def place(self) -> str:
        return ordinal(self.finish.place) if self.finish.place else ""


@dataclass(frozen=True, slots=True)
class Board:
    """One table of a round."""

    number: int
    chairs: tuple[Chair, ...]  # by place once it is done
    done: bool
    table_id: str  # of the game that it has reached, once it is open
    percent: int


class Progress:
    """How far the tables of a round have got, by what any spectator knows."""

    def __init__(self, record: Record, round_number: int) -> None:
        self._played = record.rounds[round_number - 1]
        meetings = meetings_of(record.tournament).filter(round__number=round_number)
        self._openers = dict(meetings.values_list("number", "table"))
        ids = meetings.values("table")
        games = Table.objects.filter(Q(pk__in=ids) | Q(opener__in=ids)).only(*_OF_A_GAME)
        self._latest = {t.opener_id or t.id: t for t in games.order_by("match_game")}
        playing = [table.id for table in self._latest.values() if table.status == Status.PLAYING]
        away = Seat.objects.filter(table__in=playing, replaced=True).order_by()
        self._away = set(away.values_list("user", flat=True))
        self.checksum = sum(table.revision for table in self._latest.values())
        self._boards: dict[object, Board] = {}

    def board(self, number: int, names: Names) -> Board:
        if (key := (number, names.audience)) not in self._boards:
            self._boards[key] = self._board(number, names)
        return self._boards[key]

    def _board(self, number: int, names: Names) -> Board:
        finishes = self._played.tables[number - 1]
        table, done = self._latest.get(self._openers[number]), bool(finishes[0].place)
        chairs = [
            Chair(
                entrant := names(finish.entrant),
                finish,
                "" if points is None else figure(points),
                away=not self._away.isdisjoint(entrant.people),
            )
            for finish, points in zip(finishes, earnings(finishes), strict=True)
        ]
        chairs.sort(key=lambda chair: chair.finish.place or 0)
        percent = 100 if done else _percent(table)
        return Board(number, tuple(chairs), done, table.id if table else "", percent)


def _percent(table: Table | None) -> int:
    if table:
        with suppress(RuleError):  # a stuck table must not take the page down with it
            games = table.match_game - 1 + history_of(table).game.progress()
            return round(100 * games / table.match_length)
    return 0
