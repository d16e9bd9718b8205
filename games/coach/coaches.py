"""Each game's coach."""

from games.coach.advice import Coach
from games.socartes.coach.coach import SoCartesCoach
from games.soft_poker.coach import SoftPokerCoach

COACHES: dict[str, type[Coach]] = {"socartes": SoCartesCoach, "soft-poker": SoftPokerCoach}
