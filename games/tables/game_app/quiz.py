"""Moves that a person must earn by answering a question: see games/learning/table/."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from games.rules.entries import Entry, Json
from games.tables.models import Table


class Quiz(ABC):
    """What one seat has earned. It is fed that seat's events and answers, and nothing secret."""

    @abstractmethod
    def see(self, events: Sequence[Json]) -> None:
        """Takes in the seat's next events."""

    @abstractmethod
    def read_answers(self, table: Table) -> None:
        """Takes in the seat's answers so far, in one query."""

    @abstractmethod
    def note(self, answer: Json) -> None:
        """Takes in one more, from the news of it. Twice does no harm."""

    @abstractmethod
    def allows(self, move: Entry) -> bool:
        """Of a legal move. An answer never turns a yes into a no."""
