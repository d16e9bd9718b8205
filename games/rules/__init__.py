"""The games and their records, in plain Python."""

from games.rules.game import Game
from games.rules.socartes import SoCartes

GAMES: dict[str, type[Game]] = {game.name: game for game in [SoCartes]}
