"""Bots for Soft poker, and the reasoning that the expert lends to the coach."""

from games.bots.bot import Bot, RandomBot
from games.soft_poker.bots.levels import EasyBot, ExpertBot, NormalBot

BOTS: dict[str, type[Bot]] = {
    "easy": EasyBot,
    "normal": NormalBot,
    "expert": ExpertBot,
    "random": RandomBot,
}
