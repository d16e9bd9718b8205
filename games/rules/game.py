"""The one interface behind which every game stands."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from games.rules.entries import Entry, Json, Lot, Move, Outcome, Seat
from games.rules.errors import RuleError, gettext_noop


class Event(NamedTuple):
    """Something that happened: what all see, and what only some seats do."""

    public: Json
    secret: Json | None = None
    witnesses: Sequence[Seat] = ()

    def seen_by(self, seat: Seat | None) -> Json:
        """The event as a seat sees it, or a spectator for `None`."""
        if self.secret is None:
            return self.public
        if seat in self.witnesses:
            return self.public | self.secret
        return self.public | dict.fromkeys(self.secret)

    def in_full(self) -> Json:
        """With its secret. Only for a game that is over."""
        return self.public | (self.secret or {})


@dataclass(frozen=True, slots=True)
class Result:
    places: tuple[int, ...]
    scores: tuple[int, ...]

    def to_json(self) -> Json:
        return {"places": list(self.places), "scores": list(self.scores)}


def places_by(merits: Sequence[Any]) -> tuple[int, ...]:
    """Each seat's place: 1 plus the number of seats of greater merit."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def places_with_leavers_last(places: Sequence[int], left: Sequence[bool]) -> tuple[int, ...]:
    """Those who left share the last place, and the others keep their order."""
    seats = zip(places, left, strict=True)
    return places_by([(0, 0) if gone else (1, -place) for place, gone in seats])


class Game(ABC):
    """A position of a game. It never changes: playing an entry gives a new one."""

    __slots__ = ()

    name: ClassVar[str]
    table_sizes: ClassVar[range]
    entry_kinds: ClassVar[tuple[type[Entry], ...]]
    usual_options: ClassVar[Json] = {}  # every option, with its value when nobody chooses one

    players: int
    to_move: Seat | None  # None when the game is over or waits for chance
    over: bool
    out: tuple[Seat, ...] = ()  # those whose place is settled, though the game may go on

    @classmethod
    def start(cls, players: int, options: Mapping[str, Any]) -> Self:
        """The position before the first shuffle, if such a game can be dealt."""
        if players not in cls.table_sizes:
            raise RuleError(
                gettext_noop("This game takes %(least)d to %(most)d players, not %(players)d."),
                least=cls.table_sizes[0],
                most=cls.table_sizes[-1],
                players=players,
            )
        return cls._start(players, options)

    @classmethod
    def move_kinds(cls) -> list[type[Move]]:
        return [kind for kind in cls.entry_kinds if issubclass(kind, Move)]

    def play(self, seat: Seat | None, entry: Entry) -> tuple[Self, list[Event]]:
        """The next position and its events. `seat` is `None` for an outcome of chance."""
        if self.over:
            raise RuleError(gettext_noop("The game is over."))
        if isinstance(entry, Outcome):
            if self.to_move is not None:
                raise RuleError(gettext_noop("%(seat)s is to move."), seat=self.to_move)
            if seat is not None:
                raise RuleError(gettext_noop("An outcome of chance has no seat."))
        elif self.to_move is None:
            raise RuleError(gettext_noop("The game is waiting for an outcome of chance."))
        elif seat != self.to_move:
            raise RuleError(gettext_noop("%(seat)s is to move."), seat=self.to_move)
        return self._play(entry)

    def after(self, entry: Entry) -> Self:
        """The position once whoever is to move, or chance, has played `entry`."""
        return self.play(self.to_move, entry)[0]

    @property
    def result(self) -> Result | None:
        return self.standing() if self.over else None

    @abstractmethod
    def legal(self) -> list[Move]:
        """What the seat to move may do. It tells that seat's cards: show it to nobody else."""

    @abstractmethod
    def lot(self) -> Lot | None:
        """What chance must decide before play goes on, if anything."""

    @abstractmethod
    def standing(self) -> Result:
        """The ranking if the game stopped here."""

    @abstractmethod
    def progress(self) -> float:
        """How far the game has got, from 0 to 1, by what everyone can see."""

    @classmethod
    @abstractmethod
    def _start(cls, players: int, options: Mapping[str, Any]) -> Self: ...

    @abstractmethod
    def _play(self, entry: Entry) -> tuple[Self, list[Event]]:
        """Checks and plays an entry that comes in its turn."""
