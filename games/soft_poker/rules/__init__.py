"""Soft poker: pair your card with a table card, for the lowest total."""

from games.soft_poker.rules.game import SoftPoker
from games.soft_poker.rules.moves import Stake, Take, Wait
from games.soft_poker.rules.view import View

__all__ = ["SoftPoker", "Stake", "Take", "View", "Wait"]
