"""Players that see their seat's events and nothing else, in plain Python."""

from collections.abc import Mapping
from random import Random
from typing import Any

from games.bots.bot import Bot
from games.rules.entries import Seat
from games.socartes import bots as socartes
from games.soft_poker import bots as soft_poker

LEVELS: dict[str, Mapping[str, type[Bot]]] = {
    "socartes": socartes.LEVELS,
    "soft-poker": soft_poker.LEVELS,
}


def make_bot(
    game: str, level: str, seat: Seat, players: int, options: Mapping[str, Any], source: Random
) -> Bot:
    return LEVELS[game][level](seat, players, options, source)
