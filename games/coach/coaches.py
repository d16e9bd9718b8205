"""Each game's coach."""

from games.coach.advice import Coach
from games.coach.socartes.coach import SoCartesCoach
from games.coach.soft_poker import SoftPokerCoach

COACHES: dict[str, type[Coach]] = {"socartes": SoCartesCoach, "soft-poker": SoftPokerCoach}
