"""A baseline for SoCartes: it forgets nothing, and makes the request most likely to hit."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from games.bots.bot import Bot
from games.rules.entries import Json, Move, Seat
from games.socartes.bots.odds import odds_of
from games.socartes.bots.tracker import Tracker
from games.socartes.rules import Ask, Companion, Joker, Options
from games.socartes.rules.cards import card_number, family_number


class Likeliest(Bot):
    """It has the expert's deductions, so what the expert wins from it comes from planning."""

    def __init__(
        self, seat: Seat, players: int, options: Mapping[str, Any], source: Random
    ) -> None:
        super().__init__(seat, players, options, source)
        self.tracker = Tracker(players, Options.read(options))

    def see(self, event: Json) -> None:
        self.tracker.see(event)

    def choose(self, legal: Sequence[Move]) -> Move:
        self.tracker.deduce()
        odds = odds_of([self.tracker])
        in_hand, collects = odds.in_hand[0].tolist(), odds.collects[0].tolist()

        def chance(move: Move) -> float:
            match move:
                case Ask(target, card):
                    return in_hand[family_number(card)][target][card_number(card)]
                case Companion(card, target):
                    return collects[family_number(card)][target]
                case Joker():
                    return 0.99  # it cannot miss, but might take what a sure request would
            return 0

        chances = [round(chance(move), 4) for move in legal]
        best = max(chances)
        return self.source.choice([m for m, c in zip(legal, chances, strict=True) if c == best])
