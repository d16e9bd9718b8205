"""Bots for SoCartes."""

from games.bots.bot import Bot, RandomBot
from games.bots.socartes.easy import EasyBot
from games.bots.socartes.expert import ExpertBot
from games.bots.socartes.normal import NormalBot, Note

__all__ = ["LEVELS", "EasyBot", "ExpertBot", "NormalBot", "Note"]

LEVELS: dict[str, type[Bot]] = {
    "easy": EasyBot,
    "normal": NormalBot,
    "expert": ExpertBot,
    "random": RandomBot,
}
