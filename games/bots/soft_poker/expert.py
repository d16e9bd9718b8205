"""The expert level: it plays to survive each round, and stakes by its chances."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from games.bots.bot import Bot
from games.bots.soft_poker.choosing import weigh_choice
from games.bots.soft_poker.staking import weigh_stakes
from games.bots.soft_poker.tracker import Tracker
from games.rules.entries import Json, Move, Seat
from games.rules.soft_poker import Take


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
