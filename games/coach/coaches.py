"""Each game's coach."""

from games.socartes.coach.coach import SoCartesCoach
from games.soft_poker.coach import SoftPokerCoach
from games.tables.game_app.coach import Coach

COACHES: dict[str, type[Coach]] = {"socartes": SoCartesCoach, "soft-poker": SoftPokerCoach}
