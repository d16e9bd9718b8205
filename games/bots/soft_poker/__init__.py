"""Bots for Soft poker, and the reasoning that the expert lends to the coach."""

from games.bots.bot import Bot, RandomBot
from games.bots.soft_poker.choosing import Choice, Prospect, weigh_choice
from games.bots.soft_poker.easy import EasyBot
from games.bots.soft_poker.expert import ExpertBot
from games.bots.soft_poker.normal import NormalBot, usual_total
from games.bots.soft_poker.staking import Wager, weigh_stakes
from games.bots.soft_poker.tracker import Tracker

__all__ = [
    "LEVELS",
    "Choice",
    "EasyBot",
    "ExpertBot",
    "NormalBot",
    "Prospect",
    "Tracker",
    "Wager",
    "usual_total",
    "weigh_choice",
    "weigh_stakes",
]

LEVELS: dict[str, type[Bot]] = {
    "easy": EasyBot,
    "normal": NormalBot,
    "expert": ExpertBot,
    "random": RandomBot,
}
