"""SoCartes: the jeu des sept familles, with jokers and companions."""

from games.socartes.rules.cards import Options
from games.socartes.rules.game import SoCartes
from games.socartes.rules.moves import Ask, Companion, Give, Joker, Pass, Steal
from games.socartes.rules.view import View

__all__ = ["Ask", "Companion", "Give", "Joker", "Options", "Pass", "SoCartes", "Steal", "View"]
