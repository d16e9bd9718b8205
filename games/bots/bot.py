"""What every bot is given, and what it answers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from games.rules.entries import Json, Move, Seat


class Bot(ABC):
    def __init__(
        self, seat: Seat, players: int, options: Mapping[str, Any], source: Random
    ) -> None:
        self.seat = seat
        self.players = players
        self.source = source

    @abstractmethod
    def see(self, event: Json) -> None:
        """Takes in the next event, as this seat sees it."""

    @abstractmethod
    def choose(self, legal: Sequence[Move]) -> Move: ...


class RandomBot(Bot):
    """Plays any legal move, of any game."""

    def see(self, event: Json) -> None:
        pass

    def choose(self, legal: Sequence[Move]) -> Move:
        return self.source.choice(legal)
