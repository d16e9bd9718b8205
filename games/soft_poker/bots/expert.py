"""The expert level: it plays to survive each round, and stakes by its chances."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from games.bots.bot import Bot
from games.rules.entries import Json, Move, Seat
from games.soft_poker.bots.choosing import weigh_choice
from games.soft_poker.bots.staking import weigh_stakes
from games.soft_poker.bots.tracker import Tracker
from games.soft_poker.rules import Take


class ExpertBot(Bot):
    """Draws no random number: the same events always give the same move."""

    def __init__(
        self, seat: Seat, players: int, options: Mapping[str, Any], source: Random
    ) -> None:
        super().__init__(seat, players, options, source)
        self.tracker = Tracker(seat, players)

    def see(self, event: Json) -> None:
        self.tracker.see(event)

    def choose(self, legal: Sequence[Move]) -> Move:
        weigh = weigh_choice if Take() in legal else weigh_stakes
        return weigh(self.tracker).best
