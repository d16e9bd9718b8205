"""Soft poker: pair your card with a table card, for the lowest total."""

from games.rules.soft_poker.game import SoftPoker
from games.rules.soft_poker.moves import Stake, Take, Wait
from games.rules.soft_poker.view import View

__all__ = ["SoftPoker", "Stake", "Take", "View", "Wait"]
