"""Bots for Soft poker, and the reasoning that the expert lends to the coach."""

from games.bots.bot import Bot, RandomBot
from games.soft_poker.bots.choosing import Choice, Prospect, weigh_choice
from games.soft_poker.bots.levels import EasyBot, ExpertBot, NormalBot, usual_total
from games.soft_poker.bots.staking import Wager, weigh_stakes
from games.soft_poker.bots.tracker import Tracker

__all__ = [
    "BOTS",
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

BOTS: dict[str, type[Bot]] = {
    "easy": EasyBot,
    "normal": NormalBot,
    "expert": ExpertBot,
    "random": RandomBot,
}
