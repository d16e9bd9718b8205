"""The running score of a match, derived from the results of its games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from games.rules.game import Result as Standing
from games.rules.game import places_by
from games.tables.models import Presence, Result, Seat, Status, Table


@dataclass(frozen=True, slots=True)
class PlayedGame:
    """A finished game. A player earns a point for each player who finishes behind them."""

    table_id: str
    points: tuple[int, ...]
    scores: tuple[int, ...]
    forfeited: bool  # whether leaving cost someone their place


@dataclass(frozen=True, slots=True)
class Match:
    """A match as it stands at one of its tables. All that is by seat uses that table's seats."""

    length: int
    game: int  # that table's, from 1
    players: int
    played: tuple[PlayedGame, ...] = ()
    later: str | None = None  # the id of its latest table, if that is another
    given_places: tuple[int, ...] = ()  # by its manager, once it is over

    @classmethod
    def up_to(cls, table: Table) -> "Match":
        match = cls(table.match_length, table.match_game, table.players)
        if table.match_length == 1:
            return match
        tables = list(Table.objects.of_match(table).select_related("result"))
        # `table` decides how many games count, in case the match has just moved on.
        count = table.match_game - (table.status != Status.FINISHED)
        played = (
            _played(earlier.result, table.match_game - earlier.match_game)
            for earlier in tables[:count]
        )
        later = tables[-1].id if tables[-1].id != table.id else None
        given = tables[count - 1].result.match_places if count == table.match_length else None
        return replace(match, played=tuple(played), later=later, given_places=tuple(given or ()))

    def before_this_game(self) -> "Match":
        return replace(self, played=self.played[: self.game - 1], later=None, given_places=())

    @property
    def over(self) -> bool:
        """Whether the match ends with this game. Only meaningful once the game has finished."""
        return self.game == self.length

    @property
    def forfeited(self) -> bool:
        return any(game.forfeited for game in self.played)

    @property
    def points(self) -> list["Points"]:
        return [
            Points(tuple(game.points[seat] for game in self.played)) for seat in range(self.players)
        ]

    @property
    def overruled(self) -> bool:
        return self.standing() != self.by_points()

    def standing(self) -> Standing:
        earned = self.by_points()
        return replace(earned, places=self.given_places or earned.places)

    def by_points(self) -> Standing:
        """Equal points go by the games' own scores, added up."""
        scores = tuple(sum(g.scores[seat] for g in self.played) for seat in range(self.players))
        merits = [(points.total, score) for points, score in zip(self.points, scores, strict=True)]
        return Standing(places_by(merits), scores)


@dataclass(frozen=True, slots=True)
class Points:
    by_game: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.by_game)


class Outcome(NamedTuple):
    place: int
    score: int
    left_to_bot: bool  # at the end


def outcome_of(opener: Table, length: int) -> list[Outcome]:
    """How a game or a match that is over ended, by the seats of its first game.

    Of the `length` games that were planned, one with no result leaves everyone the score that they
    would have started it with. Tables that played more would otherwise have more chips.
    """
    last = Table.objects.of_match(opener).select_related("result").last() or opener
    finished = last.status == Status.FINISHED
    if last.match_length == 1 and finished:
        standing = Standing(last.result.official_places, last.result.scores)
    else:
        standing = Match.up_to(last).standing()
    unplayed = length - last.match_game + (not finished)
    opening = last.first_position().standing().scores

    def outcome(seat: Seat) -> Outcome:
        # Pages still check in during the scene and the standings that follow a game.
        back = (
            finished and seat.presence == Presence.HERE and seat.seen_at > last.result.finished_at
        )
        score = standing.scores[seat.number] + unplayed * opening[seat.number]
        left_to_bot = seat.forfeited or not seat.user_id or (seat.replaced and not back)
        return Outcome(standing.places[seat.number], score, left_to_bot)

    moved_on = last.match_game - 1
    return [outcome(last.seating[(seat - moved_on) % last.players]) for seat in range(last.players)]


def by_later_seats(by_seat: Sequence[int], games: int) -> tuple[int, ...]:
    """Reorders values by seat for so many games later, since players move on at each game."""
    turns = games % len(by_seat)
    return (*by_seat[turns:], *by_seat[:turns])


def _played(result: Result, games_ago: int) -> PlayedGame:
    places = result.official_places
    points = [sum(other > place for other in places) for place in places]
    scores, forfeited = by_later_seats(result.scores, games_ago), places != result.places
    return PlayedGame(result.table_id, by_later_seats(points, games_ago), scores, forfeited)
