"""Which cards a seat must name before it may ask for them."""

from abc import abstractmethod
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections

from games.decks.faces import CardFace, FamilyFace
from games.learning.models import Attempt
from games.learning.questions import can_be_asked
from games.rules.entries import Card, Json, Seat
from games.tables.game_app import game_apps
from games.tables.game_app.quiz import Quiz
from games.tables.models import Table
from games.tables.storage.columns import fetch
from games.tables.storage.histories import history_of

# By hand, like a move's statements, since it runs at every answer.
_TRIES = (
    f'SELECT card, number, given, "right", version FROM {Attempt._meta.db_table} '
    "WHERE table_id = %s AND seat = %s"
)


class Lock(StrEnum):
    OPEN = ""
    LOCKED = "locked"  # until it is named, which can be tried now
    WAITING = "waiting"  # missed, so there is no new try until the seat's next turn is over


class Try(NamedTuple):
    """An `Attempt`, as its own seat needs it."""

    card: Card
    number: int
    given: str
    right: bool
    version: int


class Locks(Quiz):
    """One seat's. A game's subclass keeps the attributes below in step with its events."""

    def __init__(self, seat: Seat, cards: Mapping[Card, tuple[FamilyFace, CardFace]]) -> None:
        self.seat, self.cards = seat, cards
        self.tries: dict[Card, dict[int, Try]] = {}  # by card, then by number
        self.revealed = set[Card]()  # those whose names the game itself has shown to the seat
        self.ever_missing = set[Card]()
        self.last_turn = 0  # the version at which the seat's last finished turn began

    @abstractmethod
    def missing(self) -> list[Card]:
        """The cards that the rules let the seat ask for, on its turn."""

    @abstractmethod
    def held(self) -> list[CardFace]: ...

    @abstractmethod
    def is_turn(self, to_move: Seat | None) -> bool:
        """Whether the seat is to move, and not merely to reply to another's move."""

    def read_answers(self, table: Table) -> None:
        database = connections[DEFAULT_DB_ALIAS]
        for card, number, given, right, version in fetch(database, _TRIES, table.id, self.seat):
            self.add(Try(card, number, given, bool(right), version))

    def note(self, answer: Json) -> None:
        self.add(Try(**answer))

    def add(self, tried: Try) -> None:
        self.tries.setdefault(tried.card, {})[tried.number] = tried

    def last_try(self, card: Card) -> Try | None:
        tries = self.tries.get(card)
        return tries[max(tries)] if tries else None

    def is_open(self, card: Card) -> bool:
        """Whether it needs no answer, or none any more."""
        if card in self.revealed or card not in self.cards:
            return True
        last = self.last_try(card)
        return bool(last and last.right) or not can_be_asked(self.cards[card][1])

    def is_stuck(self, to_move: Seat | None) -> bool:
        """Whether it is the seat's turn, and all that it could ask for is locked."""
        missing = self.missing() if self.is_turn(to_move) else []
        return bool(missing) and not any(map(self.is_open, missing))

    def lock_on(self, card: Card, to_move: Seat | None) -> Lock:
        """The turn during which a card is missed is not the next one."""
        if self.is_open(card):
            return Lock.OPEN
        last = self.last_try(card)
        waits = last and last.version >= self.last_turn and not self.is_stuck(to_move)
        return Lock.WAITING if waits else Lock.LOCKED

    def locked_cards(self, to_move: Seat | None) -> dict[Card, Lock]:
        """The missing cards that are not open, those that are waiting included."""
        return {card: lock for card in self.missing() if (lock := self.lock_on(card, to_move))}


def locks_at(table: Table, seat: Seat) -> Locks | None:
    """As they are now, if the table is played by answer. Only that seat may see them."""
    locks = game_apps()[table.game].quiz(table, seat)
    if not isinstance(locks, Locks):
        return None
    locks.see(history_of(table).seen_by(seat))
    locks.read_answers(table)
    return locks
