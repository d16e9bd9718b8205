"""A site that also has the game of tests/high_card/, registered as docs/adding-a-game.md says."""

from config.settings import *  # noqa: F403
from config.settings import GAME_APPS, INSTALLED_APPS
from games.registry import GAMES, GameSpec
from tests.high_card.bots import BOTS
from tests.high_card.rules import HighCard

GAMES[HighCard.name] = GameSpec(HighCard, BOTS)
GAME_APPS = [*GAME_APPS, "tests.high_card"]
INSTALLED_APPS = [*INSTALLED_APPS, "tests.high_card"]
