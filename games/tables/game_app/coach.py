"""What a game's coach is told, and what it answers."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from games.rules.entries import Json, Move, Seat
from games.tables.game_app import TableInfo
from games.tables.game_app.figures import Moment
from games.tables.game_app.quiz import Quiz
from games.tables.pages.parts import Part


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    advice: str
    why: str
    picture: Part | None = None  # the move, for those who read slowly
    locked_card: str = ""  # to be named before the move can be played


@dataclass(frozen=True, slots=True)
class Slip:
    """A move that its player could have known was not the best."""

    title: str
    words: str
    cost: float  # ranks the slips of one game, so all its kinds of move share a scale
    subject: Hashable = None  # the same slip, made again, has the same one
    element: str = ""  # the id of what the page should point at


class Coach(ABC):
    """Like a bot, it is fed one seat's events and nothing else. Its words may be HTML."""

    # At a table by answer. It is given the seat's answers for a hint or the notebook, but not for
    # turning points, which others may read.
    quiz: Quiz | None = None
    tells_luck: ClassVar[bool] = False  # whether it has `luck`

    def __init__(self, info: TableInfo, seat: Seat) -> None:
        self.info, self.seat = info, seat

    @abstractmethod
    def see(self, event: Json) -> None: ...

    @abstractmethod
    def hint(self, legal: Sequence[Move]) -> Hint: ...

    @abstractmethod
    def judge(self, move: Move, legal: Sequence[Move]) -> Slip | None:
        """Asked before the move's events are seen, so its outcome cannot count."""

    def notebook(self) -> Part | None:
        """For a game in which there is something to remember."""
        return None

    def luck(self, moments: Sequence[Moment]) -> Part:
        """Luck apart from decisions, given the seat's events of a finished game.

        It does not count as seeing them.
        """
        raise NotImplementedError
