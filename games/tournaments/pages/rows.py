"""Standings and tables as pages list them: plain values, in the viewer's language."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.rules.errors import RuleError
from games.tables.models import Seat, Status, Table
from games.tables.storage.histories import history_of
from games.tournaments.actions.changes import meetings_of
from games.tournaments.entrants import Entrant
from games.tournaments.models import State, Tournament
from games.tournaments.pages.data import Names, TournamentData
from games.tournaments.pages.wording import criterion_names, format_total, ordinal, round_name
from games.tournaments.standings import Criterion, Finish, Standing, criteria_in_order, earnings

_OF_A_GAME = (
    *("opener", "match_game", "match_length", "status", "revision"),
    *("game", "players", "options", "version"),
)
SIGNS = {
    Criterion.POINTS: "⭐",
    Criterion.ATTENDED: "🪑",
    Criterion.OPPOSITION: "💪",
    Criterion.SCORE: "🃏",
}


class TieBreak(NamedTuple):
    kind: str
    sign: str  # for a projector, which has no room for its name
    name: str
    value: str = ""


@dataclass(frozen=True, slots=True)
class StandingRow:
    place: int | None
    entrant: Entrant
    total: str  # what ranks it: points, or the game's score
    addends: tuple[str, ...]  # of that total
    points: str
    opposition: str
    score: str
    mark: str  # what places it, whatever its total, or else what became of it
    decisive: bool  # whether that mark places it
    tie_breaks: tuple[TieBreak, ...]


def row_of(standing: Standing, data: TournamentData, names: Names) -> StandingRow:
    tournament, rounds = data.tournament, data.rounds
    addends = (
        result.score if tournament.by_score else result.points
        for result, played in zip(standing.results, rounds, strict=True)
        if result and result.points is not None and (tournament.is_knockout or not played.final)
    )
    entrant, titles = names(standing.entrant), criterion_names(tournament)
    stage = _stage_of(standing, data)
    return StandingRow(
        standing.place,
        entrant,
        format_total(standing.score if tournament.by_score else standing.points),
        tuple(map(format_total, addends)),
        format_total(standing.points),
        format_total(standing.opposition),
        format_total(standing.score),
        mark=stage or _state_of(entrant),
        decisive=bool(stage),
        tie_breaks=tuple(
            TieBreak(one.name.lower(), SIGNS[one], titles[one], format_total(standing.figures[one]))
            for one in standing.tie_breaks
        ),
    )


def _stage_of(standing: Standing, data: TournamentData) -> str:
    """In words, what ranks an entrant before their total does, such as a place in the final."""
    rounds, results = data.rounds, standing.results
    if not standing.place:
        return pgettext("one player", "Disqualified")
    if standing.never_came:
        return _("Did not play")
    if rounds and rounds[-1].final and (final := results[-1]):
        if not final.place:
            return _("In the final")
        places = [finish.place for finish in rounds[-1].tables[0]]
        if places.count(final.place) > 1:  # or third of all would read as the final's winner
            return _("Joint %(place)s in the final") % {"place": ordinal(final.place)}
        return _("%(place)s in the final") % {"place": ordinal(final.place)}
    reached = max((number for number, result in enumerate(results, 1) if result), default=0)
    last, blanks = results[reached - 1] if reached else None, {"number": reached}
    if not (data.tournament.is_knockout and last) or standing.through:
        return _("Out by lot") if standing.entrant in data.out_by_lot else ""
    if standing.entrant in data.out_by_lot:
        return _("Out by lot in round %(number)d") % blanks
    if last.absent:
        return _("Absent from round %(number)d") % blanks
    return _("Out in round %(number)d") % blanks


def _state_of(entrant: Entrant) -> str:
    if entrant.state in (State.WITHDRAWN, State.REMOVED):
        return _("Withdrawn")
    return _("Absent") if entrant.state == State.MISSING else ""


def key_to(rows: Sequence[StandingRow], tournament: Tournament) -> list[TieBreak]:
    """The tie-breaks that these rows show, in the order in which they apply."""
    shown, titles = {t.sign for row in rows for t in row.tie_breaks}, criterion_names(tournament)
    order = criteria_in_order(tournament.by_score)
    return [
        TieBreak(one.name.lower(), SIGNS[one], titles[one]) for one in order if SIGNS[one] in shown
    ]


def draws_after(
    number: int, data: TournamentData, names: Names
) -> list[tuple[tuple[Entrant, ...], tuple[Entrant, ...]]]:
    return [(names.of(draw.won), names.of(draw.lost)) for draw in data.draws.get(number, ())]


@dataclass(frozen=True, slots=True)
class RoundRow:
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


def steps_of(standing: Standing, data: TournamentData, names: Names) -> list[RoundRow]:
    def points_of(entrant: int | None) -> str:
        return format_total(data.standing_of[entrant].points) if entrant else ""

    return [
        RoundRow(
            number,
            round_name(number, played.final),
            result.table,
            ordinal(result.place) if result.place else "",
            "" if result.points is None else format_total(result.points),
            format_total(standing.met[number]) if number in standing.met else "",
            format_total(result.score),
            tuple((other, points_of(other.id)) for other in names.of(result.opponents)),
            result.absent,
            counted=data.tournament.is_knockout or not played.final,
        )
        for number, (played, result) in enumerate(
            zip(data.rounds, standing.results, strict=True), 1
        )
        if result
    ]


@dataclass(frozen=True, slots=True)
class BoardSeat:
    entrant: Entrant
    finish: Finish
    gain: str  # to the total that ranks: points, or the game's score
    away: bool  # a bot has the seat just now

    @property
    def place(self) -> str:
        return ordinal(self.finish.place) if self.finish.place else ""


@dataclass(frozen=True, slots=True)
class Board:
    """One table of a round."""

    number: int
    seats: tuple[BoardSeat, ...]  # by place once it is done
    done: bool
    table_id: str  # of the game that it has reached, once it is open
    percent: int


class Progress:
    """How far the tables of a round have got, by what any spectator knows."""

    def __init__(self, data: TournamentData, round_number: int) -> None:
        self._played, self._by_score = data.rounds[round_number - 1], data.tournament.by_score
        meetings = meetings_of(data.tournament).filter(round__number=round_number)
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
        entrants = names.of([finish.entrant for finish in finishes])
        seats = [
            BoardSeat(entrant, finish, self._gain(finish, points), self._is_away(entrant))
            for entrant, finish, points in zip(entrants, finishes, earnings(finishes), strict=True)
        ]
        seats.sort(key=lambda seat: seat.finish.place or 0)
        percent = 100 if done else _percent(table)
        return Board(number, tuple(seats), done, table.id if table else "", percent)

    def _is_away(self, entrant: Entrant) -> bool:
        return not self._away.isdisjoint(entrant.people)

    def _gain(self, finish: Finish, points: Fraction | None) -> str:
        if points is None:
            return ""
        by_score = self._by_score and not finish.absent
        return format_total(Fraction(finish.score) if by_score else points)


def _percent(table: Table | None) -> int:
    if table:
        with suppress(RuleError):  # a stuck table must not take the page down with it
            games = table.match_game - 1 + history_of(table).game.progress()
            return round(100 * games / table.match_length)
    return 0
