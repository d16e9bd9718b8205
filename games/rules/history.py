"""A game so far: its position, and everything that led there."""

from dataclasses import dataclass
from random import Random

from games.rules.entries import Entry, Json, Outcome, Seat, read_entry, read_number
from games.rules.game import Event, Game


@dataclass(frozen=True, slots=True)
class History:
    game: Game
    events: tuple[Event, ...] = ()
    version: int = 0  # the length of the log

    def then(self, seat: Seat | None, entry: Entry) -> "History":
        game, events = self.game.play(seat, entry)
        return History(game, (*self.events, *events), self.version + 1)

    def with_chance(self, source: Random) -> tuple["History", list[Outcome]]:
        """Plays every outcome that the game is waiting for."""
        history, outcomes = self, []
        while lot := history.game.lot():
            outcomes.append(lot(source))
            history = history.then(None, outcomes[-1])
        return history, outcomes

    def seen_by(self, seat: Seat | None, since: int = 0) -> list[Json]:
        return [event.seen_by(seat) for event in self.events[since:]]


def read_line(game: Game, line: object) -> tuple[Seat | None, Entry]:
    """Who played what, from a line of a record's log."""
    entry = read_entry(line, game.entry_kinds)
    assert isinstance(line, dict)
    if isinstance(entry, Outcome) and line.get("seat") is None:
        return None, entry
    return read_number(line, "seat"), entry
