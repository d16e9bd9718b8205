"""SoCartes: the jeu des sept familles, with jokers and companions."""

from games.rules.socartes.cards import Options
from games.rules.socartes.game import SoCartes
from games.rules.socartes.moves import Ask, Companion, Give, Joker, Pass, Steal
from games.rules.socartes.view import View

__all__ = ["Ask", "Companion", "Give", "Joker", "Options", "Pass", "SoCartes", "Steal", "View"]
