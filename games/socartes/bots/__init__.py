"""Bots for SoCartes."""

from games.bots.bot import Bot, RandomBot
from games.socartes.bots.easy import EasyBot
from games.socartes.bots.expert import ExpertBot
from games.socartes.bots.normal import NormalBot

BOTS: dict[str, type[Bot]] = {
    "easy": EasyBot,
    "normal": NormalBot,
    "expert": ExpertBot,
    "random": RandomBot,
}
