"""Bots for SoCartes."""

from games.bots.bot import Bot, RandomBot
from games.bots.socartes.normal import NormalBot, Note

__all__ = ["LEVELS", "NormalBot", "Note"]

LEVELS: dict[str, type[Bot]] = {"normal": NormalBot, "random": RandomBot}
