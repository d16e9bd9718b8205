"""The coach of Soft poker."""

from games.soft_poker.coach.coach import SoftPokerCoach

__all__ = ["SoftPokerCoach"]
