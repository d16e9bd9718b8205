"""The games and their records, in plain Python."""

from games.rules.game import Game
from games.socartes.rules import SoCartes
from games.soft_poker.rules import SoftPoker

GAMES: dict[str, type[Game]] = {game.name: game for game in (SoCartes, SoftPoker)}
