"""The games, for all that runs without Django. The setting `GAME_APPS` lists them for the site."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.bots.bot import Bot
from games.rules.game import Game
from games.socartes.bots import BOTS as SOCARTES_BOTS
from games.socartes.rules import SoCartes
from games.soft_poker.bots import BOTS as SOFT_POKER_BOTS
from games.soft_poker.rules import SoftPoker


@dataclass(frozen=True, slots=True)
class GameSpec:
    rules: type[Game]
    bots: Mapping[str, type[Bot]]  # by level: easy, normal, expert and random


GAMES = {
    SoCartes.name: GameSpec(SoCartes, SOCARTES_BOTS),
    SoftPoker.name: GameSpec(SoftPoker, SOFT_POKER_BOTS),
}
