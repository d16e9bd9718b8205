"""The games and their records, in plain Python."""

from games.rules.game import Game
from games.rules.socartes import SoCartes
from games.rules.soft_poker import SoftPoker

GAMES: dict[str, type[Game]] = {game.name: game for game in (SoCartes, SoftPoker)}
