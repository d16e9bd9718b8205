"""What the bots that deduce nothing share."""

from collections.abc import Mapping
from random import Random
from typing import Any

from games.bots.bot import Bot
from games.rules.entries import Json, Seat
from games.soft_poker.rules import View


class ViewingBot(Bot):
    """Keeps the table as its seat sees it."""

    def __init__(
        self, seat: Seat, players: int, options: Mapping[str, Any], source: Random
    ) -> None:
        super().__init__(seat, players, options, source)
        self.view = View(players)

    def see(self, event: Json) -> None:
        self.view.see(event)
